//! Where and when a work appeared: its journal, year, volume, issue and pages.

use super::fields::{Agreement, year};
use super::vocabulary::VOCABULARY;
use inquest_common::regex;
use inquest_core::record::Meta;
use inquest_document::words;

use Agreement::*;

/// A longer range is that of a whole session or supplement.
const MAX_ARTICLE_PAGES: u64 = 60;
const MAX_LETTERS_PAGES: u64 = 5;
const MAX_JOURNAL_WORDS: usize = 20;

#[derive(Clone, PartialEq)]
pub struct Outlet {
    journal: Option<Vec<String>>,
    year: Option<u64>,
    volume: Option<u64>,
    /// A double issue, or an issue with its supplement, has two numbers.
    issue: Option<Vec<u64>>,
    pages: Option<Pages>,
}

#[derive(Clone, Copy, PartialEq)]
struct Pages {
    first: u64,
    last: u64,
    /// The letter of "S12", "12S" or "e104".
    letter: Option<char>,
}

/// Two outlets, field by field.
pub struct Fields {
    pub journal: Agreement,
    pub volume: Agreement,
    pub issue: Agreement,
    pub pages: Agreement,
    pub years_apart: Option<u64>,
    /// They start on one page of one volume.
    pub is_one_place: bool,
    /// They also end on one, further on than a meeting's abstract or a letter would.
    pub is_one_article: bool,
    /// And further on than a group of letters would, which may all be given one title and range.
    pub is_one_long_article: bool,
    /// Each is one page of one volume. Databases may give an abstract's number as its page.
    pub may_be_renumbered: bool,
    /// One has no volume yet, as when it is online ahead of print.
    pub may_be_early: bool,
}

impl Outlet {
    pub fn of(meta: &Meta) -> Self {
        let year = year(meta).and_then(|it| it.parse().ok());
        let numbers = |field: &Option<String>| {
            let found = regex!("[0-9]+").find_iter(unspoilt(field)?).take(4);
            Some(Vec::from_iter(found.filter_map(|it| it.as_str().parse::<u64>().ok())))
                .filter(|numbers| !numbers.is_empty())
        };
        Self {
            journal: meta.venue.as_deref().and_then(journal_words),
            year,
            // Some databases give the year as the volume of a journal that has none.
            volume: numbers(&meta.paper.volume).map(|it| it[0]).filter(|&it| Some(it) != year),
            issue: numbers(&meta.paper.issue),
            pages: unspoilt(&meta.paper.pages).and_then(Pages::parse),
        }
    }

    /// The volume and the first page.
    pub fn place(&self) -> Option<(u64, u64)> {
        Some((self.volume?, self.pages?.first))
    }

    pub fn compare(&self, other: &Self) -> Fields {
        let journals = self.journal.as_ref().zip(other.journal.as_ref());
        let journal = Agreement::of(journals, |a, b| abbreviates(a, b) || abbreviates(b, a));
        let volume = Agreement::of(self.volume.zip(other.volume), |a, b| a == b);
        let issues = self.issue.as_ref().zip(other.issue.as_ref());
        let issue = match Agreement::of(issues, |a, b| a.iter().any(|it| b.contains(it))) {
            Different if self.is_issue_page_of(other) || other.is_issue_page_of(self) => Unknown,
            issue => issue,
        };
        let both = self.pages.zip(other.pages);
        let pages = both.map_or(Unknown, |(a, b)| a.compare(b, volume, issue));
        let years_apart = self.year.zip(other.year).map(|(a, b)| a.abs_diff(b));
        let is_one_year = years_apart.is_none_or(|it| it == 0);
        let is_one_range = both.is_some_and(|(a, b)| a.is_article() && a == b);
        let is_one_place = pages == Same
            && match volume {
                Same => is_one_range || years_apart.is_none_or(|it| it <= 1),
                // A review that is updated keeps its number.
                Unknown => is_one_range || journal == Same && issue != Different && is_one_year,
                Different => is_one_range && journal == Same && is_one_year,
            };
        let are_single =
            |(a, b): (Pages, Pages)| a.first == a.last && b.first == b.last && a.letter == b.letter;
        Fields {
            journal,
            volume,
            issue,
            pages,
            years_apart,
            is_one_place,
            is_one_article: is_one_place && is_one_range,
            is_one_long_article: is_one_place
                && is_one_range
                && self.pages.is_some_and(|it| it.last - it.first >= MAX_LETTERS_PAGES),
            may_be_renumbered: volume == Same
                && journal == Same
                && issue != Different
                && both.is_some_and(are_single),
            may_be_early: self.is_early_for(other) || other.is_early_for(self),
        }
    }

