//! The evidence table as CSV: a row for each standing claim.

use super::text::plain;
use super::works::{date_text, describe};
use super::{Export, Render};
use crate::overruler;
use csv::{QuoteStyle, WriterBuilder};
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::record::{Claim, Place, Serves, name_of};
use inquest_core::state::State;
use unicode_normalization::UnicodeNormalization;

pub const COLUMNS: [&str; 24] = [
    "claim",
    "subquestion_id",
    "subquestion",
    "stance",
    "quote",
    "serves",
    "source_id",
    "source",
    "publisher",
    "date",
    "doi",
    "link",
    "place",
    "origin",
    "stale",
    "retracted",
    "service",
    "query_id",
    "query",
    "judge",
    "score",
    "judgment",
    "preprint",
    "reference",
];

pub const FORMAT: Export = Export {
    names: &["csv", "evidence"],
    help: "The evidence table, a row for each claim; of a grid, the grid",
    extension: "csv",
    media_type: "text/csv; charset=utf-8",
    render: Render::Run(render),
};

pub fn rows(state: &State, metadata: &ExportMetadata) -> Vec<[Option<String>; COLUMNS.len()]> {
    let claims = state.subquestions().flat_map(|(_, branch)| state.claims_of(branch));
    let numbers = crate::compose::numbers(state);
    claims.map(|it| row(state, metadata, it, numbers.get(&it.source).copied())).collect()
}

fn render(state: &State, export_metadata: &ExportMetadata) -> String {
    let rows = rows(state, export_metadata).into_iter();
    let rows = write(rows.map(|row| row.map(|it| cell(&it.unwrap_or_default()))));
    let rows = rows.expect("rows of one length can be written to memory");
    // Without the byte order mark, Excel does not take the file for UTF-8.
    format!("\u{feff}{}\n{}", COLUMNS.join(","), String::from_utf8_lossy(&rows))
}

/// Quotes every cell, so that no spreadsheet splits one at a semicolon or a space.
fn write(rows: impl Iterator<Item = [String; COLUMNS.len()]>) -> csv::Result<Vec<u8>> {
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Always).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row)?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

fn row(
    state: &State,
    export_metadata: &ExportMetadata,
    claim: &Claim,
    number: Option<usize>,
) -> [Option<String>; COLUMNS.len()] {
    let work = describe(state, export_metadata, &claim.source);
    let work = work.as_ref();
    let doi = work.and_then(|it| it.doi.clone());
    let link = work.and_then(|it| it.url.clone());
    let link = link.or_else(|| Some(format!("https://doi.org/{}", doi.as_ref()?)));
    let Place { heading, speaker, .. } = claim.place.clone();
    let heading = claim.place.section_path().or(heading);
    let file = state.sources.get(&claim.source).and_then(|it| it.meta.file.clone());
    let place = [file, claim.place.page_name(), heading, speaker, claim.period.clone()];
    let search = state.searches.get(&claim.query);
    let branch = state.branches.get(&claim.subquestion);
    let best = branch.and_then(|it| state.judgments.get(*it.best.get(&claim.source)?));
    let verdict = best.map(|judgment| &judgment.verdict);
    let overruling = branch.and_then(|it| it.overruled.get(&claim.source));
    let judged = |relevant: bool, reason: &str| {
        format!("{}: {reason}", if relevant { "relevant" } else { "not relevant" })
    };
    [
        Some(claim.id.to_string()),
        Some(claim.subquestion.to_string()),
        state.graph.get(claim.subquestion).map(|sub| sub.topic.text.clone()),
        Some(name_of(claim.stance)),
        Some(claim.quote.clone()),
        claim.serves.map(|serves| match serves {
            Serves::FiguresOf(id) => format!("figures of {id}"),
            Serves::LeadsTo(id) => format!("leads to {id}"),
        }),
        Some(claim.source.to_string()),
        work.map(|it| it.title.clone()),
        work.and_then(|it| it.venue.clone().or(it.publisher.clone())),
        work.map(|it| date_text(&it.date, "-")),
        doi,
        link,
        Some(place.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        Some(state.origin_of(claim).to_string()),
        state.stale.get(&claim.source).cloned(),
        state.is_retracted(&claim.source).then(|| "retracted".into()),
        search.map(|it| it.query.provider.clone()),
        Some(claim.query.to_string()),
        search.and_then(|it| Some(it.outcome.as_ref()?.sent.clone())),
        overruling.map(|it| name_of(overruler(state, it))).or(verdict.map(|it| it.judge.clone())),
        verdict.filter(|_| overruling.is_none()).map(|it| format!("{:.3}", it.score)),
        overruling
            .map(|it| judged(it.relevant, &it.reason))
            .or(verdict.map(|it| judged(it.relevant, &it.reason))),
        state.quotes_preprint(&claim.source).then(|| "preprint".into()),
        number.map(|it| it.to_string()),
    ]
}

/// An apostrophe goes before whatever a spreadsheet could take for a formula. That includes
/// the text after a semicolon, which starts a cell where decimals are written with a comma.
pub fn cell(text: &str) -> String {
    let guard = |part: &str| {
        let is_skipped = |c: &char| {
            c.is_whitespace()
                || matches!(c, '"' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
        };
        let first = part.nfkc().find(|c| !is_skipped(c));
        if first.is_some_and(|c| "=+-@".contains(c)) { format!("'{part}") } else { part.into() }
    };
    plain(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn no_cell_starts_a_formula() {
        for text in ["=1", "+1", "-1", "@A", "\t=1", "\r=1", "\u{3000}＝1", "＠A", "\u{200b}=1"] {
            assert!(cell(text).starts_with('\''), "{text:?}");
        }
        assert_eq!(cell("a;=1"), "a;'=1");
        assert_eq!(cell("\tsaid \"a = b\";\r\nthen"), "said \"a = b\"; then");
    }
}
