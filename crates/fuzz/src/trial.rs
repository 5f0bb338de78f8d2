//! Runs a target on one input: catches its panic, times it, and ends the process if it hangs.

use std::cell::RefCell;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

const HANG: Duration = Duration::from_secs(120);
const MAX_SHRINKS: usize = 500;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{place}: {message}")]
pub struct Fault {
    /// Faults with one place count as one.
    pub place: String,
    pub message: String,
}

thread_local! {
    /// While an input is tried, its panics.
    static PANICS: RefCell<Option<Vec<Fault>>> = const { RefCell::new(None) };
}

pub struct Trial<'a> {
    folder: PathBuf,
    check: &'a dyn Fn(&[u8]),
    watchdog: Sender<()>,
}

impl<'a> Trial<'a> {
    pub fn new(name: &str, check: &'a dyn Fn(&[u8])) -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(note_panics);
        let folder = finds_folder().join(name);
        std::fs::create_dir_all(&folder).unwrap();
        let ((watchdog, starts), last) = (mpsc::channel(), folder.join("last"));
        std::thread::spawn(move || {
            let end = std::iter::repeat_with(|| starts.recv_timeout(HANG)).find_map(Result::err);
            if end == Some(RecvTimeoutError::Timeout) {
                // What `eprintln!` writes would be lost with the test's captured output.
                let _ = writeln!(std::io::stderr(), "it hangs on {}", last.display());
                std::process::exit(101);
            }
        });
        Self { folder, check, watchdog }
    }

    /// The processor time that it took. `source` is what `input` was made from.
    pub fn once(&self, input: &[u8], source: &[u8]) -> Result<Duration, Fault> {
        self.watchdog.send(()).unwrap();
        std::fs::write(self.folder.join("last"), source).unwrap();
        PANICS.set(Some(Vec::new()));
        let (start, waited) = (Instant::now(), waiting());
        let escaped = catch_unwind(AssertUnwindSafe(|| (self.check)(input))).is_err();
        let time = start.elapsed().saturating_sub(waiting().saturating_sub(waited));
        // The readers catch panics. That is for those of other crates, whose paths are absolute.
        let counts = |fault: &Fault| escaped || Path::new(&fault.place).is_relative();
        PANICS.take().into_iter().flatten().find(counts).map_or(Ok(time), Err)
    }

    /// Saves an input, without as much as can go while it still panics in the same place.
    pub fn keep(&self, input: &[u8], fault: &Fault) -> PathBuf {
        let fails = |input: &[u8]| self.once(input, input).is_err_and(|it| it.place == fault.place);
        let (mut length, mut tries) = (if fails(input) { input.len() / 2 } else { 0 }, 0);
        let (mut input, mut at) = (input.to_vec(), 0);
        while length > 0 && tries < MAX_SHRINKS {
            tries += 1;
            let shorter = [&input[..at], &input[input.len().min(at + length)..]].concat();
            let is_whole = str::from_utf8(&shorter).is_ok() || str::from_utf8(&input).is_err();
            if is_whole && fails(&shorter) {
                input = shorter
            } else {
                at += length
            }
            if at >= input.len() {
                (at, length) = (0, length / 2);
            }
        }
        let path = self.folder.join(&inquest_common::hash::sha256(&input)[..8]);
        std::fs::write(&path, input).unwrap();
        path
    }
}

/// Beside the `deps` folder that holds the running test, so that it follows `CARGO_TARGET_DIR`.
fn finds_folder() -> PathBuf {
    let test = std::env::current_exe().unwrap();
    test.ancestors().nth(2).expect("tests run from the build folder").join("fuzz")
}

fn note_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let message = panic.payload_as_str().unwrap_or_default().chars().take(300).collect();
        let fault = Fault { place, message };
        if PANICS.with_borrow_mut(|panics| panics.as_mut().map(|it| it.push(fault))).is_none() {
            usual(panic);
        }
    }));
}

/// How long this thread has waited for a core, where the system tells.
fn waiting() -> Duration {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(figures.split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or(0))
}
