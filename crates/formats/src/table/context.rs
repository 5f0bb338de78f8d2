//! What the text above a table, and the tables before it, say of it.

use super::period::Stated;
use super::scale::{self, Note};
use super::short;
use inquest_common::pattern;
use inquest_document::sentences;
use std::collections::BTreeMap;

const MAX_LINES: usize = 5;
/// Only the end of a paragraph introduces a table.
const MAX_BYTES: usize = 1500;
const TITLE_BYTES: usize = 120;
const MAX_DAYS: usize = 64;

/// What one document's tables pass on to the next.
#[derive(Default)]
pub struct Context {
    /// The text up to here has been seen.
    read_to: usize,
    /// A note for all the tables that follow it.
    pub(super) standing: Option<Note>,
    /// How many tables have had a column for each day.
    days: BTreeMap<Stated, usize>,
    pub(super) previous: Option<Previous>,
}

pub(super) struct Previous {
    pub note: Option<Note>,
    pub paths: Vec<Vec<String>>,
    pub lead_in: Vec<String>,
    /// Those of its last row.
    pub sections: Vec<String>,
}

/// The text between the last table and this one.
pub(super) struct Above<'a> {
    /// Titles and the sentence that introduces the table, the nearest first.
    pub lines: Vec<&'a str>,
    pub note: Option<Note>,
    /// Nothing but titles or footnotes stands there.
    pub follows_table: bool,
    pub is_empty: bool,
}

impl Context {
    /// `text` is the document so far.
    pub(super) fn above<'a>(&mut self, text: &'a str) -> Above<'a> {
        let new = text.get(self.read_to..).unwrap_or_default();
        self.standing = scale::standing_note(new).or(self.standing);
        let near = &new[new.ceil_char_boundary(new.len().saturating_sub(MAX_BYTES))..];
        let paragraphs = || near.rsplit("\n\n").filter(|it| !it.is_empty());
        let is_title = |text: &str| {
            text.len() <= TITLE_BYTES
                && (!text.ends_with(['.', ':']) || text.matches(' ').count() < 4)
                || scale::is_note(text)
        };
        let is_footnote =
            |text: &str| pattern!(r"^(?:[(\[]\w{1,2}[)\]]|[⁽¹²³⁴-⁹*†^])").is_match(text);
        let (mut lines, mut note) = (Vec::new(), None);
        for paragraph in paragraphs().take(MAX_LINES) {
            if is_footnote(paragraph) && !paragraph.ends_with(':') {
                break;
            }
            if is_title(paragraph) {
                note = note.or_else(|| scale::note_in_prose(paragraph));
                lines.push(paragraph);
                continue;
            }
            // Prose above a title belongs to something else, unless it announces what follows.
            if lines.is_empty() || paragraph.ends_with(':') {
                let all = sentences::all(paragraph);
                let announces = |it: &&str| {
                    pattern!(r"(?i)\b(?:tables?|follow(?:s|ing)|below)\b|:$|^(?:as of|at) ")
                        .is_match(it)
                };
                let mut last = all.iter().rev().take(3).map(|span| span.of(paragraph));
                let lead_in = last.clone().find(announces);
                note = note.or_else(|| last.find_map(scale::note_in_prose));
                lines.extend(lead_in);
            }
            break;
        }
        let follows_table =
            near.len() == new.len() && paragraphs().all(|it| is_title(it) || is_footnote(it));
        let is_empty = paragraphs()
            .all(|it| it.len() <= TITLE_BYTES && pattern!(r"(?i)\bcontinued\b").is_match(it));
        Above { lines, note, follows_table, is_empty: is_empty && follows_table }
    }

    /// The last of the days that many tables report on, which is the day of the accounts.
    pub(super) fn reporting_day(&self) -> Option<Stated> {
        let most = self.days.values().max()?;
        self.days.iter().rev().find(|it| it.1 * 2 >= *most).map(|it| *it.0)
    }

    pub(super) fn count_days(&mut self, days: impl IntoIterator<Item = Stated>) {
        for day in days {
            if self.days.len() < MAX_DAYS || self.days.contains_key(&day) {
                *self.days.entry(day).or_default() += 1;
            }
        }
    }

    /// Says where the table's own text ends.
    pub fn written_to(&mut self, end: usize) {
        self.read_to = end;
    }
}

impl Above<'_> {
    pub fn caption(&self) -> Option<String> {
        let names = |line: &&&str| !scale::is_note(line) && !line.starts_with('(');
        let is_title = |line: &&&str| {
            pattern!(r"(?i)^table\b|\bstatements? of\b|\bbalance sheets?\b").is_match(line)
        };
        let mut lines = self.lines.iter().filter(names);
        lines.clone().find(is_title).or(lines.next()).map(|line| short(line).into())
    }
}
