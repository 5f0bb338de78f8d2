//! What a front end needs to know of a format.

use inquest_core::state::State;

pub struct Format<R> {
    /// As `--format` has it. Any further one is an alias.
    pub names: &'static [&'static str],
    pub help: &'static str,
    pub extension: &'static str,
    pub media_type: &'static str,
    pub render: R,
}

/// Renders from the run as it stood, its report's Markdown, and the seal.
pub type ReportFormat = Format<fn(&State, &str, &str) -> String>;

impl<R> Format<R> {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn find<'a>(all: &'a [Self], name: &str) -> Option<&'a Self> {
        all.iter().find(|format| format.names.contains(&name))
    }
}
