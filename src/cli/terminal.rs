//! All output passes through here, so that no stored text can send the terminal control codes.

use inquest_common::error::{Error, Result};
use std::io::{ErrorKind, Write};
use std::path::Path;
use tracing::Level;
use tracing_subscriber::prelude::*;

pub fn sanitize(text: &str) -> String {
    let is_control = |c: char| {
        c.is_control() && c != '\n' && c != '\t'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_control, "\u{fffd}")
}

/// Writes a result to standard output. A reader that has left is no error.
pub fn print(text: &str) -> Result<()> {
    print_bytes(sanitize(text).as_bytes())
}

/// Unchanged, so only for a file or a pipe.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::file("write", Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

/// Writes a line to standard error, which has nowhere to report its own failure.
pub fn tell(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", sanitize(line));
}

pub fn trace(verbosity: u8) {
    let level = match verbosity {
        0 => return,
        1 => Level::INFO,
        2 => Level::DEBUG,
        _ => Level::TRACE,
    };
    let ours = tracing_subscriber::filter::Targets::new().with_target("inquest", level);
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_writer(std::io::stderr))
        .with(ours)
        .init();
}

/// A typed line. `None` at the end of input, which a line past the limit counts as.
pub fn read_line() -> Option<String> {
    use std::io::{BufRead, Read};
    let (most, mut bytes) = (inquest_engine::MAX_QUESTION_BYTES, Vec::new());
    let length =
        std::io::stdin().lock().take(most as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
    if length > most {
        tell(&format!("A line of input is longer than the limit of {most} bytes."));
        return None;
    }
    (length > 0).then(|| String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).into())
}
