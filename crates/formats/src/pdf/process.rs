//! Runs the parser in a child process, so that a crash, a hang or a runaway costs one page.

use super::launch;
use super::message::{Info, MAX_MEMORY_BYTES, Message, Page};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// To open the file, and then for each page.
const PATIENCE: Duration = Duration::from_secs(60);
const MAX_STARTS: usize = 4;
const MAX_PARSERS: usize = 4;
/// A smaller file is read sooner than a further parser starts.
const MIN_BYTES_A_PARSER: usize = 32 << 10;
const MAX_PAGES: u32 = 20_000;
const MAX_OUTPUT_BYTES: u64 = 512 << 20;
const NO_PARSER: &str = "the PDF parser was not found; put the `inquest` command on the PATH";

/// Each page in order, or why it was not read.
pub type Pages = Vec<Result<Page, String>>;

/// What one parser said, and the reason to give if that is not everything.
type Heard = (Vec<Message>, String);

/// The parsers that are at work, on any file.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Shares the pages among as many parsers as there are idle cores.
pub fn parse(bytes: &[u8]) -> Result<(Info, Pages), String> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let most = (bytes.len() / MIN_BYTES_A_PARSER).clamp(1, MAX_PARSERS);
    let idle = |busy: usize| cores.saturating_sub(busy).clamp(1, most);
    let busy = BUSY.fetch_update(Relaxed, Relaxed, |busy| Some(busy + idle(busy)));
    let parsers = idle(busy.unwrap_or(cores));
    let parsed = in_parallel(parsers, |first| {
        in_child(launch::command(first, parsers).map_err(cannot_start)?, bytes, PATIENCE)
    });
    BUSY.fetch_sub(parsers, Relaxed);
    parsed
}

/// The parsers take the pages in turn, so each has its share of the slow ones.
fn in_parallel(
    parsers: usize,
    start_at: impl Fn(usize) -> Result<Heard, String> + Sync,
) -> Result<(Info, Pages), String> {
    let shares = std::thread::scope(|scope| {
        let start_at = &start_at;
        let start = |first| scope.spawn(move || supervise(first, parsers, start_at));
        let threads = Vec::from_iter((1..=parsers).map(start));
        let shares =
            threads.into_iter().map(|it| it.join().map_err(|_| cannot_start("no thread"))?);
        shares.collect::<Result<Vec<_>, String>>()
    })?;
    let (mut infos, mut shares): (Vec<_>, Vec<_>) =
        shares.into_iter().map(|(info, pages)| (info, pages.into_iter())).unzip();
    Ok((infos.swap_remove(0), (0..).map_while(|at| shares[at % parsers].next()).collect()))
}

/// One parser's pages. After a failure, it starts again at the page that follows.
fn supervise(
    first: usize,
    step: usize,
    start_at: impl Fn(usize) -> Result<Heard, String>,
) -> Result<(Info, Pages), String> {
    let (mut pages, mut starts) = (Pages::new(), 0);
    loop {
        let (messages, failure) = start_at(first + pages.len() * step)?;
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
        let total = (first..=info.pages as usize).step_by(step).count();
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
        // Tesseract is in the child's group, and must not outlive it.
        #[cfg(unix)]
        // SAFETY: it only sends a signal. The child is not reaped yet, so the id is still its own.
        unsafe {
            libc::killpg(child.id() as libc::pid_t, libc::SIGKILL);
        }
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
    fn read_with(parsers: usize, trouble: &str) -> Pages {
        let command = |first: usize| {
            let script = format!(
                r#"echo '{{"Opened":{{"Ok":{{"pages":3}}}}}}'
                for n in 1 2 3; do
                    [ $n -lt {first} -o $(((n - {first}) % {parsers})) != 0 ] && continue
                    [ $n = 2 ] && {trouble}
                    echo '{{"Page":{{"Ok":{{"number":'$n'}}}}}}'
                done"#
            );
            let mut command = Command::new("sh");
            command.args(["-c", &script]);
            command
        };
        in_parallel(parsers, |first| in_child(command(first), b"", Duration::from_secs(3)))
            .unwrap()
            .1
    }

    #[test]
    fn a_crash_or_a_hang_costs_one_page() {
        for (parsers, trouble, cause) in
            [(1, "exit 101", "crashed"), (2, "exit 101", "crashed"), (1, "sleep 600", "took more")]
        {
            let pages = read_with(parsers, trouble);
            let [Ok(first), Err(reason), Ok(third)] = &pages[..] else { panic!("{pages:?}") };
            assert_eq!((first.number, third.number), (1, 3));
            assert!(reason.contains(cause), "{reason}");
        }
    }
}
