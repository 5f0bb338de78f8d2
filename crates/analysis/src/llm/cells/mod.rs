//! A specialist fills and corrects a grid's cells, several rows a call.

mod value;

use super::exhibits::{self, lean};
use super::prompt::Job;
use super::studies::paper::{self, Refusal};
use super::studies::{profile, result};
use super::{Team, delegate_model};
use crate::Passage;
use crate::answer::{Candidate, Cite, Evidence, Finding, Outcome};
use crate::grid::{self, StudyColumn};
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use inquest_inference::Models;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The reply's tokens for one cell, with room for a model that thinks first.
const TOKENS_A_CELL: usize = 160;
const PASSAGES_A_CELL: usize = 4;
/// Set, and not fitted: for a value that the local reader found too, and for the model's alone.
const AGREED: f64 = 0.9;
const ALONE: f64 = 0.75;
/// What an answer names as the source of its confidence.
const MODEL: &str = "checked_cell";

#[derive(Deserialize, JsonSchema)]
pub struct Cells {
    cells: Vec<Filled>,
    effects: Vec<Found>,
}

#[derive(Deserialize, JsonSchema)]
struct Filled {
    id: String,
    quotes: Vec<String>,
    value: String,
}

#[derive(Deserialize, JsonSchema)]
struct Found {
    id: String,
    result: result::Offered,
}

/// A cell, with what the model is shown for it.
pub struct OpenCell {
    pub id: SubId,
    topic: Topic,
    column: Option<StudyColumn>,
    /// Those that the local answer rests on first. Never empty.
    passages: Vec<Passage>,
    local: Option<Answer>,
}

/// The cells that have been searched for, and that no model has read. Figures from filings are
/// left to code: it has looked them up by their tags, or no reader may guess at them. A question
/// about an effect is answered by weighing.
pub fn unread(state: &State) -> Vec<SubId> {
    let is_unread = |cell: &&Subquestion| {
        let is_figure =
            state.answer(cell.id).is_some_and(|it| it.model == "figure" && it.is_sure());
        state.branches.get(&cell.id).is_some_and(|it| !it.dropped && it.cell_reading.is_none())
            && state.attempt(cell.id).is_some()
            && !cell.topic.is_calculated()
            && cell.topic.pico().is_none()
            && !is_figure
    };
    state.grid_cells().into_iter().filter(is_unread).map(|it| it.id).collect()
}

/// The model's recorded reading, unless a source of it has since been ruled out.
pub fn recorded(state: &State, id: SubId, evidence: &Evidence) -> Option<Outcome> {
    let reading = state.branches.get(&id)?.cell_reading.as_ref()?;
    let is_read = |quote: &Reading| {
        evidence.passages.iter().any(|it| it.passage.reading.source == quote.source)
    };
    outcome(reading).filter(|_| reading.quotes.iter().all(is_read))
}

/// `None` if the local answer stands.
pub fn outcome(reading: &CellReading) -> Option<Outcome> {
    if reading.is_unstated {
        let missing = Some("The language model found no answer in what was read.".into());
        return Some(Outcome { missing, ..Outcome::default() });
    }
    let answer = reading.answer.clone()?;
    let is_denial = answer.kind == AnswerKind::Verdict && answer.text == "no";
    let stance = if is_denial { Stance::Contradiction } else { Stance::Support };
    let cite = |it: &Reading| {
        Cite::Finding(Finding { reading: it.clone(), quote: Quote::new(it.passage, stance, 1.0) })
    };
    let cites = reading.quotes.iter().map(cite);
    Some(Some(Candidate { answer, ..Candidate::default() }.citing(cites)).into())
}

impl OpenCell {
    /// `None` if its search found nothing to read.
    pub fn new(state: &State, id: SubId, evidence: Evidence) -> Option<Self> {
        let found = Vec::from_iter(evidence.passages.into_iter().map(|it| it.passage));
        let cell = evidence.topic.cell.as_ref()?;
        let column = StudyColumn::of(state.grid()?, cell, &found.first()?.document.meta);
        let local = state.best_guess(id).cloned();
        let cited = local.iter().flat_map(|it| &it.claims).filter_map(|&id| {
            let claim = state.claim(id)?;
            let own = found.iter().find(|it| it.reading.source == claim.source)?;
            let reading = Reading { passage: claim.span, ..own.reading.clone() };
            Some(Passage { reading, ..own.clone() })
        });
        let mut passages = Vec::from_iter(cited.take(PASSAGES_A_CELL));
        passages.extend(found.into_iter().take(PASSAGES_A_CELL));
        Some(Self { id, topic: evidence.topic, column, passages, local })
    }

    fn row(&self) -> Option<(&str, Option<&SourceId>)> {
        self.topic.cell.as_ref().map(|it| (it.row.as_str(), it.source.as_ref()))
    }

    /// Whether the local reader is sure of this value already.
    fn is_surely(&self, value: &str) -> bool {
        let local = self.local.as_ref().filter(|it| it.is_sure());
        local.is_some_and(|it| words::terms(&it.text) == words::terms(value))
    }

    fn asked(&self) -> Value {
        match self.column {
            Some(column) => json!({ "id": self.id, "column": column.name() }),
            None => json!({ "id": self.id, "question": self.topic.ask }),
        }
    }
}

