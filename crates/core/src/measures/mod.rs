//! The measures that companies report or analysts work out, from `measures.toml` and a user's file.

mod cues;
mod file;
mod label;
mod measure;
mod words;

pub use cues::{CUES, Columns, Cues};
pub use label::Label;
pub use measure::{Kind, Measure, Statement, Unit};
pub use words::Words;

use crate::policy::{Figures, Policy};
use inquest_common::error::Result;
use inquest_common::files::Files;
use inquest_document::Span;
use std::cmp::Reverse;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

pub struct Measures {
    all: Vec<Measure>,
    /// The terms of each name, with its measure's index. The longest come first.
    names: Vec<(Vec<String>, usize)>,
    /// The text of the user's file.
    own: String,
}

/// Words of a text that name a measure.
#[derive(Debug, Clone, Copy)]
pub struct Mention<'a> {
    pub measure: &'a Measure,
    pub span: Span,
}

impl Measures {
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Measures>> = LazyLock::new(|| {
            Arc::new(Measures::with("", "").expect("the built-in measures are valid"))
        });
        BUILT_IN.clone()
    }

    /// The built-in ones, and those that the policy adds. A policy's were checked as it was loaded.
    pub fn of(policy: &Policy) -> Arc<Self> {
        static LAST: Mutex<Option<Arc<Measures>>> = Mutex::new(None);
        let own = &policy.figures.measures_text;
        if own.is_empty() {
            return Self::built_in();
        }
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|it| it.own != *own) {
            *last = Self::with(own, "").ok().map(Arc::new);
        }
        last.clone().unwrap_or_else(Self::built_in)
    }

    /// The built-in ones, and those in the text of the file called `name`.
    pub fn with(own: &str, name: &str) -> Result<Self> {
        let all = file::read(own, name)?;
        let mut names = Vec::new();
        for (at, measure) in all.iter().enumerate() {
            let terms = |name| Vec::from_iter(tokens(name).into_iter().map(|it| it.0));
            names.extend(measure.names().map(|name| (terms(name), at)));
        }
        names.retain(|it| !it.0.is_empty());
        // The user's come last in `all`, and win a tie.
        names.sort_by_key(|(terms, at)| Reverse((terms.len(), *at)));
        Ok(Self { all, names, own: own.into() })
    }

    pub fn all(&self) -> &[Measure] {
        &self.all
    }

    /// The text of the user's file, which tells one set of measures from another.
    pub fn own_text(&self) -> &str {
        &self.own
    }

    pub fn get(&self, id: &str) -> Option<&Measure> {
        self.all.iter().find(|it| it.id == id)
    }

    /// The measures that a text names, in order. The longest name wins, and none overlap.
    pub fn find(&self, text: &str) -> Vec<Mention<'_>> {
        let (terms, spans): (Vec<_>, Vec<_>) = tokens(text).into_iter().unzip();
        let (mut found, mut at) = (Vec::new(), 0);
        while at < terms.len() {
            let name = self.names.iter().find(|it| terms[at..].starts_with(&it.0));
            if let Some((name, measure)) = name {
                let span = Span::new(spans[at].start, spans[at + name.len() - 1].end);
                found.push(Mention { measure: &self.all[*measure], span });
            }
            at += name.map_or(1, |it| it.0.len());
        }
        found
    }

    /// The measure that all of these words name.
    pub fn named(&self, words: &str) -> Option<&Measure> {
        let terms = Vec::from_iter(tokens(words).into_iter().map(|it| it.0));
        self.names.iter().find(|it| it.0 == terms).map(|it| &self.all[it.1])
    }
}

/// "R&D", "R & D" and "R and D" have the same ones.
fn tokens(text: &str) -> Vec<(String, Span)> {
    let mut all = words::stems(text);
    all.retain(|it| !matches!(&*it.0, "and" | "the"));
    all
}

impl Policy {
    /// Keeps the text of the file that `figures.measures` names, and checks the user's measures.
    pub fn read_measures(&mut self, files: &dyn Files) -> Result<()> {
        let Figures { measures: path, measures_text: text, .. } = &mut self.figures;
        if !path.is_empty() {
            *text = files.read(Path::new(path))?;
        }
        let name = if path.is_empty() { "figures.measures_text" } else { path };
        if text.is_empty() { Ok(()) } else { Measures::with(text, name).map(drop) }
    }
}
