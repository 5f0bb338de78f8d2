//! The names under which an upload may be stored.

use std::path::{Component, Path};

/// `title` names a collection's folder, and `name` a file in it or in its subfolders.
pub fn are_safe(title: &str, name: &str) -> bool {
    is_plain(title) && name.split('/').all(is_plain)
}

/// Whether it names one entry of a folder, on any system.
fn is_plain(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    let is_odd =
        |it: char| it.is_control() || matches!(it, '/' | '\\') || cfg!(windows) && it == ':';
    matches!((parts.next(), parts.next()), (Some(Component::Normal(_)), None))
        && !name.contains(is_odd)
}
