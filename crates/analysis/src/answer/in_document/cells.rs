//! Finds the cell whose row, column and caption say what the question says, and no more.

use super::cell_value::{self, Value};
use super::found::Found;
use super::header::Header;
use crate::question::look_up::Ask;
use crate::question::look_up::terms::{self, Terms};
use crate::question::look_up::wanted::Wanted;
use crate::read::weights::signals;
use inquest_common::regex;
use inquest_document::structure::{Cell, Row, Table};
use inquest_document::{Document, Period, Span, periods};

/// What a word of the question is worth in a caption, and in the title, against 1 in a header.
const IN_CAPTION: f64 = 0.75;
const IN_TITLE: f64 = 0.55;
/// A cell that is this far ahead of every other value has no rival.
const CLEAR_LEAD: f64 = 0.08;
/// With less than this share of a clear lead, two cells fit alike.
const TIE: f64 = 0.1;
/// A cell this short that is no figure helps to say which row is meant.
const LABEL_BYTES: usize = 60;

struct Match {
    score: f64,
    found: Found,
}

pub fn best(document: &Document, ask: &Ask) -> Option<Found> {
    let title = terms::of(&document.meta.title);
    let mut matches = Vec::new();
    for table in document.structure.tables.iter().filter(|it| is_meant(it, document, ask)) {
        let heading = document.heading(table.span.start).filter(|_| document.meta.filing.is_some());
        let about = table.caption.iter().chain(&table.stub).map(String::as_str).chain(heading);
        let caption = terms::of(&Vec::from_iter(about).join("\n"));
        let columns =
            Vec::from_iter(table.columns.iter().map(|it| Header::new(&it.path, ask, true)));
        let context = Context { document, ask, table, title: &title, caption, columns };
        table.rows.iter().for_each(|row| context.add_matches(row, &mut matches));
    }
    matches.sort_by(|a, b| b.score.total_cmp(&a.score));
    let (best, others) = matches.split_first()?;
    let rival = others.iter().find(|it| !it.found.value.is_same(&best.found.value));
    let lead = rival.map_or(1.0, |it| ((best.score - it.score) / CLEAR_LEAD).min(1.0));
    // The question does not say which of two cells it means.
    if lead < TIE {
        return None;
    }
    let mut found = best.found.clone();
    found.signals.extend(signals([("tied", 1.0 - lead)]));
    Some(found)
}

fn is_meant(table: &Table, document: &Document, ask: &Ask) -> bool {
    let caption = terms::of(table.caption.as_deref().unwrap_or_default());
    let is_named = |number: &String| caption.starts_with(&terms::of(&format!("table {number}")));
    document.is_evidence(table.span.start) && ask.table.as_ref().is_none_or(is_named)
}

struct Context<'a> {
    document: &'a Document,
    ask: &'a Ask,
    table: &'a Table,
    title: &'a [String],
    caption: Terms,
    columns: Vec<Header>,
}

