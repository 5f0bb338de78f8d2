//! The study table of a review: a grid whose rows are the included papers. It takes copies of
//! their stored texts, so it needs neither the files nor, once it has begun, the review.

use super::config::RunRequest;
use super::grid;
use crate::context::journal::{Journal, load};
use crate::context::resources::LLM;
use inquest_common::error::{Error, Result};
use inquest_common::text::{count, grouped};
use inquest_core::Workflow;
use inquest_core::record::*;
use inquest_core::state::{Phase, State};
use inquest_document::preprints;
use inquest_ledger::Ledger;
use inquest_search::{Provider, Unavailable, corpus};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

pub const STUDY_COLUMNS: [&str; 7] =
    ["design", "participants", "population", "intervention", "comparator", "outcome", "effect"];

/// Asks for a review's table. With no columns, it has those of a study's record.
pub fn extraction(review: &State, mut columns: Vec<String>) -> Result<RunRequest> {
    if columns.is_empty() {
        columns = STUDY_COLUMNS.map(String::from).into();
    }
    let topic = Some(review.start.asked().to_string());
    let grid = GridRequest { topic, rows: Vec::new(), columns, review: Some(review.run.clone()) };
    included(review, &grid)?;
    // A language model sees the full texts only if it is named again.
    let mind = Some(review.start.inputs.mind.clone()).filter(|it| it != LLM);
    Ok(RunRequest { grid: Some(grid), mind, ..RunRequest::default() })
}

/// The tables that were made of a review, oldest first, with how each began and all its columns.
pub fn extractions(ledger: &Ledger, review: &str) -> Result<Vec<(String, Start)>> {
    let of_review = |run: String| {
        // Another run's damage is no reason to fail.
        let Event::Start(start) = ledger.last_of_kind(&run, "run").ok()??.event else {
            return None;
        };
        if start.inputs.review() != Some(review) {
            return None;
        }
        // Only the fold has the columns that were added.
        let start = fold(ledger, &run).map_or(start, |table| table.start);
        Some((run, start))
    };
    Ok(ledger.runs()?.into_iter().filter_map(of_review).collect())
}

fn included<'a>(review: &'a State, grid: &GridRequest) -> Result<Vec<&'a SourceId>> {
    let short = review.short_id();
    if review.workflow() != Workflow::Review {
        return Err(Error::new(format!("run {short} is not a review"), "Name one that is."));
    }
    let papers = review.included();
    if papers.is_empty() {
        let cause = format!("the review {short} has included no paper yet");
        return Err(Error::new(cause, "Screen its records, and settle any conflicts."));
    }
    grid::check_size(
        grid,
        papers.len(),
        "Ask fewer columns, and make a second table of the rest.",
    )?;
    Ok(papers)
}

/// Names the papers in a run's setup. The grid searches them itself.
pub fn provider(info: ProviderInfo) -> Arc<dyn Provider> {
    Arc::new(Unavailable { info, cause: "a review's table reads only its stored papers".into() })
}

/// What a new table takes from its review, and from the earlier tables of that review.
pub struct Papers {
    pub info: ProviderInfo,
    documents: Vec<Document>,
    checks: Vec<CellCheck>,
    notices: Vec<String>,
}

impl Papers {
    /// `None` unless the run is a review's table.
    pub fn read(ledger: &Ledger, inputs: &Inputs) -> Result<Option<Self>> {
        let Some((grid, id)) = inputs.grid.as_ref().zip(inputs.review()) else { return Ok(None) };
        let review = fold(ledger, &ledger.find_run(Some(id))?)?;
        let (mut documents, mut full_texts) = (Vec::new(), 0);
        for record in included(&review, grid)?.into_iter().filter_map(|it| review.sources.get(it)) {
            let attached = review.full_text(&record.id);
            full_texts += usize::from(attached.is_some());
            let source = attached.unwrap_or(record);
            let mut document = source.document(ledger.text(&source.text)?);
            // The catalogue names a paper better than its PDF does.
            document.meta = Meta {
                file: source.meta.file.clone(),
                extent: source.meta.extent,
                link: None,
                from_preprint: preprints::has_preprint_text(&source.meta)
                    && !preprints::is_preprint(&record.meta),
                retracted: review.is_retracted(&record.id) || source.meta.retracted,
                ..record.meta.clone()
            };
            document.meta.paper.locations.clear();
            documents.push(document);
        }
        let short = review.short_id();
        let mut notices = vec![format!(
            "Review {short} has included {}: {} read from an attached full text, and {} from the record alone.",
            count(documents.len(), "paper"),
            grouped(full_texts),
            grouped(documents.len() - full_texts)
        )];
        if review.is_first_look() {
            notices.push("Those are only a program's first look: nobody has screened them, and papers that it passed over may belong.".into());
        } else if is_unfinished(&review) {
            notices.push("The review had not finished, so more papers may belong here.".into());
        }
        let checks = earlier_checks(ledger, id, grid, &documents)?;
        if !checks.is_empty() {
            let kept = count(checks.len(), "checked cell");
            notices.push(format!("Kept from earlier tables of this review: {kept}."));
        }
        let info = ProviderInfo {
            name: corpus::NAME.into(),
            label: format!("the included papers of review {short}"),
            works: Some(documents.len()),
            ..ProviderInfo::default()
        };
        Ok(Some(Self { info, documents, checks, notices }))
    }

    /// Returns what the reader should be told.
    pub fn record(self, journal: &mut Journal) -> Result<Vec<String>> {
        for document in self.documents {
            journal.add_source(corpus::NAME, Arc::new(document))?;
        }
        self.checks.into_iter().try_for_each(|it| journal.record(Event::CellCheck(it)))?;
        Ok(self.notices)
    }
}

/// Whether records remain to be screened, at either stage, or a conflict to be settled.
fn is_unfinished(review: &State) -> bool {
    let included = review.included();
    let waits = |record: &&SourceId| {
        !included.contains(record)
            && review.why_not_retrieved(record).is_none()
            && review.resolution(Stage::FullText, record).verdict() != Some(Eligibility::Exclude)
    };
    review.phase != Phase::Done
        || !review.conflicts(Stage::Abstract).is_empty()
        || review.sought().iter().any(waits)
}

fn fold(ledger: &Ledger, run: &str) -> Result<State> {
    load(ledger, run, |_, _| Ok(ControlFlow::Continue(())))
}

/// People's latest checks of the same columns in the same texts. A paper that has since gained
/// its full text is checked afresh.
fn earlier_checks(
    ledger: &Ledger,
    review: &str,
    grid: &GridRequest,
    documents: &[Document],
) -> Result<Vec<CellCheck>> {
    let mut checks = Vec::new();
    for (run, _) in extractions(ledger, review)? {
        let table = fold(ledger, &run)?;
        for check in table.cell_checks.values().filter_map(|all| all.last()) {
            let heading = table.column_of(&check.cell).to_lowercase();
            let column = grid.columns.iter().position(|it| it.to_lowercase() == heading);
            checks.extend(column.map(|column| CellCheck {
                cell: GridCell { column, ..check.cell.clone() },
                ..check.clone()
            }));
        }
    }
    checks.sort_by(|a, b| a.at.cmp(&b.at));
    let latest = BTreeMap::from_iter(checks.into_iter().map(|it| (it.cell.clone(), it)));
    let sources = Vec::from_iter(documents.iter().map(|it| Source::new(corpus::NAME, it).id));
    let stands = |check: &CellCheck| {
        check.verdict != CellVerdict::TakenBack
            && check.cell.source.as_ref().is_some_and(|it| sources.contains(it))
    };
    Ok(latest.into_values().filter(stands).collect())
}
