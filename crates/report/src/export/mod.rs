//! A run in the formats of other tools, one file a format.

mod flow;
mod names;
mod search_log;
mod text;
mod works;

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
}

impl Export {
    pub fn lists_sources(&self) -> bool {
        matches!(self.render, Render::Works(_))
    }

    /// With `all`, a list of sources also holds those that were judged not relevant.
    pub fn write(&self, state: &State, export_metadata: &ExportMetadata, all: bool) -> String {
        match self.render {
            Render::Works(render) => render(&works::list(state, export_metadata, all)),
            Render::Run(render) => render(state, export_metadata),
        }
    }
}
