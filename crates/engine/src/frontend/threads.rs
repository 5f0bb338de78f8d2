//! The threads that a run is driven on.

use inquest_common::error::{Error, Result};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::JoinHandle;

/// What a program has on its main thread.
const STACK_BYTES: usize = 8 << 20;

/// Runs async work, and leaves behind whatever blocking work it abandoned, such as a
/// provider that never answered. A panic is an error.
pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new().map_err(no_threads)?;
    let ending = catch_unwind(AssertUnwindSafe(|| runtime.block_on(work)));
    runtime.shutdown_background();
    ending.unwrap_or_else(|panic| Err(panicked(&*panic)))
}

/// A thread on which [`block_on`] may be called, even if the caller is in a runtime.
pub fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>> {
    let thread = std::thread::Builder::new().name("inquest".into()).stack_size(STACK_BYTES);
    thread.spawn(work).map_err(no_threads)
}

pub fn panicked(panic: &(dyn Any + Send)) -> Error {
    let cause = format!("the run panicked: {}", panic_message(panic));
    Error::new(cause, "Unless that came from your own code, please report it.")
}

/// A panic's message.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("no message")
}

fn no_threads(error: std::io::Error) -> Error {
    Error::new(format!("cannot start threads: {error}"), "Close other programs and try again.")
}
