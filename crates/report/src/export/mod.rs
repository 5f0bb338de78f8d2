//! A run in the formats of other tools, one file a format.

mod flow;
mod search_log;
mod text;
mod works;

pub(crate) use evidence::cell as as_csv_text;

use crate::blocks::Block;
use inquest_common::register;
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::state::State;

pub type Export = super::Format<Render>;

register! {
    pub const EXPORTS: [Export] = each FORMAT;
    mod ris;
    mod bibtex;
    mod csl;
    mod evidence;
    mod appendix;
    mod dot;
}

pub enum Render {
    /// A list of the judged sources.
    Works(fn(&[works::Work]) -> String),
    Run(fn(&State, &ExportMetadata) -> String),
    /// A document, in Markdown or for Word.
    Document(fn(&State, &ExportMetadata) -> Vec<Block>),
}

impl Export {
    pub fn lists_sources(&self) -> bool {
        matches!(self.render, Render::Works(_))
    }

    pub fn is_document(&self) -> bool {
        matches!(self.render, Render::Document(_))
    }

    /// `None` unless it is a document.
    pub fn word(&self, state: &State, export_metadata: &ExportMetadata) -> Option<Vec<u8>> {
        let Render::Document(compose) = self.render else { return None };
        Some(crate::docx::file(state, &compose(state, export_metadata)))
    }

    /// With `all`, a list of sources also holds those that were judged not relevant.
    pub fn write(&self, state: &State, export_metadata: &ExportMetadata, all: bool) -> String {
        match self.render {
            Render::Works(render) => render(&works::list(state, export_metadata, all)),
            Render::Run(render) => render(state, export_metadata),
            Render::Document(compose) => crate::markdown::render(&compose(state, export_metadata)),
        }
    }
}
