//! Runs the parser in a child process, so that a crash, a hang or a runaway costs one page.

use super::launch;
use super::message::{Info, MAX_MEMORY_BYTES, Message, Page};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// To open the file, and then for each page.
const PATIENCE: Duration = Duration::from_secs(60);
const MAX_STARTS: usize = 4;
const MAX_PAGES: u32 = 20_000;
const MAX_OUTPUT_BYTES: u64 = 512 << 20;
const NO_PARSER: &str = "the PDF parser was not found; put the `inquest` command on the PATH";

/// Each page in order, or why it was not read.
pub type Pages = Vec<Result<Page, String>>;

/// What one parser said, and the reason to give if that is not everything.
type Heard = (Vec<Message>, String);

pub fn parse(bytes: &[u8]) -> Result<(Info, Pages), String> {
    supervise(|first| in_child(launch::command(first).map_err(cannot_start)?, bytes, PATIENCE))
}

/// After a failure, starts again at the page that follows.
fn supervise(start_at: impl Fn(usize) -> Result<Heard, String>) -> Result<(Info, Pages), String> {
    let (mut pages, mut starts) = (Pages::new(), 0);
    loop {
        let (messages, failure) = start_at(pages.len() + 1)?;
        starts += 1;
        let mut messages = messages.into_iter();
        let Some(Message::Opened(info)) = messages.next() else { return Err(failure) };
        let info = info?;
        if info.pages > MAX_PAGES {
            return Err(format!("it has more than the limit of {MAX_PAGES} pages; split it"));
        }
        pages.extend(messages.filter_map(|message| match message {
            Message::Page(page) => Some(page),
            Message::Opened(_) => None,
        }));
        let total = info.pages as usize;
        let lost = if starts == MAX_STARTS { total } else { total.min(pages.len() + 1) };
        pages.resize(lost, Err(failure));
        if pages.len() == total {
            return Ok((info, pages));
        }
    }
}

fn in_child(mut command: Command, bytes: &[u8], patience: Duration) -> Result<Heard, String> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // Ctrl-C is for the parent: a child that died of it would pass for a damaged page.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn().map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => NO_PARSER.into(),
        _ => cannot_start(error),
    })?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let (mut input, output) = pipes.ok_or_else(|| cannot_start("no pipe"))?;
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(bytes));
        scope.spawn(move || {
            let lines = BufReader::new(output.take(MAX_OUTPUT_BYTES)).lines().map_while(Result::ok);
            let mut messages = lines.map_while(|line| serde_json::from_str(&line).ok());
            messages.try_for_each(|message| sender.send(message).ok())
        });
        let ended = format!("crashed or passed the limit of {} GB", MAX_MEMORY_BYTES >> 30);
        let heard = listen(&receiver, patience, &ended);
        // It may have ended already.
        let _ = child.kill();
        let _ = child.wait();
        Ok(heard)
    })
}

/// `ended` is what to say of a parser that ends early.
fn listen(receiver: &Receiver<Message>, patience: Duration, ended: &str) -> Heard {
    let mut messages = Vec::new();
    let cause = loop {
        match receiver.recv_timeout(patience) {
            Ok(Message::Opened(Ok(info))) if info.pages > MAX_PAGES => {
                messages.push(Message::Opened(Ok(info)));
                break "was stopped".into();
            }
            Ok(message) => messages.push(message),
            Err(RecvTimeoutError::Timeout) => {
                break format!("took more than the limit of {} s", patience.as_secs());
            }
            Err(RecvTimeoutError::Disconnected) => break ended.into(),
        }
    };
    (messages, format!("the PDF parser {cause}; print the file to a new PDF"))
}

fn cannot_start(error: impl std::fmt::Display) -> String {
    format!("cannot start the PDF parser ({error}); close other programs and try again")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A stand-in parser of three pages, which does `trouble` in place of the second.
    fn read_with(trouble: &str) -> Pages {
        let command = |first: usize| {
            let script = format!(
                r#"echo '{{"Opened":{{"Ok":{{"pages":3}}}}}}'
                for n in 1 2 3; do
                    [ $n -lt {first} ] && continue
                    [ $n = 2 ] && {trouble}
                    echo '{{"Page":{{"Ok":{{"number":'$n',"has_pictures":false,"runs":[]}}}}}}'
                done"#
            );
            let mut command = Command::new("sh");
            command.args(["-c", &script]);
            command
        };
        supervise(|first| in_child(command(first), b"", Duration::from_secs(3))).unwrap().1
    }

    #[test]
    fn a_crash_or_a_hang_costs_one_page() {
        for (trouble, cause) in [("exit 101", "crashed"), ("exec sleep 600", "took more")] {
            let pages = read_with(trouble);
            let [Ok(first), Err(reason), Ok(third)] = &pages[..] else { panic!("{pages:?}") };
            assert_eq!((first.number, third.number), (1, 3));
            assert!(reason.contains(cause), "{reason}");
        }
    }
}