    /// An online journal's article number is given as the issue or as the page.
    fn is_issue_page_of(&self, other: &Self) -> bool {
        let both = self.issue.as_ref().zip(other.pages);
        both.is_some_and(|(issue, pages)| pages.first > 1 && issue.contains(&pages.first))
    }

    fn is_early_for(&self, other: &Self) -> bool {
        let is_unpaged = self.pages.is_none_or(|it| it.first == 1);
        self.volume.is_none() && self.issue.is_none() && is_unpaged && other.volume.is_some()
    }
}

impl Fields {
    /// Whether they are two places, such as those of a meeting's abstract and of the full paper.
    pub fn are_two_places(&self) -> bool {
        !self.is_one_place && [self.volume, self.issue, self.pages].contains(&Different)
    }
}

impl Pages {
    fn parse(text: &str) -> Option<Self> {
        let form = regex!(r"([A-Za-z]?)[A-Za-z]*([0-9]+)([A-Za-z]?)(?:-[A-Za-z]*([0-9]+))?");
        let found = form.captures(text)?;
        let (first, last) = (&found[2], found.get(4).map_or("", |it| it.as_str()));
        // MEDLINE writes 697-704 in full, and 1649-1657 as 1649-57.
        let last = format!("{}{last}", &first[..first.len().saturating_sub(last.len())]);
        let (first, last) = (first.parse().ok()?, last.parse::<u64>().ok()?);
        let letter = found[1].chars().chain(found[3].chars()).next();
        Some(Self {
            first,
            last: last.max(first),
            letter: letter.map(|it| it.to_ascii_lowercase()),
        })
    }

    fn is_article(self) -> bool {
        let is_in_supplement = self.letter == Some('s');
        self.first > 1
            && !is_in_supplement
            && (2..MAX_ARTICLE_PAGES).contains(&(self.last - self.first))
    }

    fn compare(self, other: Self, volume: Agreement, issue: Agreement) -> Agreement {
        let is_either = |letter| self.letter == Some(letter) || other.letter == Some(letter);
        // An article that has a number in place of pages is often said to be on pages 1 to 9.
        let is_counted = |it: Self| it.first == 1 && it.last > 1 && it.letter.is_none();
        let overlap = self.first <= other.last && other.first <= self.last;
        match () {
            () if self.first == other.first && (self.first > 1 || self.last == other.last) => Same,
            () if (is_counted(self) || is_counted(other)) && !is_either('s') => Unknown,
            () if volume == Same && overlap => Unknown,
            // An article may have both printed and electronic pages.
            () if issue == Same && is_either('e') && self.letter != other.letter => Unknown,
            () => Different,
        }
    }
}

/// A spreadsheet turns "3-10" into "03-Oct".
fn unspoilt(field: &Option<String>) -> Option<&str> {
    let date = regex!(r"^(?:[0-9]{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-[0-9]{2})$");
    field.as_deref().filter(|it| !date.is_match(it))
}

/// Without a subtitle, a place or a meeting's name. A preprint server is no journal.
fn journal_words(name: &str) -> Option<Vec<String>> {
    let name = words::fold(name);
    let name = regex!(r"\s*(?:[(\[;=/]|:|\.\s*conference\b).*").replace(&name, "");
    let all = name.split(|c: char| !c.is_alphanumeric());
    let kept = all.filter(|it| !it.is_empty() && !words::listed(&VOCABULARY.journal_fillers, it));
    let kept = Vec::from_iter(kept.take(MAX_JOURNAL_WORDS).map(String::from));
    (!kept.is_empty() && !name.contains("rxiv")).then_some(kept)
}

/// "Natl Med J" for "National Medical Journal", "BMJ" for "British Medical Journal", or
/// "Haematologica" for "Haematologica, the Hematology Journal".
fn abbreviates(short: &[String], long: &[String]) -> bool {
    let contracts = |(short, long): (&String, &String)| {
        let mut letters = long.chars();
        short.chars().next() == long.chars().next()
            && short.chars().all(|letter| letters.any(|it| it == letter))
    };
    let initials = String::from_iter(long.iter().filter_map(|word| word.chars().next()));
    let may_end_early = long.len() > short.len() + 1 || short.len() > 1;
    (short.len() == long.len() || short.len() < long.len() && may_end_early)
        && short.iter().zip(long).all(contracts)
        || long.len() > 2 && short.concat() == initials
}
