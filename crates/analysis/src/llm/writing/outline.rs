//! How much is written, and in which sections.

use super::{REMARK_BYTES, quotes, with_recorded};
use crate::citation_check::Gate;
use crate::llm::exhibits::{self, clipped};
use crate::llm::prompt::Job;
use inquest_core::record::*;
use inquest_core::state::State;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

const MAX_SECTIONS: usize = 10;
/// With evidence on more subquestions than this, a section for each reads badly.
const PLAIN_SECTIONS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// The recorded answer says it all.
    Nothing,
    /// An answer with no sections.
    Answer,
    /// A section for each subquestion.
    Plain,
    Outlined,
}

#[derive(Deserialize, JsonSchema)]
pub struct Outline {
    sections: Vec<Outlined>,
}

#[derive(Deserialize, JsonSchema)]
struct Outlined {
    heading: String,
    aim: String,
    claims: Vec<String>,
}

/// A section to be written.
#[derive(Default)]
pub struct Brief {
    pub heading: String,
    pub(crate) aim: String,
    pub(crate) claims: Vec<ClaimId>,
    /// Without it, the section's share of the quotes sets its length.
    pub(crate) words: Option<usize>,
    /// The tables of a market brief that it may fill.
    pub(crate) forms: Vec<Value>,
}

pub fn shape(state: &State) -> Shape {
    let Some(root) = state.graph.get(SubId::ROOT) else { return Shape::Plain };
    let asked = if root.topic.role == Role::Heading { state.asked_parts(root) } else { vec![root] };
    let is_said = |sub: &&Subquestion| {
        let is_exact = |it: &Answer| matches!(it.kind, AnswerKind::Span | AnswerKind::Amount);
        let is_stated = |it: &Answer| sub.topic.is_calculated() && it.statement.is_some();
        state.answer(sub.id).is_some_and(|it| it.is_sure() && (is_exact(it) || is_stated(it)))
    };
    let has_one_answer = |sub: &&Subquestion| sub.topic.has_one_answer();
    let is_open = |sub: &&Subquestion| sub.topic.form == Form::Open && !has_one_answer(sub);
    let has_findings = state.searched().filter(|(sub, _)| !state.findings(sub).is_empty());
    if asked.iter().all(is_said) {
        Shape::Nothing
    } else if asked.len() < PLAIN_SECTIONS && asked.iter().all(has_one_answer) {
        Shape::Answer
    } else if asked.iter().any(is_open) || has_findings.count() > PLAIN_SECTIONS {
        Shape::Outlined
    } else {
        Shape::Plain
    }
}

pub fn outline(state: &State) -> Job {
    let job = Job::new::<Outline>(state, "outline", "lead", &state.policy.llm.model)
        .with("Words in the whole report", [state.policy.team.words]);
    let evidence = exhibits::evidence(state);
    with_recorded(job, state, &evidence).with_some("Quotes", quotes(state, evidence))
}

/// The lead's sections, or without them one for each subquestion that has direct evidence.
pub fn briefs(state: &State, gate: &Gate, outline: Option<Outline>) -> Vec<Brief> {
    let evidence = exhibits::evidence(state);
    let brief = |outlined: Outlined| {
        // An answer may cite the same quote under another subquestion's id.
        let named = outlined.claims.iter().filter_map(|id| state.claim(id.trim().parse().ok()?));
        let named: Vec<_> = named.map(|claim| (&claim.source, claim.span)).collect();
        let claims: Vec<_> =
            evidence.iter().filter(|it| named.contains(&(&it.source, it.span))).collect();
        let sub = state.graph.get(claims.first()?.subquestion)?;
        Some(Brief {
            heading: gate.heading(&outlined.heading).unwrap_or_else(|| plain_heading(sub)),
            aim: clipped(&outlined.aim, REMARK_BYTES),
            claims: claims.iter().map(|claim| claim.id).collect(),
            ..Brief::default()
        })
    };
    let planned = outline.into_iter().flat_map(|outline| outline.sections);
    let planned: Vec<_> = planned.filter_map(brief).take(MAX_SECTIONS).collect();
    if !planned.is_empty() {
        return planned;
    }
    let plain = state.searched().filter_map(|(sub, _)| {
        let own = Vec::from_iter(evidence.iter().filter(|it| it.subquestion == sub.id));
        // What is nearby in a source with a finding tells who or how many were studied.
        let has_finding =
            |source| own.iter().any(|it| it.source == source && it.stance.is_direct());
        let claims = own.iter().filter(|it| has_finding(it.source.clone())).map(|it| it.id);
        let (claims, aim) = (Vec::from_iter(claims), sub.topic.ask.clone());
        (!claims.is_empty()).then(|| Brief {
            heading: plain_heading(sub),
            aim,
            claims,
            ..Brief::default()
        })
    });
    plain.take(MAX_SECTIONS).collect()
}

fn plain_heading(sub: &Subquestion) -> String {
    if sub.id == SubId::ROOT { "The findings" } else { &sub.topic.text }.into()
}
