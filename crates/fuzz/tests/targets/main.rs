//! Targets that need only the crates' public items.

mod fuzz_readers;
mod fuzz_settings;
mod fuzz_text;
