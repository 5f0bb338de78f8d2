//! The checks around a caller's own code.

use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_engine::threads::panic_message;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Any error of a [`Provider`](crate::Provider) or a [`Judge`](crate::Judge). `?` makes one,
/// as does `"text".into()`. Its message is stored in the ledger, so keep secrets out of it.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Makes a call, and puts its error or its panic into words that follow the callee's name.
pub fn guarded<T>(call: impl FnOnce() -> Result<T, Failure>) -> Result<T, String> {
    let worded = || call().map_err(|error| format!("failed: {error}"));
    catch_unwind(AssertUnwindSafe(worded))
        .unwrap_or_else(|panic| Err(format!("panicked: {}", panic_message(&*panic))))
        .map_err(|message| one_line(&message))
}

/// The ledger tells who did what by name, so a name must be plain and stand for one thing.
pub fn check_name(role: &str, name: &str, is_taken: bool) -> Result<()> {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    if !(1..=64).contains(&name.len()) || !name.bytes().all(is_plain) {
        return Err(Error::new(
            format!("a {role} cannot be named `{}`", one_line(name)),
            "Use 1 to 64 of a-z, 0-9, - and _.",
        ));
    }
    if is_taken {
        let next = format!("Give your {role} another name.");
        return Err(Error::new(format!("the {role} name `{name}` is taken"), next));
    }
    Ok(())
}
