//! Management's reasons for the year's revenue and profit: the whole company's, then its parts'.

use super::peers::Peer;
use super::sheet::{Sheet, quotes};
use super::{findings, stated};
use crate::answer::open::{measures::Names, movement};
use crate::companies::market::CUES;
use inquest_common::regex;
use inquest_core::record::*;
use std::collections::HashSet;

const DRIVERS: usize = 10;
/// The first page quotes no more peers than this, and no more sentences of each.
const ON_FIRST_PAGE: usize = 2;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Driver {
    is_part: bool,
    /// Its measure's place in the list of those explained. Revenue is first.
    rank: usize,
    sentence: Span,
    /// With the sentences around it that it needs.
    spans: Vec<Span>,
}

fn find(report: &Document) -> Vec<Driver> {
    let (names, period) = (Names::new(&report.text), Period::of(&report.meta));
    let wanted = Vec::from_iter(CUES.filings.explained.iter().map(|it| names.read(it).terms));
    let (mut found, mut parts) = (Vec::new(), HashSet::new());
    for it in movement::find(report, &names) {
        let rank = wanted.iter().position(|terms| terms.is_subset(&it.amount.terms));
        let is_due = it.period.map(Period::when) == period.map(Period::when);
        let Some(rank) = rank.filter(|_| is_due && !it.explanation.is_empty()) else { continue };
        let is_headed = !it.scope.is_empty() && is_under_part(report, it.sentence);
        // The words of "All other" are too common to be terms.
        let is_rest = regex!(r"^(?i:all )?Other\b").is_match(it.sentence.of(&report.text));
        let is_part = is_headed || is_rest || it.amount.terms != wanted[rank];
        // Of a part, only the first word on its revenue, and only if that says by how much.
        let is_measured = it.explanation.iter().any(|span| span.of(&report.text).contains('%'));
        let part = if is_headed { it.scope } else { it.amount.terms };
        if !is_part || rank == 0 && is_measured && parts.insert(part) {
            found.push(Driver { is_part, rank, sentence: it.sentence, spans: it.explanation });
        }
    }
    for sentence in stated::sentences(report, &CUES.filings.contribution, &[]) {
        found.push(Driver { is_part: false, rank: 0, sentence, spans: vec![sentence] });
    }
    found.sort();
    found.dedup_by_key(|it| it.sentence);
    found.truncate(DRIVERS);
    found
}

/// A heading that is also a row or a column of a table names a part of the company.
fn is_under_part(report: &Document, sentence: Span) -> bool {
    let heading = report.heading(sentence.start).unwrap_or_default().to_lowercase();
    let heading = heading.trim_end_matches(" segment");
    report.structure.tables.iter().any(|table| {
        let rows = table.rows.iter().flat_map(|it| &it.path);
        let mut labels = rows.chain(table.columns.iter().flat_map(|it| &it.path));
        labels.any(|it| it.eq_ignore_ascii_case(heading))
    })
}

pub fn table(sheet: &mut Sheet, peer: &Peer, peers: usize) {
    let report = peer.report();
    let found = find(report);
    let Some(first) = found.first() else {
        return sheet.lacks(format!(
            "{}'s drivers: no stated reason for its results was found.",
            peer.name
        ));
    };
    let leading = found.iter().filter(|it| !it.is_part && it.rank == first.rank);
    let leading = Vec::from_iter(leading.take(if first.rank == 0 { ON_FIRST_PAGE } else { 1 }));
    if peers <= ON_FIRST_PAGE {
        let spans =
            leading.iter().flat_map(|it| it.spans.iter().filter(|span| **span <= it.sentence));
        findings::quote(
            sheet,
            Theme::Trends,
            "on its results",
            peer,
            &Vec::from_iter(spans.copied()),
        );
    }
    let mut rows: Vec<Row> = Vec::new();
    for Driver { sentence, spans, .. } in found {
        // Sentences that run on from each other are one quote.
        let whole = spans.iter().copied().reduce(|a, b| Span::new(a.start, b.end));
        let whole = whole.filter(|it| !it.of(&report.text).contains('\n'));
        let spans = whole.map_or(spans, |it| vec![it]);
        let items =
            sheet.quotes(Theme::Trends, &Vec::from_iter(spans.into_iter().map(|it| peer.spot(it))));
        let name = report.heading(sentence.start).unwrap_or_default();
        match rows.iter_mut().find(|it| it.name == name) {
            Some(row) => row.cells[0].extend(items),
            None => rows.push(Row { name: name.into(), cells: vec![items] }),
        }
    }
    let title = format!("Stated drivers: {}", peer.dated());
    sheet.table(Theme::Trends, quotes(&title, ["Section", ""], rows));
}
