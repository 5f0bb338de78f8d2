//! Reads the rows of a paper's tables into statements: an outcome, a column an arm, and a test.

use super::arms::{SIDES, Side};
use super::by_arm::{self, ByArm};
use super::paper::{Line, Paper, Part};
use super::query::Query;
use super::statement::{Statement, set};
use super::timing;
use super::tokens::{self, Token};
use super::vocabulary::{WORDS, valence};
use crate::studies::statistics::{self, Estimate, PValue};
use inquest_common::pattern;
use inquest_document::structure::{Cell, Row, Table};

const LEAST_COVER: f64 = 0.3;
/// A caption names the outcome of every row, so it tells them apart less.
const CAPTION_SHARE: f64 = 0.7;

struct Column {
    header: String,
    /// The one arm that it is of.
    side: Option<Side>,
    /// The first of the two arms that it compares.
    subject: Option<Side>,
    is_start: bool,
    is_asked_time: bool,
}

pub fn read(paper: &Paper, query: &Query) -> Vec<Statement> {
    let mut found = Vec::new();
    for table in &paper.document.structure.tables {
        let caption = tokens::split(table.caption.as_deref().unwrap_or_default());
        if WORDS.starting.is_in(&caption) && !WORDS.ending.is_in(&caption) {
            continue;
        }
        let columns =
            Vec::from_iter(table.columns.iter().map(|it| column(it.path.join(" "), query)));
        let reader = Reader { text: &paper.document.text, query, table, caption, columns };
        let lines = paper
            .lines
            .iter()
            .filter(|it| it.part == Part::Row && table.span.contains(it.span.start));
        found.extend(lines.filter_map(|line| reader.statement(line)));
    }
    found
}

fn column(header: String, query: &Query) -> Column {
    let words = tokens::split(&header);
    let mut sides =
        Vec::from_iter(query.arms.mentions(&words, &|_| false).iter().map(|it| it.side));
    sides.dedup();
    // In a header these need no "group" after them.
    if sides.is_empty()
        && words.iter().any(|it| it.is_any(&["intervention", "treatment", "active"]))
        && !is_test(&header)
    {
        sides.push(query.arms.treated);
    }
    let times = timing::find(&words);
    Column {
        side: sides.first().copied().filter(|_| sides.len() == 1),
        subject: sides.first().copied().filter(|_| sides.len() > 1),
        is_start: WORDS.starting.is_in(&words) && !WORDS.ending.is_in(&words),
        is_asked_time: times.iter().any(|it| query.times.iter().any(|asked| asked.agrees_with(it))),
        header,
    }
}

fn is_test(header: &str) -> bool {
    pattern!(r"(?i)\bp[a-d]?\b|\bp.?val|\bsig").is_match(header)
}

struct Reader<'a> {
    text: &'a str,
    query: &'a Query<'a>,
    table: &'a Table,
    caption: Vec<Token>,
    columns: Vec<Column>,
}

