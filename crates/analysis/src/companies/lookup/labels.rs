//! A table with its labels ready to compare.

use crate::companies::measures::{CUES, Statement, Words};
use inquest_document::structure::{Row, SectionRole, Table};
use inquest_document::{Document, months};

/// A row is named by its label and at most this many sections above it.
const MAX_SECTIONS: usize = 2;

/// Its lists are in the order of the table's own.
pub struct TableLabels {
    pub lines: Vec<Line>,
    /// What each column's header says besides its period and units.
    pub columns: Vec<Words>,
    /// The stub, the caption, the heading and the heading above that. Any may be empty.
    pub context: [Words; 4],
    pub role: SectionRole,
    /// Set if it is one of the company's primary statements.
    pub statement: Option<Statement>,
    pub coverage: Coverage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// It repeats a total of the primary statements.
    Whole,
    /// Its revenue, profit or assets are not those of the primary statements.
    Part,
    Unknown,
}

pub struct Line {
    /// Its sections, the nearest first.
    pub sections: Vec<Words>,
    /// Its label alone, then with one more section each time.
    pub names: Vec<Words>,
}

impl TableLabels {
    pub fn new(document: &Document, table: &Table) -> Self {
        let section = document.structure.section_at(table.span.start);
        let above = section.and_then(|it| it.path.iter().rev().nth(1));
        let context = [
            &*table.stub.join(" "),
            table.caption.as_deref().unwrap_or_default(),
            document.heading(table.span.start).unwrap_or_default(),
            above.map_or("", |it| it),
        ];
        Self {
            lines: table.rows.iter().map(Line::new).collect(),
            columns: table.columns.iter().map(|it| header(&it.path)).collect(),
            context: context.map(Words::of),
            role: section.map(|it| it.role).unwrap_or_default(),
            statement: None,
            coverage: Coverage::Unknown,
        }
    }

    /// Whether the words around a row set it apart from the company's own totals. A cue that is
    /// among the row's own words, as "pension" is in "Pension contributions", does not.
    pub fn is_aside(&self, line: &Line) -> bool {
        let is_near = |cue| self.context.iter().chain(&line.sections).any(|it| it.has(cue));
        CUES.aside.iter().any(|cue| is_near(cue) && !line.label().has(cue))
    }
}

impl Line {
    fn new(row: &Row) -> Self {
        let mut parts = row.path.iter().rev().map(|it| Words::of(it));
        let mut names = vec![parts.next().unwrap_or_default()];
        let sections = Vec::from_iter(parts);
        for section in sections.iter().take(MAX_SECTIONS) {
            names.push(names[names.len() - 1].under(section));
        }
        Self { sections, names }
    }

    pub fn label(&self) -> &Words {
        &self.names[0]
    }

    /// Whether its label is only "Total" or the like.
    pub fn is_bare_total(&self) -> bool {
        self.label().without_any(&CUES.plain).is_empty()
    }
}

fn header(path: &[String]) -> Words {
    let undated = |part: &String| {
        let words = part.split(|c: char| c.is_whitespace() || c == ',');
        let is_date = |word: &str| {
            months::number(word.trim_end_matches('.')).is_some()
                || inquest_common::regex!(r"(?i)^(?:fy|q[1-4]|[1-4]q)?[0-9/.'’-]*$").is_match(word)
        };
        Words::of(&Vec::from_iter(words.filter(|it| !is_date(it))).join(" "))
    };
    let all = path.iter().map(undated).reduce(|above, below| below.under(&above));
    let is_number = |term: &str| term.starts_with(|c: char| c.is_ascii_digit());
    all.unwrap_or_default().without_any(&CUES.plain).keeping(|term| !is_number(term))
}
