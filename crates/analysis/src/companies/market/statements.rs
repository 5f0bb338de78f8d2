//! The `filings` table of `policies/knowledge/market.toml`: where annual reports say what.

use super::pattern::Pattern;
use inquest_core::record::Theme;
use inquest_document::structure::{Section, SectionRole};
use serde::Deserialize;

/// A longer sentence is a list that has run together.
const MAX_BYTES: usize = 900;

#[derive(Deserialize)]
pub struct Filings {
    pub search: String,
    pub competition: Pattern,
    aside: Pattern,
    pub rivalry: Pattern,
    pub is_rival: Pattern,
    pub opens_names: Pattern,
    pub of_companies: Pattern,
    pub not_rivals: Pattern,
    pub explained: Vec<String>,
    pub contribution: Statement,
    #[serde(rename = "table")]
    pub tables: Vec<Framework>,
}

#[derive(Deserialize)]
pub struct Framework {
    pub title: String,
    pub theme: Theme,
    /// Set if its first quote goes on the first page, after these words.
    pub lead: Option<String>,
    /// Whether it is only of the request's company, if that is a peer.
    #[serde(default)]
    pub own: bool,
    #[serde(rename = "row")]
    pub rows: Vec<Statement>,
}

#[derive(Deserialize)]
pub struct Statement {
    pub name: String,
    #[serde(default)]
    roles: Vec<SectionRole>,
    heading: Option<Pattern>,
    cue: Option<Pattern>,
    unless: Option<Pattern>,
    /// What a heading among the risk factors must have to count too.
    pub risk: Option<Pattern>,
}

impl Filings {
    /// Whether a section is about something other than the company's trade.
    pub fn is_aside(&self, section: &Section) -> bool {
        section.path.iter().any(|it| self.aside.is_match(it))
    }
}

impl Statement {
    pub fn may_be_in(&self, section: &Section) -> bool {
        let is_headed = |cue: &Pattern| section.path.iter().any(|it| cue.is_match(it));
        self.roles.contains(&section.role) && self.heading.as_ref().is_none_or(is_headed)
    }

    /// A heading, or the lead of a list, says nothing alone.
    pub fn is_made_by(&self, sentence: &str) -> bool {
        let has = |cue: &Option<Pattern>| cue.as_ref().is_some_and(|it| it.is_match(sentence));
        let is_whole = sentence.ends_with(['.', ';', '”']) && sentence.len() <= MAX_BYTES;
        is_whole && has(&self.cue) && !has(&self.unless)
    }
}
