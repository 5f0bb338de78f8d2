//! Records a grid's cells. If its rows are sources, the root subquestion finds them first.

use super::request;
use crate::context::Context;
use crate::steps::command::reserved_searches;
use crate::steps::{filings, plan, routing, wording};
use inquest_analysis::Draft;
use inquest_analysis::grid::{self, Criteria, StudyColumn};
use inquest_common::error::Result;
use inquest_common::text::grouped;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::{firms, words};
use inquest_search::corpus;
use std::collections::{BTreeSet, HashSet};

/// A page of candidates for rows is this many times a search's usual results.
const PAGE: usize = 4;
/// Records are quick to judge, and a study of yoga ranks low in a search for exercise.
const PAGE_OF_STUDIES: usize = 20;

pub fn plan(cx: &mut Context) -> Result<()> {
    let Some(request) = cx.state().grid().cloned() else { return Ok(()) };
    cx.begin(StepKind::Plan, 0)?;
    let role = if request.rows.is_empty() { Role::Question } else { Role::Heading };
    let subject = request.topic.as_ref().unwrap_or(&cx.state().start.question);
    let mut topic = Topic::new(subject, role, Form::Open);
    topic.question = Some(Question::default());
    let root = Subquestion { id: SubId::ROOT, topic, part_of: None, depends_on: Vec::new() };
    cx.journal.record(Event::Subquestion(root.clone()))?;
    if request.takes_every_source() {
        let why =
            if request.review.is_some() { "a review chose them" } else { "the grid has no topic" };
        let all = Proposal::new(Purpose::Opening, "every source", why, request.max_rows());
        let named = cx.state().start.inputs.sources.first().filter(|_| request.review.is_none());
        return queue_with(cx, named.map_or(corpus::NAME.into(), String::clone), SubId::ROOT, all);
    }
    if request.rows.is_empty() {
        let are_records = cx.state().setup.works().is_some() && Criteria::of(&request).is_some();
        let page = if are_records { PAGE_OF_STUDIES } else { PAGE };
        for opening in cx.resources.mind.planner.opening(&root.topic, &cx.state().policy) {
            let limit = opening.limit.saturating_mul(page);
            routing::propose(cx, SubId::ROOT, &Proposal { limit, ..opening })?;
        }
        let urls = cx.state().start.inputs.urls.clone();
        return urls.iter().try_for_each(|url| routing::propose_page(cx, SubId::ROOT, url));
    }
    add_named_rows(cx, &request)
}

/// Records the rows and columns that were asked for, and plans the cells that are new.
pub fn extend(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let Some(old) = state.grid() else { return Ok(()) };
    let grid = old.with(state.applied.iter().map(|it| &it.request));
    if grid == *old {
        return Ok(());
    }
    // Each request was checked without those that another process made at the same time.
    if let Err(error) = request::checked(&grid) {
        return cx.notice(format!("A row or column was not added: {}.", error.cause));
    }
    let extension = request::extension(state, old, grid.clone())?;
    cx.journal.record(Event::Extension(extension))?;
    add_named_rows(cx, &grid)?;
    add_source_rows(cx)
}

fn planned_cells(state: &State) -> impl Iterator<Item = &GridCell> {
    state.graph.parts(SubId::ROOT).into_iter().filter_map(|it| it.topic.cell.as_ref())
}

/// Plans each cell of a named row that has not been planned.
fn add_named_rows(cx: &mut Context, request: &GridRequest) -> Result<()> {
    let planned = BTreeSet::from_iter(planned_cells(cx.state()).cloned());
    for row in &request.rows {
        let name = name(cx, row);
        for (column, text) in request.columns.iter().enumerate() {
            let cell = GridCell { row: row.clone(), source: None, column };
            if planned.contains(&cell) {
                continue;
            }
            let mut draft = draft(cx, &grid::question(text, Some(&name)));
            draft.topic.cell = Some(cell);
            plan::add_drafts(cx, vec![draft], Some(SubId::ROOT))?;
        }
    }
    Ok(())
}

/// What the readers know a row by: a company's name and not its ticker, and with a capital.
fn name(cx: &Context, row: &str) -> String {
    let name = if row.contains(char::is_uppercase) { row.into() } else { words::capital(row) };
    // What the user's files call a company may not go to a service.
    let State { setup, .. } = cx.state();
    let is_local = setup.works().is_some()
        && !setup.providers.iter().any(|it| routing::privacy::is_restricted(cx.state(), &it.name));
    let company = filings::mentions(cx, &name).into_iter().find(|it| {
        let is_whole = it.span.len() == name.len();
        is_local && it.has_filings && is_whole && !firms::same_firm(&name, &it.company)
    });
    company.map_or(name, |it| firms::firm(&it.company))
}

/// A cell is one subquestion, even if its question could be split.
fn draft(cx: &Context, question: &str) -> Draft {
    let whole = wording::plan(cx, question, None).into_iter().next();
    let mut draft = whole
        .filter(|it| it.topic.role != Role::Heading)
        .unwrap_or_else(|| Draft::new(Topic::new(question, Role::Part, Form::Open), None));
    draft.topic.role = Role::Part;
    if draft.topic.question.is_none() {
        draft.topic.question = cx.resources.mind.planner.understand(&draft.topic);
    }
    draft
}

/// A cell that the study's record answers, so that its question needs no parsing.
fn record_topic(column: StudyColumn) -> Topic {
    let question = Question { operation: Operation::LookUp, ..Question::default() };
    let topic = Topic::new(&column.question(), Role::Part, Form::Fact);
    Topic { question: Some(question), ..topic }
}

