//! What is wrong with a form, field by field.

use inquest_common::error::Error;
use inquest_common::regex;

/// For a problem that belongs to no one field.
pub const WHOLE: &str = "form";

#[derive(Default)]
pub struct Problems(Vec<(&'static str, String)>);

impl Problems {
    pub fn one(field: &'static str, text: impl Into<String>) -> Self {
        Self(vec![(field, text.into())])
    }

    pub fn add(&mut self, field: &'static str, text: impl Into<String>) {
        self.0.push((field, text.into()));
    }

    pub fn of(&self, field: &str) -> Vec<&str> {
        self.0.iter().filter(|it| it.0 == field).map(|it| it.1.as_str()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// An error's cause as a sentence.
pub fn cause(error: &Error) -> String {
    let mut letters = without_code(error.cause.trim_end_matches('.'));
    let starts_with_path = letters.split(' ').next().is_some_and(|it| it.contains(['.', '/']));
    if let Some(first) = letters.get_mut(..1).filter(|_| !starts_with_path) {
        first.make_ascii_uppercase();
    }
    letters + "."
}

/// An error with its advice, unless that is for someone at a command line.
pub fn plain(error: &Error) -> String {
    match regex!(r"--|docs/|inquest |\b[a-z]+\.[a-z_]{3,}\b").is_match(&error.next) {
        true => cause(error),
        false => format!("{} {}", cause(error), without_code(&error.next)),
    }
}

pub fn without_code(text: &str) -> String {
    let text = regex!(r" \(os error \d+\)").replace_all(text, "");
    let text = regex!("`([^`]*)`").replace_all(&text, "“$1”");
    text.replace("in the corpus", "among your files")
        .replace("to the corpus", "to your files")
        .replace("the grid", "the table")
        .replace("grids", "tables")
}
