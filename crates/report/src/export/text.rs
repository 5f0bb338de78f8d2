//! Text as the exports write it.

/// On one line, with nothing that could steer a terminal or start a field.
pub fn plain(text: &str) -> String {
    crate::markdown::flat(text).trim().into()
}

/// The date in an event's time.
pub fn day(time: &str) -> &str {
    time.get(..10).unwrap_or(time)
}
