//! All output passes through here, so that no stored text can steer the terminal.

use indicatif::{ProgressBar, ProgressStyle};
use inquest_common::error::{Error, Result};
use inquest_common::progress::{Answer, Card, Progress};
use std::io::{ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tracing::Level;
use tracing_subscriber::prelude::*;

pub fn harmless(text: &str) -> String {
    let steers = |c: char| {
        c.is_control() && c != '\n' && c != '\t'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(steers, "\u{fffd}")
}

/// Writes a result to standard output. A reader that has left is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(harmless(text).as_bytes()).and_then(|()| out.flush()) {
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
    let _ = writeln!(std::io::stderr(), "{}", harmless(line));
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

/// A live line on a terminal, and plain lines anywhere else.
pub struct Screen {
    bar: Option<ProgressBar>,
    interactive: bool,
}

impl Screen {
    pub fn new() -> Arc<Self> {
        Self::open(false)
    }

    pub fn open(interactive: bool) -> Arc<Self> {
        let bar = std::io::stderr()
            .is_terminal()
            .then(ProgressBar::new_spinner)
            .filter(|bar| !bar.is_hidden());
        Arc::new(Self { bar, interactive })
    }

    pub fn clear(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }

    fn show(&self, template: &str, message: &str) {
        if let Some((bar, style)) =
            self.bar.as_ref().zip(ProgressStyle::with_template(template).ok())
        {
            bar.set_style(style);
            bar.set_message(harmless(message));
            bar.enable_steady_tick(Duration::from_millis(120));
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Progress for Screen {
    fn say(&self, line: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| tell(line)),
            None => tell(line),
        }
    }

    fn ask(&self, card: &Card) -> Answer {
        // Suspending the line would hold its lock, which Ctrl-C then waits for.
        self.clear();
        let answer = super::judge::ask(card);
        self.bar.iter().for_each(ProgressBar::reset);
        answer
    }

    fn is_interactive(&self) -> bool {
        self.interactive
    }

    fn inquire(&self, question: &str) -> Option<String> {
        self.interactive.then_some(())?;
        self.clear();
        tell(&format!("The lead asks: {question}\nType an answer, or just Enter to pass:"));
        let answer = read_line();
        self.bar.iter().for_each(ProgressBar::reset);
        answer
    }

    fn working(&self, line: &str) {
        self.show("{spinner} {wide_msg}", line);
    }

    fn download(&self, name: &str, done: u64, total: u64) {
        if done == 0 {
            self.say(&format!("Downloading {name} ({})", indicatif::DecimalBytes(total)));
            self.show("{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left", "");
        }
        if let Some(bar) = &self.bar {
            bar.set_length(total);
            bar.set_position(done);
        }
    }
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