impl Context<'_> {
    fn add_matches(&self, row: &Row, matches: &mut Vec<Match>) {
        let (ask, text) = (self.ask, &self.document.text);
        let is_label = |it: &&Cell| {
            let cell = it.span.of(text);
            cell.len() <= LABEL_BYTES
                && (!cell_value::is_figure(cell) || regex!(r"^(19|20)[0-9]{2}\b").is_match(cell))
        };
        let labels = Vec::from_iter(
            row.cells.iter().filter(is_label).map(|it| (it.span, terms::of(it.span.of(text)))),
        );
        let own = terms::of(&row.path.join("\n"));
        let is_in_row = |terms: &Terms| ask.keys().any(|need| need.is_met(terms));
        if !is_in_row(&own) && !labels.iter().any(|it| is_in_row(&it.1)) {
            return;
        }
        let header = Header::new(&row.path, ask, false);
        let dates = Vec::from_iter(self.document.dated_cells(row.span.start));
        for cell in row.cells.iter().filter(|_| !header.is_other_statistic) {
            let Some(column) = self.columns.get(cell.column) else { continue };
            let period = dates.iter().find(|it| it.1 == cell.span).map(|it| it.0);
            if column.is_other_statistic
                || !self.is_of_period(period, column)
                || self.is_of_other_segment(cell.span)
            {
                continue;
            }
            let beside = labels.iter().filter(|it| it.0 != cell.span).flat_map(|it| it.1.clone());
            let in_row = Vec::from_iter(header.terms.iter().cloned().chain(beside));
            matches.extend(self.weigh(row, cell, &header, &in_row, column));
        }
    }

    /// With no period asked for, a filing speaks of its own.
    fn is_of_period(&self, period: Option<Period>, column: &Header) -> bool {
        let meta = &self.document.meta;
        let own = Period::of(meta).filter(|_| meta.filing.is_some());
        let Some(asked) = self.ask.period.or(own) else { return true };
        let headed = || periods::find(&column.text).first().map(|it| it.0);
        period.or_else(headed).or(own).is_some_and(|it| it.when() == asked.when())
    }

    fn weigh(
        &self,
        row: &Row,
        cell: &Cell,
        header: &Header,
        in_row: &[String],
        column: &Header,
    ) -> Option<Match> {
        let (ask, text) = (self.ask, cell.span.of(&self.document.text));
        let spread = terms::of("sd ci iqr");
        let (mut met, mut total, mut unmet) = (0.0, 0.0, 0.0);
        for need in &ask.needs {
            let worth = match () {
                // The cell itself holds its spread.
                () if need.is_met(&spread) => 1.0,
                () if need.is_met(in_row) || need.is_met(&column.terms) => 1.0,
                // Where other columns have the word, this one is about something else.
                () if need.is_key()
                    && self
                        .columns
                        .iter()
                        .any(|it| need.is_met(&it.terms) && !it.is_other_statistic)
                    && !need.is_met(&self.caption) =>
                {
                    return None;
                }
                () if need.is_met(&self.caption) => IN_CAPTION,
                () if need.is_required => return None,
                () if need.is_met(self.title) => IN_TITLE,
                () => 0.0,
            };
            (met, total) = (met + worth * need.weight, total + need.weight);
            unmet += f64::from(worth == 0.0 && need.is_key());
        }
        let names_row = ask.keys().any(|need| need.is_met(in_row) && !need.is_met(&column.terms));
        let names_column = ask.needs.iter().any(|need| need.is_met(&column.terms));
        let headers = match column.is_unitless {
            true => String::new(),
            false => format!("{}\n{}\n{}", header.text, column.text, self.table.stub.join("\n")),
        };
        let value: Value = cell_value::read(cell, text, &headers, ask)?;
        // Any column of a row has some words, so the question must say which.
        if !names_row || value.amount.is_none() && !cell_value::is_figure(text) && !names_column {
            return None;
        }
        let other_column = if self.columns.len() > 1 { column.unasked } else { 0.0 };
        let other_label =
            if ask.keys().any(|it| it.is_met(&header.terms)) { header.unasked } else { 0.0 };

        let is_share = value.unit.as_deref() == Some("%") && ask.wanted != Wanted::Percent;
        let coverage = met / total;
        let score = coverage
            - 0.3 * other_label
            - 0.15 * other_column
            - 0.1 * (header.unasked_above + f64::from(is_share));
        let signals = signals([
            ("coverage", coverage),
            ("unmet", f64::min(unmet, 2.0)),
            ("other_label", other_label),
            ("other_column", if names_column { other_column / 2.0 } else { other_column }),
        ]);
        let found =
            Found { value, sentence: row.span, words: cell.span, model: "document_cell", signals };
        Some(Match { score, found })
    }

    /// Whether the filer tagged the cell as a part of the company that the question does not name.
    fn is_of_other_segment(&self, cell: Span) -> bool {
        let facts = &self.document.structure.facts;
        let next = facts.get(facts.partition_point(|it| it.span.end <= cell.start));
        next.filter(|it| it.span.start < cell.end).is_some_and(|fact| {
            let members =
                fact.dimensions.iter().map(|it| it.1.rsplit(':').next().unwrap_or_default());
            let mut parts = members.flat_map(|it| {
                regex!(r"\p{Lu}+\p{Ll}*")
                    .find_iter(it)
                    .map(|it| it.as_str())
                    .chain([it.trim_end_matches("Member")])
            });
            !fact.dimensions.is_empty()
                && !parts.any(|it| self.ask.terms.contains(&terms::term(it)))
        })
    }
}
