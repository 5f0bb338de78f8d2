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

/// A stored report in one format.
pub struct Rendered {
    pub text: String,
    /// What its reader must be told, if the stored text gave a limit that does not hold.
    pub correction: Option<&'static str>,
    is_markdown: bool,
}

impl ReportFormat {
    pub fn render_stored(&self, state: &State, markdown: &str, seal: &str) -> Rendered {
        Rendered {
            text: (self.render)(state, markdown, seal),
            correction: inquest_core::stop::correction(state),
            is_markdown: self.extension == "md",
        }
    }
}

impl Rendered {
    /// For a download, where no terminal shows the correction: Markdown gets it under its title.
    /// JSON has it among its notices, and HTML is rendered without the limit.
    pub fn into_file(self) -> String {
        match (self.correction, self.text.split_once('\n')) {
            (Some(correction), Some((title, rest))) if self.is_markdown => {
                format!("{title}\n\n**Correction.** {correction}\n{rest}")
            }
            _ => self.text,
        }
    }
}
