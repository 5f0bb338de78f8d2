//! Targets that need only the crates' public items.

mod fuzz_answers;
mod fuzz_formulas;
mod fuzz_questions;
mod fuzz_readers;
mod fuzz_settings;
mod fuzz_text;
mod fuzz_web;
