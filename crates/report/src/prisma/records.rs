//! Where each screened record of a review stands.

use crate::phrases::sentence;
use inquest_core::record::{Eligibility, FULL_TEXT, SourceId, Stage, Vote, name_of};
use inquest_core::state::{Resolution, State};
use std::collections::HashSet;

pub const STAGES: [Stage; 2] = [Stage::Abstract, Stage::FullText];
/// What a ledger of format 1 holds in place of a reason for a changed answer.
const UNDONE: &str = "the first answer was undone";

#[derive(Clone, Copy, PartialEq)]
pub enum Disposition {
    Included,
    Excluded,
    /// Someone has still to answer.
    Awaiting,
    Conflict,
    /// It has no full text, and nobody has answered for one.
    NotRetrieved,
}

pub struct ScreenedRecord<'a> {
    pub source: &'a SourceId,
    /// The last one that it reached.
    pub stage: Stage,
    pub disposition: Disposition,
    pub reason: String,
}

pub fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Abstract => "title and abstract",
        Stage::FullText => "full text",
    }
}

/// Each work that has an answer, once, in the order of reading.
pub fn screened(state: &State) -> Vec<ScreenedRecord<'_>> {
    let (mut seen, has_full_text) = (HashSet::new(), state.has_full_text_stage());
    // To set a record aside unread is to screen it out.
    let all = state.read.iter().chain(state.excluded.keys()).map(|id| state.canonical(id));
    let is_record =
        |id: &SourceId| state.sources.get(id).is_some_and(|it| it.provider != FULL_TEXT);
    all.filter(|id| is_record(id) && seen.insert(*id))
        .filter_map(|id| place(state, id, has_full_text))
        .collect()
}

/// `None` if it has no answer.
fn place<'a>(
    state: &State,
    source: &'a SourceId,
    has_full_text: bool,
) -> Option<ScreenedRecord<'a>> {
    let at = |stage| {
        let (disposition, reason) = match state.resolution(stage, source) {
            Resolution::Awaiting => (Disposition::Awaiting, String::new()),
            Resolution::Conflict => (Disposition::Conflict, String::new()),
            Resolution::Settled { verdict, reason } => match (verdict, stage) {
                (Eligibility::Exclude, _) => (Disposition::Excluded, reason),
                (Eligibility::Maybe, Stage::FullText) => (Disposition::Awaiting, reason),
                _ => (Disposition::Included, reason),
            },
        };
        let reason = if reason == UNDONE { String::new() } else { reason };
        ScreenedRecord { source, stage, disposition, reason }
    };
    let first = at(Stage::Abstract);
    match first.disposition {
        Disposition::Awaiting => state.has_answer(Stage::Abstract, source).then_some(first),
        Disposition::Included if has_full_text => {
            let mut second = at(Stage::FullText);
            // A paper that was read in print has an answer and no file.
            if state.full_text(source).is_none() && !state.has_answer(Stage::FullText, source) {
                second.disposition = Disposition::NotRetrieved;
                second.reason = state.why_not_retrieved(source).unwrap_or_default().into();
            }
            Some(second)
        }
        _ => Some(first),
    }
}

impl ScreenedRecord<'_> {
    /// In a word or two. A program's pick is never called an inclusion.
    pub fn decision(&self, state: &State) -> &'static str {
        match (self.disposition, state.is_first_look()) {
            (Disposition::Included, true) => "picked by a program",
            (_, true) => "passed over by a program",
            (Disposition::Included, _) => "included",
            (Disposition::Excluded, _) => "excluded",
            (Disposition::Awaiting, _) => "awaiting",
            (Disposition::Conflict, _) => "in conflict",
            (Disposition::NotRetrieved, _) => "not retrieved",
        }
    }

    /// Such as `exclude: wrong population`. It is held back while another screener has yet to
    /// answer, so that an export does not unblind them.
    pub fn answer(&self, state: &State, stage: Stage, screener: &str) -> Option<String> {
        let vote = state.vote_of(stage, self.source, screener).filter(|_| stage <= self.stage)?;
        Some(match state.resolution(stage, self.source) {
            Resolution::Awaiting => "answered".into(),
            _ => verdict_and_reason(vote),
        })
    }

    /// Sentences for a reference manager's notes: the decision, its reason and each answer.
    pub fn notes(&self, state: &State) -> Vec<String> {
        if state.is_first_look() {
            return Vec::new();
        }
        let decision = format!("Decision: {} at {}", self.decision(state), stage_name(self.stage));
        let mut notes = vec![decision];
        notes.extend((!self.reason.is_empty()).then(|| format!("Reason: {}", self.reason)));
        for stage in STAGES {
            let at = stage_name(stage);
            for name in state.screeners() {
                let by = if name.is_empty() { String::new() } else { format!(" of {name}") };
                let answer = self.answer(state, stage, name);
                notes.extend(answer.map(|answer| format!("Answer{by} at {at}: {answer}")));
            }
            let ruling = self.adjudication(state, stage);
            notes.extend(ruling.map(|ruling| format!("Adjudication at {at}: {ruling}")));
        }
        notes.iter().map(|note| sentence(note)).collect()
    }

    /// With no named screeners, a ruling is just the latest answer.
    pub(super) fn ruling<'s>(&self, state: &'s State, stage: Stage) -> Option<&'s Vote> {
        let counts = stage <= self.stage && !state.policy.review.screeners.is_empty();
        state.adjudication(stage, self.source).filter(|_| counts)
    }

    /// Such as `include: adults only (Ana)`.
    pub fn adjudication(&self, state: &State, stage: Stage) -> Option<String> {
        let vote = self.ruling(state, stage)?;
        Some(match vote.screener.as_str() {
            "" => verdict_and_reason(vote),
            name => format!("{} ({name})", verdict_and_reason(vote)),
        })
    }
}

fn verdict_and_reason(vote: &Vote) -> String {
    let verdict = vote.verdict.map(name_of).unwrap_or_default();
    match vote.explanation().as_str() {
        "" | UNDONE => verdict,
        why => format!("{verdict}: {why}"),
    }
}
