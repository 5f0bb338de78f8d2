//! One quote: its words with the answer in bold, or its table's row with the cell marked.

use super::blocks::{Block, Line};
use super::composer::Composer;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::structure::Cell;

/// A row of more cells than this is turned on its side.
const WIDEST_ROW: usize = 6;
const SCALES: [(f64, &str); 4] =
    [(1e3, "thousands"), (1e6, "millions"), (1e9, "billions"), (1e12, "trillions")];
const PRONOUNS: [&str; 8] = ["He", "She", "It", "They", "His", "Her", "Its", "Their"];

/// What to mark in a quote.
#[derive(Default)]
pub struct Highlight<'a> {
    /// The first of these that the quote holds.
    words: Vec<&'a str>,
    amount: Option<f64>,
}

impl<'a> Highlight<'a> {
    /// The answer's own words come first: a claim may have been made for another value.
    pub fn of(claim: &'a Claim, answer: Option<&'a str>, amount: Option<f64>) -> Self {
        let words = answer.into_iter().chain(claim.value.as_deref()).map(str::trim);
        Self { words: words.filter(|it| !it.is_empty()).collect(), amount }
    }

    /// Where the words stand in a text, as whole words or numbers.
    pub fn find(&self, text: &str) -> Option<Span> {
        self.words.iter().find_map(|words| whole(text, words)).filter(|it| it.len() < text.len())
    }

    fn line(&self, text: &str) -> Line {
        match self.find(text) {
            Some(at) => {
                Line::new().text(&text[..at.start]).strong(at.of(text)).text(&text[at.end..])
            }
            None => Line::new().text(text),
        }
    }

    /// Which of a row's cells are meant, by the first test that any passes.
    pub fn cells(&self, cells: &[(&Cell, &str)]) -> Vec<bool> {
        let amounts = self.amount.map(|amount| {
            let is_same = |own: f64| (own.abs() - amount.abs()).abs() <= amount.abs() * 1e-9;
            Vec::from_iter(
                cells.iter().map(|it| it.0.value.as_ref().is_some_and(|it| is_same(it.amount()))),
            )
        });
        let tests: [fn(&str, &str) -> bool; 3] = [
            |cell, words| cell == words,
            |cell, words| whole(cell, words).is_some(),
            |cell, words| {
                let bare = words.trim_start_matches(['$', '€', '£', '¥']);
                (words.starts_with(cell) || bare.starts_with(cell)) && whole(words, cell).is_some()
            },
        ];
        let by_words = self.words.iter().flat_map(|words| {
            tests.map(|test| Vec::from_iter(cells.iter().map(|it| test(it.1, words))))
        });
        let mut marks = amounts.into_iter().chain(by_words);
        marks.find(|it| it.contains(&true)).unwrap_or_else(|| vec![false; cells.len()])
    }
}

fn whole(text: &str, words: &str) -> Option<Span> {
    // "12" is not in "12.5" or "3,12".
    fn goes_on(mut rest: impl Iterator<Item = char>) -> bool {
        match rest.next() {
            Some('.' | ',') => rest.next().is_some_and(|c| c.is_ascii_digit()),
            next => next.is_some_and(char::is_alphanumeric),
        }
    }
    let mut spans = text.match_indices(words).map(|(at, _)| Span::new(at, at + words.len()));
    spans.find(|it| !goes_on(text[..it.start].chars().rev()) && !goes_on(text[it.end..].chars()))
}

/// A claim that is a row of a table, as a table again, with that table's caption.
pub fn row<'a>(
    state: &'a State,
    claim: &Claim,
    highlight: &Highlight,
) -> Option<(Block, Option<&'a str>)> {
    let (table, row) = state.sources.get(&claim.source)?.structure.row_at(claim.span.start)?;
    let own = |span: Span| {
        let [start, end] = [span.start, span.end].map(|at| at.checked_sub(claim.span.start));
        claim.quote.get(start?..end?)
    };
    let cells = row.cells.iter().map(|cell| Some((cell, own(cell.span)?)));
    let cells =
        cells.collect::<Option<Vec<_>>>().filter(|it| row.span == claim.span && !it.is_empty())?;
    let header = |cell: &Cell| table.columns.get(cell.column).map(|it| it.path.join(" "));
    let headers = Vec::from_iter(cells.iter().map(|it| header(it.0).unwrap_or_default()));
    if headers.iter().all(String::is_empty) {
        return None;
    }
    let scales = Vec::from_iter(cells.iter().map(|&(cell, text)| scale(cell, text)));
    // A scale goes in the corner if it holds for every number but the percentages.
    let is_amount =
        |cell: &Cell| cell.value.as_ref().is_some_and(|it| it.unit.as_deref() != Some("%"));
    let amounts =
        Vec::from_iter(cells.iter().zip(&scales).filter(|it| is_amount(it.0.0)).map(|it| it.1));
    let shared = amounts.first().filter(|first| amounts.iter().all(|it| it == *first));
    let shared = shared.and_then(|it| it.as_ref());
    let noted = |text: &str, note: Option<&String>| match note {
        Some(note) if !text.contains(note) => format!("{text} ({note})").trim().to_string(),
        _ => text.to_string(),
    };
    let marks = highlight.cells(&cells);
    let values = cells.iter().zip(marks).zip(&scales).map(|((&(_, text), is_marked), scale)| {
        let line = if is_marked { Line::new().strong(text) } else { Line::new().text(text) };
        let own = scale.as_ref().filter(|_| shared.is_none());
        line.text(own.map(|it| format!(" ({it})")).unwrap_or_default())
    });
    let (stub, label) = (noted(&table.stub.join(" "), shared), row.path.join(": "));
    let block = if cells.len() > WIDEST_ROW {
        let rows =
            headers.into_iter().zip(values).map(|(name, it)| vec![Line::new().text(name), it]);
        Block::Table(vec![stub, label], rows.collect())
    } else {
        let label = match highlight.words.contains(&label.as_str()) {
            true => Line::new().strong(label),
            false => Line::new().text(label),
        };
        let head = [stub].into_iter().chain(headers);
        Block::Table(head.collect(), vec![[label].into_iter().chain(values).collect()])
    };
    Some((block, table.caption.as_deref()))
}

