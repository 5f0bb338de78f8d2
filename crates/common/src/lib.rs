//! What every other crate shares: errors, progress, Inquest's own files, and stored text's
//! normal form.

pub mod bounded;
pub mod card;
pub mod decode;
pub mod error;
pub mod failure;
pub mod files;
pub mod folders;
pub mod hash;
pub mod keys;
mod patterns;
pub mod private;
pub mod progress;
mod register;
pub mod sandbox;
pub mod settings;
pub mod text;

#[doc(hidden)]
pub use regex::Regex;

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
