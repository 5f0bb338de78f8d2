//! A run in the formats of other tools, one file a format.

mod flow;
mod record_table;
mod search_log;
mod text;
mod works;

pub(crate) use evidence::cell as as_csv_text;
pub use works::Selection;

use crate::Content;
use crate::blocks::Block;
use inquest_common::error::{Error, Result};
use inquest_common::register;
use inquest_core::Workflow;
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
    mod diagram;
    mod methods;
    mod records_csv;
    mod xlsx;
}

pub enum Render {
    /// A list of the judged sources.
    Works(fn(&[works::Work]) -> String),
    Run(fn(&State, &ExportMetadata) -> String),
    Workbook(fn(&State, &ExportMetadata) -> Content),
    /// A document, in Markdown or for Word.
    Document(fn(&State, &ExportMetadata) -> Vec<Block>),
    /// Of any review.
    Records(fn(&State, &ExportMetadata) -> Content),
    /// Of a review that people or their labels screened.
    Screening(fn(&State, &ExportMetadata) -> Content),
    /// A document about such a review.
    Methods(fn(&State, &ExportMetadata) -> Vec<Block>),
}

impl Export {
    pub fn lists_sources(&self) -> bool {
        matches!(self.render, Render::Works(_))
    }

    pub fn is_document(&self) -> bool {
        matches!(self.render, Render::Document(_) | Render::Methods(_))
    }

    pub fn is_for_reviews(&self) -> bool {
        matches!(self.render, Render::Records(_) | Render::Screening(_) | Render::Methods(_))
    }

    /// Refuses a run that has no such export.
    pub fn check(&self, state: &State) -> Result<()> {
        let name = self.name();
        if self.is_for_reviews() && state.workflow() != Workflow::Review {
            let others = EXPORTS.iter().filter(|it| !it.is_for_reviews()).map(Self::name);
            return Err(Error::new(
                format!("this kind of run has no export in the format {name}"),
                format!(
                    "Name a review's run, or choose one of: {}.",
                    Vec::from_iter(others).join(", ")
                ),
            ));
        }
        if matches!(self.render, Render::Screening(_) | Render::Methods(_)) && state.is_first_look()
        {
            return Err(Error::new(
                format!(
                    "a first look has no `{name}` export, since nobody has screened its records"
                ),
                "Screen them yourself: its report says how.",
            ));
        }
        Ok(())
    }

    /// `None` unless it is a document.
    pub fn word(&self, state: &State, export_metadata: &ExportMetadata) -> Option<Vec<u8>> {
        let (Render::Document(compose) | Render::Methods(compose)) = self.render else {
            return None;
        };
        Some(crate::docx::file(state, &compose(state, export_metadata)))
    }

    /// `selection` applies to a list of sources.
    pub fn write(&self, state: &State, metadata: &ExportMetadata, selection: Selection) -> Content {
        Content::Text(match self.render {
            Render::Works(render) => render(&works::list(state, metadata, selection)),
            Render::Run(render) => render(state, metadata),
            Render::Document(compose) | Render::Methods(compose) => {
                crate::markdown::render(&compose(state, metadata))
            }
            Render::Workbook(render) | Render::Records(render) | Render::Screening(render) => {
                return render(state, metadata);
            }
        })
    }
}