/// "USD in millions", unless the cell spells it out.
pub fn scale(cell: &Cell, text: &str) -> Option<String> {
    let value = cell.value.as_ref().filter(|_| !text.contains(char::is_alphabetic))?;
    let (_, name) = SCALES.iter().find(|it| Some(it.0) == value.scale)?;
    Some(format!("{}in {name}", String::from_iter(value.unit.iter().map(|it| format!("{it} ")))))
}

impl<'a> Composer<'a> {
    /// A quote with what a reader needs to take it alone, or a pointer if it stands above.
    pub fn quote(&mut self, claim: &'a Claim) -> Line {
        if self.was_quoted(claim) {
            return Line::new().with(self.cite_claim(claim)).text(", quoted above.");
        }
        self.words(claim, &Highlight::default())
    }

    fn words(&mut self, claim: &'a Claim, highlight: &Highlight) -> Line {
        let words = Line::new().text("“").then(highlight.line(&claim.quote)).text("” ");
        words.then(self.attribution(claim))
    }

    /// A quote that stands apart.
    pub fn block_quote(&mut self, label: &str, claim: &'a Claim, highlight: &Highlight) {
        let lead = if label.is_empty() { Line::new() } else { Line::new().strong(label).text(" ") };
        if self.in_title == Some(claim.id) {
            let line =
                Line::new().text("The heading quotes its source ").then(self.attribution(claim));
            self.paragraph(line.text("."));
        } else if let Some((mut table, caption)) = row(self.state, claim, highlight) {
            let source = self.state.sources.get(&claim.source);
            let within = source.and_then(|it| it.structure.row_at(claim.span.start));
            let place = |blocks: usize| within.map(|it| (&claim.source, it.0.span, blocks));
            let follows = label.is_empty() && self.last_row == place(self.blocks.len());
            if let (Some(Block::Table(head, rows)), Block::Table(own, more)) =
                (self.blocks.last_mut(), &mut table)
                && follows
                && head == own
            {
                rows.append(more);
                return self.mark_quoted(claim);
            }
            let line = lead.text("From a table ").then(self.attribution(claim)).text(":");
            let line = line.text(String::from_iter(caption.map(|it| format!(" “{it}”"))));
            self.paragraph(line);
            self.blocks.push(table);
            self.last_row = place(self.blocks.len());
        } else {
            let line = lead.then(self.words(claim, highlight));
            self.blocks.push(Block::Quote(line));
        }
    }

    /// The notes and the citation that follow a quote.
    fn attribution(&mut self, claim: &'a Claim) -> Line {
        let state = self.state;
        self.mark_quoted(claim);
        let (section, speaker) = (claim.place.section_name(), &claim.place.speaker);
        let source = state.sources.get(&claim.source);
        let mut notes =
            Vec::from_iter(claim.glossary.iter().map(|(short, long)| format!("{short}: {long}")));
        let place = [speaker.clone(), claim.period.clone(), section, claim.place.page_name()];
        let place = Vec::from_iter(place.into_iter().flatten()).join(", ");
        notes.extend(Some(place).filter(|place| !place.is_empty()));
        // "He was born in Marn" means nothing without whose article it is from.
        let leans = claim.quote.split(' ').next().is_some_and(|it| PRONOUNS.contains(&it));
        let about = source.filter(|_| leans && speaker.is_none());
        notes.extend(about.map(|source| format!("from “{}”", source.label())));
        let is_excerpt =
            source.is_some_and(|it| matches!(it.meta.extent, Extent::Snippet | Extent::Title));
        notes.extend(is_excerpt.then(|| "from a search result's excerpt".into()));
        notes.extend(state.stale.contains_key(&claim.source).then(|| "stale".into()));
        notes.extend(state.quotes_preprint(&claim.source).then(|| "preprint".into()));
        notes.extend(state.is_retracted(&claim.source).then(|| "RETRACTED".into()));
        let notes =
            if notes.is_empty() { String::new() } else { format!("({}) ", notes.join("; ")) };
        Line::new().text(notes).with(self.cite_claim(claim))
    }
}
