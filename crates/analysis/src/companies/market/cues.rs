//! `policies/knowledge/market.toml`, compiled.

use super::pattern::Pattern;
use super::statements::Filings;
use inquest_core::record::Theme;
use inquest_document::words;
use serde::Deserialize;
use std::sync::LazyLock;

pub static CUES: LazyLock<Cues> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../market.toml")).expect("the built-in cues are valid")
});

#[derive(Deserialize)]
pub struct Cues {
    pub overview: Pattern,
    pub order: Pattern,
    pub angles: Vec<String>,
    pub firm_searches: Vec<String>,
    pub rivals_after: Pattern,
    pub rivals_before: Pattern,
    pub not_rivals: Pattern,
    pub quantity: Pattern,
    pub buyer_verb: Pattern,
    #[serde(rename = "theme")]
    pub themes: Vec<ThemeCues>,
    #[serde(rename = "cell")]
    pub cells: Vec<Cell>,
    pub filings: Filings,
}

#[derive(Deserialize)]
pub struct ThemeCues {
    pub theme: Theme,
    pub title: String,
    pub asks: Pattern,
    pub searches: Vec<String>,
}

#[derive(Deserialize)]
pub struct Cell {
    pub table: Grid,
    pub name: String,
    pub cue: Pattern,
    with: Option<Pattern>,
    unless: Option<Pattern>,
    #[serde(default)]
    counted: bool,
    #[serde(default)]
    pub optional: bool,
    /// Whether it must be said of the request's company.
    #[serde(default)]
    pub own: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grid {
    Size,
    Sizing,
    Competitors,
    Buyers,
    Jobs,
    Trends,
    Risks,
    Forces,
    Swot,
}

impl Grid {
    pub fn theme(self) -> Theme {
        match self {
            Self::Size | Self::Sizing => Theme::Size,
            Self::Competitors => Theme::Competitors,
            Self::Buyers | Self::Jobs => Theme::Buyers,
            Self::Trends => Theme::Trends,
            Self::Risks => Theme::Risks,
            Self::Forces | Self::Swot => Theme::Strategy,
        }
    }

    pub fn cells(self) -> impl Iterator<Item = &'static Cell> {
        CUES.cells.iter().filter(move |cell| cell.table == self)
    }
}

impl Cues {
    /// Whether a row or a column sorts statements, and does not name a measure.
    pub fn is_category(&self, header: &str) -> bool {
        let is_measure =
            |it: &Cell| matches!(it.table, Grid::Size | Grid::Sizing | Grid::Competitors);
        let cells = self.cells.iter().filter(|it| !is_measure(it)).map(|it| it.name.as_str());
        let rows = self.filings.tables.iter().flat_map(|it| &it.rows).map(|it| it.name.as_str());
        cells.chain(rows).chain(["Evidence"]).any(|name| name.eq_ignore_ascii_case(header))
    }

    /// The theme with most of its words in a text; of equals, the one that is named first.
    pub fn theme_of(&self, text: &str) -> Option<Theme> {
        let fit = |it: &ThemeCues| {
            let first = it.asks.find(text)?.start();
            Some((it.asks.find_iter(text).count(), std::cmp::Reverse(first), it.theme))
        };
        self.themes.iter().filter_map(fit).max().map(|it| it.2)
    }
}

impl Cell {
    pub fn fits(&self, sentence: &str) -> bool {
        self.cue.is_match(sentence)
            && self.with.as_ref().is_none_or(|it| it.is_match(sentence))
            && !self.unless.as_ref().is_some_and(|it| it.is_match(sentence))
            && (!self.counted || CUES.quantity.is_match(sentence))
    }
}

/// Whether a text has a market's name. Its last two words will do, since the rest is often a region.
pub fn names_market(text: &str, market: &str) -> bool {
    let (terms, wanted) = (words::content_terms(text), words::content_terms(market));
    words::find_phrase(&terms, &wanted[wanted.len().saturating_sub(2)..]).is_some()
}

/// Whether a sentence speaks of a market by name, and that is another one.
pub fn names_other_market(sentence: &str, market: &str) -> bool {
    let named = inquest_common::regex!(
        r"(?i)\bthe ((?:[\w-]+ ){1,4}?)(?:market|industry)\b|\bmarket for ((?:[\w-]+ ?){1,3})"
    );
    let is_plain = inquest_common::regex!(
        r"(?i)^(global|world|worldwide|total|overall|whole|entire|same|addressable|serviceable|obtainable|available|\d+)$"
    );
    let own = words::term_set(market);
    let is_other = |found: regex::Captures| {
        let name = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
        let words = words::keywords(name);
        let is_kind =
            |word: &&str| !is_plain.is_match(word) && word.starts_with(char::is_lowercase);
        !name.split(' ').any(words::is_stop_word)
            && words.into_iter().filter(is_kind).any(|word| !own.contains(&words::term(word)))
    };
    !names_market(sentence, market) && named.captures_iter(sentence).any(is_other)
}