/// The calls for these cells, each with the indices of those that it reads.
pub fn jobs(state: &State, team: &Team, cells: &[OpenCell]) -> Vec<(Job, Vec<usize>)> {
    let Some(first) = cells.first() else { return Vec::new() };
    let model = delegate_model(state, &first.topic);
    let window = team.window(state, model);
    let room = paper::per_call(state, window, TOKENS_A_CELL, cells.len());
    let places = Vec::from_iter(0..cells.len());
    let rows = places.chunk_by(|&a, &b| cells[a].row() == cells[b].row());
    let widest = rows.clone().map(<[usize]>::len).max().unwrap_or(1);
    // A row with more columns than a reply can hold is asked in parts.
    let rows = rows.flat_map(|row| row.chunks(room)).map(|row| (row, shown(cells, row)));
    let job = Job::new::<Cells>(state, "cells", "specialist", model);
    let finish = |group: Vec<(&[usize], Value)>| {
        let (rows, shown): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        (job.clone().with("Rows", shown), rows.concat())
    };
    job.groups(state, window, room.div_ceil(widest), rows).into_iter().map(finish).collect()
}

/// A row's cells, and each of their sources once.
fn shown(cells: &[OpenCell], places: &[usize]) -> Value {
    let cells = Vec::from_iter(places.iter().map(|&at| &cells[at]));
    let (name, source) = cells.first().and_then(|it| it.row()).unwrap_or_default();
    let passages = Vec::from_iter(cells.iter().flat_map(|it| &it.passages));
    let (mut seen, mut sources) = (Vec::new(), Vec::new());
    for Passage { reading, document, .. } in &passages {
        if seen.contains(&&reading.source) {
            continue;
        }
        seen.push(&reading.source);
        let own = passages.iter().filter(|it| it.reading.source == reading.source);
        let spans = BTreeSet::from_iter(own.map(|it| it.reading.passage));
        if source.is_some() && document.meta.filing.is_none() {
            let (title, text) = (exhibits::title(&document.meta), paper::shown(document, spans));
            sources.push(lean(
                json!({ "source": title, "date": document.meta.published, "text": text }),
            ));
            continue;
        }
        let is_inside =
            |a: &Span| spans.iter().any(|b| a != b && b.start <= a.start && a.end <= b.end);
        let outer = spans.iter().filter(|it| !is_inside(it));
        sources.extend(outer.map(|&span| exhibits::passage(document, span)));
    }
    let asked = Vec::from_iter(cells.iter().map(|it| it.asked()));
    lean(json!({ "cells": asked, "row": source.is_none().then_some(name), "sources": sources }))
}

impl Cells {
    /// What stands of the reading of one cell, and what was refused. Blocks.
    pub fn check(
        &self,
        models: Option<&Models>,
        cell: &OpenCell,
    ) -> (CellReading, Option<Rejection>) {
        let nothing = CellReading::new(cell.id);
        let is_own = |id: &str| id.trim().parse() == Ok(cell.id);
        let filled = self.cells.iter().find(|it| is_own(&it.id));
        let found = self.effects.iter().find(|it| is_own(&it.id));
        let is_effect = cell.column == Some(StudyColumn::Effect);
        let read = match (found.filter(|_| is_effect), filled) {
            (Some(found), _) => effect(models, cell, &found.result),
            (None, Some(it)) if words::spans(&it.value).next().is_none() => {
                let is_unstated = cell.local.as_ref().is_some_and(|it| !it.is_sure());
                return (CellReading { is_unstated, ..nothing }, None);
            }
            (None, Some(it)) if cell.is_surely(&it.value) => return (nothing, None),
            (None, Some(it)) if !is_effect => value::check(models, cell, &it.value, &it.quotes),
            _ => return (nothing, None),
        };
        match read.and_then(|(answer, quotes)| beside_local(cell, answer, quotes)) {
            Ok(reading) => (reading, None),
            Err(refusal) => (nothing, Some(refusal.of(cell.id, &cell.passages[0].reading.source))),
        }
    }
}

fn effect(
    models: Option<&Models>,
    cell: &OpenCell,
    said: &result::Offered,
) -> Result<(Answer, Vec<Reading>), Refusal> {
    let passage = &cell.passages[0];
    let result = result::check(models, &passage.document, None, said)?;
    let quotes = result.spans.iter().map(|&it| Reading { passage: it, ..passage.reading.clone() });
    Ok((grid::of_effect(passage, (&result).into()).answer, quotes.collect()))
}

/// A firm local answer is not corrected, and a sure one that the model agrees with is kept.
fn beside_local(
    cell: &OpenCell,
    said: Answer,
    quotes: Vec<Reading>,
) -> Result<CellReading, Refusal> {
    let agrees = |local: &&Answer| match local.value.zip(said.value) {
        Some((a, b)) => a == b,
        None if cell.column == Some(StudyColumn::Effect) => local.text == said.text,
        None => local.agrees_with(&said) || is_same_name(&local.text, &said.text),
    };
    let (local, nothing) = (cell.local.as_ref(), CellReading::new(cell.id));
    // A paper has many results, so a sure reading of one says nothing against another.
    let is_firm =
        |it: &&Answer| it.confidence >= profile::FIRM && cell.column != Some(StudyColumn::Effect);
    let first = &cell.passages[0];
    let is_better_count = cell.column == Some(StudyColumn::Participants)
        && quotes
            .iter()
            .any(|it| profile::outranks(it.passage.of(&first.document.text), Some(first.text())));
    let confidence = match local.filter(agrees) {
        Some(local) if local.is_sure() => return Ok(nothing),
        Some(_) => AGREED,
        None if local.filter(is_firm).is_some() && !is_better_count => {
            return Err(Refusal::new(&said.text, "goes against the local reader's firm answer"));
        }
        None => ALONE,
    };
    let answer = Some(Answer { confidence, model: MODEL.into(), ..said });
    Ok(CellReading { answer, quotes, ..nothing })
}
