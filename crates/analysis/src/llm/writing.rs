//! The prompts of writing: the outline, the answer and the sections.

use super::Team;
use super::exhibits::{self, clipped};
use super::prompt::Job;
use crate::citation_check::{Gate, Offer};
use inquest_core::record::*;
use inquest_core::state::State;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_SECTIONS: usize = 10;
const MAX_CLAIMS: usize = 150;
const CLAIMS_A_SECTION: usize = 30;
const MAX_SENTENCES: usize = 40;
pub(super) const MAX_SENTENCE_BYTES: usize = 1200;
pub(super) const REMARK_BYTES: usize = 300;
/// The fewest words that a section is allowed.
const SHORT: usize = 60;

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

/// Flat, so that a reply that is cut off keeps its whole sentences.
#[derive(Deserialize, JsonSchema)]
pub struct Text {
    sentences: Vec<Said>,
}

#[derive(Deserialize, JsonSchema)]
struct Said {
    new_paragraph: bool,
    kind: SentenceKind,
    text: String,
    claims: Vec<String>,
}

/// A section to be written.
pub struct Brief {
    pub heading: String,
    pub(super) aim: String,
    pub(super) claims: Vec<ClaimId>,
    /// Without it, the section's share of the quotes sets its length.
    pub(super) words: Option<usize>,
}

fn standings(state: &State) -> impl Iterator<Item = Value> {
    state.searched().map(|(sub, _)| {
        json!({ "id": sub.id, "question": sub.topic.ask, "status": state.standing(sub, &state.policy) })
    })
}

pub(super) fn quotes<'a>(state: &State, claims: impl IntoIterator<Item = &'a Claim>) -> Vec<Value> {
    claims.into_iter().take(MAX_CLAIMS).map(|claim| quote(state, claim)).collect()
}

/// A quote, with how each of its figures stood the fact check.
fn quote(state: &State, claim: &Claim) -> Value {
    let mut shown = exhibits::claim(state, claim);
    let checks = state.fact_check.checks.iter().filter(|it| it.claims.contains(&claim.id));
    let figure = |it: &Verification| json!({ "figure": it.label, "verdict": it.verdict_label(), "origins": it.origins });
    shown["figures"] = checks.filter(|_| state.policy.figures.check).map(figure).collect();
    shown["stale"] = state.stale.contains_key(&claim.source).into();
    exhibits::lean(shown)
}

pub(super) fn synthesizer<Reply: JsonSchema>(state: &State, task: &'static str) -> Job {
    Job::new::<Reply>(state, task, "synthesizer", &state.policy.llm.model)
}

pub fn outline(state: &State) -> Job {
    let notes = state.searched().filter_map(|(sub, _)| state.notes_of(sub.id).next_back());
    Job::new::<Outline>(state, "outline", "lead", &state.policy.llm.model)
        .with("Words in the whole report", [state.policy.team.words])
        .with_some("Subquestions", standings(state))
        .with_some("Interview notes", notes.map(exhibits::note))
        .with_some("Quotes", quotes(state, exhibits::evidence(state)))
}

/// The lead's sections, or without them one for each subquestion that has direct evidence.
pub fn briefs(state: &State, gate: &Gate, outline: Option<Outline>) -> Vec<Brief> {
    let evidence = exhibits::evidence(state);
    let brief = |outlined: Outlined| {
        // A note may cite the same quote under another subquestion's id.
        let named = outlined.claims.iter().filter_map(|id| state.claim(id.trim().parse().ok()?));
        let named: Vec<_> = named.map(|claim| (&claim.source, claim.span)).collect();
        let claims: Vec<_> =
            evidence.iter().filter(|it| named.contains(&(&it.source, it.span))).collect();
        let sub = state.graph.get(claims.first()?.subquestion)?;
        Some(Brief {
            heading: gate.heading(&outlined.heading).unwrap_or_else(|| plain_heading(sub)),
            aim: clipped(&outlined.aim, REMARK_BYTES),
            claims: claims.iter().map(|claim| claim.id).collect(),
            words: None,
        })
    };
    let planned = outline.into_iter().flat_map(|outline| outline.sections);
    let planned: Vec<_> = planned.filter_map(brief).take(MAX_SECTIONS).collect();
    if !planned.is_empty() {
        return planned;
    }
    let plain = state.searched().map(|(sub, _)| {
        let own = evidence.iter().filter(|it| it.subquestion == sub.id && it.stance.is_direct());
        Brief {
            heading: plain_heading(sub),
            aim: sub.topic.ask.clone(),
            claims: own.map(|claim| claim.id).collect(),
            words: None,
        }
    });
    plain.filter(|brief| !brief.claims.is_empty()).take(MAX_SECTIONS).collect()
}

fn plain_heading(sub: &Subquestion) -> String {
    if sub.id == SubId::ROOT { "The evidence" } else { &sub.topic.text }.into()
}

pub fn answer(state: &State, briefs: &[Brief]) -> Job {
    let mut evidence = exhibits::evidence(state);
    evidence.retain(|claim| briefs.iter().any(|brief| brief.claims.contains(&claim.id)));
    synthesizer::<Text>(state, "answer")
        .with_some("Subquestions", standings(state))
        .with_some("Quotes", quotes(state, evidence))
}

/// One call for a section, or several if its quotes do not fit one: none is summarised.
pub fn section(state: &State, team: &Team, briefs: &[Brief], brief: &Brief) -> Vec<Job> {
    let (words, all) = match brief.words {
        Some(words) => (words, brief.claims.len()),
        None => (state.policy.team.words, briefs.iter().map(|it| it.claims.len()).sum()),
    };
    let others = briefs.iter().map(|it| &it.heading).filter(|it| **it != brief.heading);
    let job = synthesizer::<Text>(state, "write")
        .with("Section", [json!({ "heading": brief.heading, "aim": brief.aim })])
        .with_some("Other sections", others)
        .with_some("Subquestions", standings(state));
    let claims = brief.claims.iter().filter_map(|&id| state.claim(id));
    let shown = claims.map(|claim| ((), quote(state, claim)));
    let groups = job.groups(state, team.window(state, &job.model), CLAIMS_A_SECTION, shown);
    let finish = |group: Vec<((), Value)>| {
        let words = (words.saturating_mul(group.len()) / all.max(1)).max(SHORT);
        job.clone().with("Words allowed", [words]).with("Quotes", group.into_iter().map(|it| it.1))
    };
    groups.into_iter().map(finish).collect()
}

impl Text {
    /// Each sentence with the number of its paragraph.
    pub fn offers(self) -> impl Iterator<Item = (usize, Offer)> {
        let said = self.sentences.into_iter().filter(|it| !it.text.trim().is_empty());
        said.take(MAX_SENTENCES).scan(0, |paragraph, Said { new_paragraph, kind, text, claims }| {
            *paragraph += usize::from(new_paragraph);
            Some((
                *paragraph,
                Offer { kind, text: clipped(&text, MAX_SENTENCE_BYTES), cites: claims },
            ))
        })
    }
}
