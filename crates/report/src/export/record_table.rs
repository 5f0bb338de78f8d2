//! A review's screened records as rows of text, for both kinds of spreadsheet.

use super::works::{self, Selection, Work};
use crate::grid::RUN_COLUMN;
use crate::prisma::{Disposition, STAGES, ScreenedRecord, screened, stage_name};
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::state::State;
use inquest_document::authors::Name;
use std::collections::HashMap;

pub struct RecordTable {
    /// Each column's name, and its width in a workbook.
    pub head: Vec<(String, u8)>,
    pub rows: Vec<(Disposition, Vec<String>)>,
}

impl RecordTable {
    pub fn of(state: &State, export_metadata: &ExportMetadata) -> Self {
        let works = works::list(state, export_metadata, Selection::All);
        let works = HashMap::<_, _>::from_iter(works.iter().map(|it| (&it.source, it)));
        let (records, names) = (screened(state), state.screeners());
        let described = records.iter().filter_map(|it| Some((it, *works.get(it.source)?)));
        let rows = described.map(|(it, work)| (it.disposition, row(state, &names, it, work)));
        Self { head: head(&names), rows: rows.collect() }
    }
}

fn head(screeners: &[&str]) -> Vec<(String, u8)> {
    let before = [
        ("key", 18),
        ("title", 60),
        ("authors", 30),
        ("year", 7),
        ("journal", 26),
        ("doi", 24),
        ("pmid", 11),
        ("decision", 14),
        ("stage", 17),
        ("reason", 28),
    ];
    let answers = STAGES.into_iter().flat_map(|stage| {
        let names = screeners.iter().map(|it| if it.is_empty() { "answer" } else { it });
        let names = names.chain(["adjudication"]);
        names.map(move |name| (format!("{}: {name}", stage_name(stage)), 22))
    });
    let after = [
        ("retracted", 10),
        ("preprint", 10),
        ("records", 20),
        ("file", 20),
        ("abstract", 80),
        ("source_id", 16),
        (RUN_COLUMN, 14),
    ];
    let owned = |(name, width): (&str, u8)| (name.to_owned(), width);
    before.map(owned).into_iter().chain(answers).chain(after.map(owned)).collect()
}

fn row(state: &State, screeners: &[&str], record: &ScreenedRecord, work: &Work) -> Vec<String> {
    let author = |name: &Name| match name {
        Name::Person { family, given } => format!("{family}, {given}"),
        Name::Organisation(name) | Name::Whole(name) => name.clone(),
    };
    let before = [
        Some(work.key.clone()),
        Some(work.title.clone()),
        Some(Vec::from_iter(work.authors.iter().map(author)).join("; ")),
        work.date.first().map(u16::to_string),
        work.venue.clone(),
        work.doi.clone(),
        work.pmid.clone(),
        Some(record.decision(state).into()),
        Some(if state.is_first_look() { "first look" } else { stage_name(record.stage) }.into()),
        Some(record.reason.clone()),
    ];
    let answers = STAGES.into_iter().flat_map(|stage| {
        let answers = screeners.iter().map(move |name| record.answer(state, stage, name));
        answers.chain([record.adjudication(state, stage)])
    });
    let after = [
        state.is_retracted(record.source).then(|| "retracted".into()),
        state.is_preprint(record.source).then(|| "preprint".into()),
        Some(state.keys(record.source).join("; ")),
        state.sources.get(record.source).and_then(|it| it.meta.file.clone()),
        work.summary.clone(),
        Some(record.source.to_string()),
        // An id alone could pass for a number.
        Some(format!("run {}", state.short_id())),
    ];
    before.into_iter().chain(answers).chain(after).map(Option::unwrap_or_default).collect()
}
