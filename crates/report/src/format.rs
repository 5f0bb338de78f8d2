//! What a front end needs to know of a format.

use inquest_core::Workflow;
use inquest_core::state::State;

pub struct Format<R> {
    /// As `--format` has it. Any further one is an alias.
    pub names: &'static [&'static str],
    pub help: &'static str,
    pub extension: &'static str,
    pub media_type: &'static str,
    pub render: R,
}

pub type ReportFormat = Format<Render>;

pub struct Render {
    /// The one kind of run that has this format, or `None` if every kind has it.
    pub only_for: Option<Workflow>,
    /// Renders from the run as it stood, its report's Markdown, and the seal.
    pub write: fn(&State, &str, &str) -> Content,
}

pub enum Content {
    Text(String),
    /// Never for a terminal.
    Binary(Vec<u8>),
}

impl Content {
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Binary(bytes) => bytes,
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.into_bytes(),
            Self::Binary(bytes) => bytes,
        }
    }
}

impl<R> Format<R> {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn find<'a>(all: &'a [Self], name: &str) -> Option<&'a Self> {
        all.iter().find(|format| format.names.contains(&name))
    }

    pub fn is_binary(&self) -> bool {
        self.media_type.starts_with("application/vnd.openxmlformats")
    }
}

/// A stored report in one format.
pub struct Rendered {
    pub content: Content,
    /// What its reader must be told, if the stored text gave a limit that does not hold.
    pub correction: Option<&'static str>,
    is_markdown: bool,
}

impl ReportFormat {
    pub fn fits(&self, workflow: Workflow) -> bool {
        self.render.only_for.is_none_or(|only| only == workflow)
    }

    pub fn write(&self, state: &State, markdown: &str, seal: &str) -> Content {
        (self.render.write)(state, markdown, seal)
    }

    pub fn render_stored(&self, state: &State, markdown: &str, seal: &str) -> Rendered {
        Rendered {
            content: self.write(state, markdown, seal),
            correction: inquest_core::stop::correction(state),
            is_markdown: self.extension == "md",
        }
    }
}

impl Rendered {
    /// For a download, where no terminal shows the correction: Markdown gets it under its title.
    /// JSON has it among its notices, and the others are rendered without the limit.
    pub fn into_file(self) -> Vec<u8> {
        if let (Some(correction), Content::Text(text)) = (self.correction, &self.content)
            && self.is_markdown
            && let Some((title, rest)) = text.split_once('\n')
        {
            return format!("{title}\n\n**Correction.** {correction}\n{rest}").into_bytes();
        }
        self.content.into_bytes()
    }
}