/// Gives a row to each relevant source that has none, and the cells of added columns to the rest.
pub fn add_source_rows(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let Some((request, root)) = state.grid().cloned().zip(state.branches.get(&SubId::ROOT)) else {
        return Ok(());
    };
    let rows = state.grid_rows();
    let listed = HashSet::<_>::from_iter(rows.iter().filter_map(|row| row.source));
    let mut new = state.accepted(root);
    new.retain(|it| request.rows.is_empty() && !listed.contains(&it.reading.source));
    if request.takes_every_source() {
        new.sort_by_key(|it| it.reading.rank);
    }
    let planned = planned_cells(state).filter_map(|it| Some((it.source.clone()?, it.column)));
    let planned = HashSet::<_>::from_iter(planned);
    // A source never loses its row to a new column.
    let has_row = |it: &Judgment| planned.contains(&(it.reading.source.clone(), 0));
    new.sort_by_key(|it| !has_row(it));
    let begun = new.iter().filter(|it| has_row(it)).count();
    let room = request.max_rows().saturating_sub(rows.len()).max(begun);
    let is_full = new.len() > room;
    let sources = new.iter().take(room).filter_map(|it| state.sources.get(&it.reading.source));
    let sources = Vec::from_iter(sources.map(|source| {
        let company = source.meta.filing.as_ref().map(|it| firms::firm(&it.company));
        (source.id.clone(), source.label().to_string(), company.filter(|it| !it.is_empty()))
    }));
    // Rows that need no naming share their questions.
    let mut unnamed = vec![None; request.columns.len()];
    for (source, row, company) in sources {
        for (column, text) in request.columns.iter().enumerate() {
            if planned.contains(&(source.clone(), column)) {
                continue;
            }
            let cell = GridCell { row: row.clone(), source: Some(source.clone()), column };
            let of_record = cx
                .state()
                .sources
                .get(&source)
                .and_then(|it| StudyColumn::of(&request, &cell, &it.meta));
            let word = || draft(cx, &grid::question(text, company.as_deref())).topic;
            let mut topic = match (of_record, &company) {
                (Some(column), _) => record_topic(column),
                (None, Some(_)) => word(),
                (None, None) => unnamed[column].get_or_insert_with(word).clone(),
            };
            if company.is_none() {
                topic.text = format!("{row}: {}", topic.text);
                // The figure is this source's, and not that of the collection's only company.
                if topic.is_calculated() {
                    topic.question = cx.resources.mind.planner.understand(&topic);
                }
            }
            topic.cell = Some(cell);
            let id = SubId(cx.state().graph.len() + 1);
            let why = format!("the row is {source}");
            let search = Proposal::new(Purpose::Opening, topic.ask.clone(), why, 1);
            let sub = Subquestion { id, topic, part_of: Some(SubId::ROOT), depends_on: Vec::new() };
            cx.journal.record(Event::Subquestion(sub))?;
            // It reads the stored text, and no provider is sent it.
            queue_with(cx, corpus::NAME.into(), id, search)?;
        }
    }
    if is_full {
        cx.notice(full_notice())?;
    }
    Ok(())
}

fn full_notice() -> String {
    format!(
        "More sources may be relevant than fit in {} cells. Narrow the topic, or ask fewer columns.",
        grouped(GridRequest::MAX_CELLS)
    )
}

/// A search that needs no routing, since no outside service is sent its words.
fn queue_with(
    cx: &mut Context,
    provider: String,
    subquestion: SubId,
    proposal: Proposal,
) -> Result<()> {
    cx.journal.record(Event::Query(Query {
        id: QueryId(cx.state().searches.len() + 1),
        subquestion,
        provider,
        proposal,
        repeats: None,
        retries: None,
        public: false,
        held: false,
    }))
}

/// Asks a collection for its next page while the last one still gave a row.
pub fn seek_more_rows(cx: &mut Context) -> Result<()> {
    let state = cx.state();
    let Some((request, root)) = state.grid().zip(state.branches.get(&SubId::ROOT)) else {
        return Ok(());
    };
    let seeks = request.topic.is_some() && !request.takes_every_source();
    if !seeks || state.setup.works().is_none() || !state.policy.search.deeper {
        return Ok(());
    }
    let (earlier, fresh) = state.judgments.split_at(state.judged_before);
    let is_row = |it: &&Judgment| it.subquestion == SubId::ROOT && it.verdict.relevant;
    let known = HashSet::<_>::from_iter(earlier.iter().filter(is_row).map(|it| &it.reading.source));
    let gave_row = fresh.iter().filter(is_row).any(|it| !known.contains(&it.reading.source));
    let last = reserved_searches(state).find(|search| {
        let is_full = |it: &Outcome| it.hits.len() >= search.query.proposal.limit;
        search.query.subquestion == SubId::ROOT && search.outcome.as_ref().is_some_and(is_full)
    });
    let Some(last) = last.filter(|_| gave_row).map(|it| it.query.proposal.clone()) else {
        return Ok(());
    };
    if state.accepted(root).len() >= request.max_rows() {
        return cx.notice(full_notice());
    }
    let why = "the last page still gave a row".into();
    let next = Proposal { purpose: Purpose::Deeper, page: last.page + 1, why, ..last };
    routing::propose(cx, SubId::ROOT, &next)
}
