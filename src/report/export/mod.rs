//! A run in the formats of other tools, one file a format.

mod flow;
mod names;
mod search_log;
mod works;

use crate::record::{ProviderInfo, QueryId, SourceId};
use crate::register::register;
use crate::state::State;
use std::collections::HashMap;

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
    Run(fn(&State, &Particulars) -> String),
}

/// What exports need and the fold does not keep. Times are those of events, in UTC.
#[derive(Default)]
pub struct Particulars {
    /// When each search was answered.
    pub searched: HashMap<QueryId, String>,
    /// When each source was stored.
    pub retrieved: HashMap<SourceId, String>,
    /// The sources' texts that are short enough to be abstracts.
    pub short_texts: HashMap<SourceId, String>,
    /// Every provider that the run has had, as it was last seen.
    pub providers: Vec<ProviderInfo>,
    /// When the run was resumed, and what had changed.
    pub resumptions: Vec<(String, Vec<String>)>,
    /// The hash of the last event.
    pub head: String,
}

impl Export {
    pub fn lists_sources(&self) -> bool {
        matches!(self.render, Render::Works(_))
    }

    /// With `all`, a list of sources also holds those that were judged not relevant.
    pub fn write(&self, state: &State, particulars: &Particulars, all: bool) -> String {
        match self.render {
            Render::Works(render) => render(&works::list(state, particulars, all)),
            Render::Run(render) => render(state, particulars),
        }
    }
}

/// On one line, with nothing that could steer a terminal or start a field.
fn plain(text: &str) -> String {
    super::markdown::flat(text).trim().into()
}

/// The date in an event's time.
fn day(time: &str) -> &str {
    time.get(..10).unwrap_or(time)
}
