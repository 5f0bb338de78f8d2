//! A run in the formats of other tools, one file a format.

mod appendix;
mod bibtex;
mod csl;
mod dot;
mod evidence;
mod flow;
mod names;
mod ris;
mod search_log;
mod works;

use crate::record::{ProviderInfo, QueryId, SourceId};
use crate::state::State;
use std::collections::HashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Ris,
    Bibtex,
    CslJson,
    Csv,
    Appendix,
    Dot,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Ris, Self::Bibtex, Self::CslJson, Self::Csv, Self::Appendix, Self::Dot];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    /// As `--format` has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ris => "ris",
            Self::Bibtex => "bibtex",
            Self::CslJson => "csl-json",
            Self::Csv => "csv",
            Self::Appendix => "appendix",
            Self::Dot => "dot",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Bibtex => "bib",
            Self::CslJson => "json",
            Self::Appendix => "md",
            Self::Ris | Self::Csv | Self::Dot => self.name(),
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Ris => "application/x-research-info-systems; charset=utf-8",
            Self::Bibtex => "application/x-bibtex; charset=utf-8",
            Self::CslJson => "application/vnd.citationstyles.csl+json",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Appendix => "text/markdown; charset=utf-8",
            Self::Dot => "text/vnd.graphviz; charset=utf-8",
        }
    }

    pub fn lists_sources(self) -> bool {
        matches!(self, Self::Ris | Self::Bibtex | Self::CslJson)
    }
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

/// With `all`, a list of sources also holds those that were judged not relevant.
pub fn render(state: &State, particulars: &Particulars, format: Format, all: bool) -> String {
    let works = || works::list(state, particulars, all);
    match format {
        Format::Ris => ris::render(&works()),
        Format::Bibtex => bibtex::render(&works()),
        Format::CslJson => csl::render(&works()),
        Format::Csv => evidence::render(state, particulars),
        Format::Appendix => super::markdown::render(&appendix::compose(state, particulars)),
        Format::Dot => dot::render(state),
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