impl Reader<'_> {
    fn statement(&self, line: &Line) -> Option<Statement> {
        let (query, asked) = (self.query, &self.query.outcome);
        let row = self.table.rows.iter().find(|it| it.span == line.span)?;
        let name = row.path.join(": ");
        let label = tokens::split(&name);
        let hits = asked.hits(&label);
        let own = asked.cover(&hits);
        let with_caption = asked.cover(hits.iter().chain(&asked.hits(&self.caption)));
        let cover = if asked.is_empty() { 1.0 } else { own + CAPTION_SHARE * (with_caption - own) };
        let is_start = WORDS.starting.is_in(&label) && !WORDS.ending.is_in(&label);
        if cover < LEAST_COVER || is_start {
            return None;
        }
        let mut statement = Statement { span: line.span, ..Statement::default() };
        let outcome = if asked.is_empty() { &label } else { &asked.tokens };
        let details = &mut statement.details;
        let estimate = self.estimate(row);
        let subject = estimate.as_ref().and_then(|it| it.1).unwrap_or(query.arms.treated);
        (details.p, details.by_arm, details.estimate) =
            (self.p(row), self.by_arm(row), estimate.map(|it| it.0));
        if details.p.is_none() && details.by_arm.is_none() && details.estimate.is_none() {
            return None;
        }
        details.is_opposite = !hits.is_empty() && hits.iter().all(|it| it.is_opposite);
        (details.valence, details.outcome) = (valence(outcome), name.clone());
        statement.set_cover(cover, asked.clashes_with(&label, query.paper));
        statement.set_time(query, &timing::find(&label), &label, &name);
        statement.set_figures(subject, outcome);
        let words = (0..label.len()).filter(|&at| {
            label[at].is_content() && label[at].depth == 0 && !WORDS.filler.has(&label[at])
        });
        let unasked = words.filter(|at| !hits.iter().any(|it| it.at.contains(at))).count();
        let is_starred = row.cells.iter().any(|it| it.span.of(self.text).contains('*'));
        let Statement { choice, difference, details, .. } = &mut statement;
        set(choice, "row", true);
        set(choice, "both_arms", details.by_arm.is_some());
        if asked.is_empty() {
            set(choice, "primary", WORDS.primary.is_in(&label));
            set(choice, "no_valence", details.valence == 0.0);
        } else {
            set(choice, "sentence_cover", cover);
            set(choice, "row_unasked", unasked.min(4) as f64 / 2.0);
        }
        set(difference, "row", true);
        set(difference, "starred", is_starred && details.p.is_none());
        Some(statement)
    }

    /// The cells after the start of the study. Those of the time asked for, or else the latest,
    /// come first.
    fn cells<'a>(&'a self, row: &'a Row) -> Vec<(&'a Cell, &'a Column)> {
        let all = row.cells.iter().rev().filter_map(|it| Some((it, self.columns.get(it.column)?)));
        let mut cells = Vec::from_iter(all.filter(|it| !it.1.is_start));
        cells.sort_by_key(|it| !it.1.is_asked_time);
        cells
    }

    fn p(&self, row: &Row) -> Option<PValue> {
        let mut cells = self.cells(row);
        // A test under one arm's header may be of that arm's change.
        cells.sort_by_key(|it| it.1.side.is_some());
        cells.into_iter().find_map(|(cell, column)| {
            let text = cell.span.of(self.text);
            let is_bare = is_test(&column.header) && text.len() <= 12;
            let sign = if text.starts_with(['<', '>', '≤', '≥']) { "" } else { "=" };
            let printed = if is_bare { format!("p {sign}{text}") } else { text.into() };
            statistics::read(&printed).p_values.into_iter().next()
        })
    }

    fn estimate(&self, row: &Row) -> Option<(Estimate, Option<Side>)> {
        self.cells(row).into_iter().find_map(|(cell, column)| {
            let interval = row.cells.iter().find(|it| it.column == cell.column + 1);
            let interval = interval.filter(|it| {
                self.columns.get(it.column).is_some_and(|it| it.header.contains("CI"))
            });
            let interval =
                interval.map_or("", |it| it.span.of(self.text).trim_matches(['(', ')', '[', ']']));
            let printed = format!("{} = {} ({interval})", column.header, cell.span.of(self.text));
            let estimate =
                statistics::read(&printed).estimates.into_iter().find(|it| it.measure.is_some())?;
            Some((estimate, column.subject))
        })
    }

    fn by_arm(&self, row: &Row) -> Option<ByArm> {
        let cells = self.cells(row);
        let [a, b] = SIDES.map(|side| {
            let own = cells.iter().filter(|it| it.1.side == Some(side) && !is_test(&it.1.header));
            let is_spread = |it: &&(&Cell, &Column)| {
                pattern!(r"(?i)^[^(]*\b(?:sd|sem?|ci|range|iqr)\W*$").is_match(&it.1.header)
                    && !it.1.header.to_lowercase().contains("mean")
            };
            own.filter(|it| !is_spread(it)).find_map(|(cell, _)| {
                let text = cell.span.of(self.text);
                let words = tokens::split(text);
                let mut values = by_arm::values(&words, text, &|_| true);
                let shown = values.first_mut()?;
                shown.text = text.into();
                Some(shown.clone())
            })
        });
        Some(ByArm { values: [a?, b?], is_named: true, is_plain: true })
            .filter(|it| it.values[0].is_rate == it.values[1].is_rate)
    }
}
