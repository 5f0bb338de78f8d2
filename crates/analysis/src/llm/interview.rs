//! A delegate's turn: its expert answers from the quotes, and it decides what to ask next.

use super::exhibits::{self, clipped, lean, sanitized};
use super::prompt::{Job, tokens};
use super::writing::Text;
use super::{Team, delegate_model};
use inquest_core::record::*;
use inquest_core::state::{Branch, Search, State};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// From this share of the window on, older notes give way to their summaries.
const FULL: f64 = 0.85;
const DESCRIPTION_BYTES: usize = 80;
const MAX_SEARCHES: usize = 3;
const MAX_FETCHED: usize = 2;
const MAX_CLAIMS: usize = 24;
const MAX_TITLES: usize = 8;

#[derive(Deserialize, JsonSchema)]
pub struct Thought {
    next_question: String,
    searches: Vec<Wanted>,
    blocker: String,
    question_for_lead: String,
    fetch: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Wanted {
    query: String,
    why: String,
    opposing: bool,
}

/// What a delegate makes of a round.
pub struct Outlook {
    pub turn: Turn,
    pub searches: Vec<Proposal>,
    pub blocker: Option<String>,
    pub question: Option<String>,
}

pub fn open_question<'a>(sub: &'a Subquestion, branch: &'a Branch) -> &'a str {
    branch.turns.last().and_then(|turn| turn.asks.as_deref()).unwrap_or(&sub.topic.ask)
}

/// This round's first, since they were sought for the open question.
fn claims(state: &State, branch: &Branch) -> Vec<Value> {
    let mut claims = state.claims_of(branch);
    claims.sort_by_key(|claim| claim.round != state.round);
    claims.into_iter().take(MAX_CLAIMS).map(|claim| exhibits::claim(state, claim)).collect()
}

pub fn expert(state: &State, sub: &Subquestion, branch: &Branch) -> Job {
    Job::new::<Text>(state, "expert", "expert", delegate_model(state, &sub.topic))
        .with("Question", [open_question(sub, branch)])
        .with_some("Quotes", claims(state, branch))
}

/// `fresh` are this round's notes, and `fetched` those that the delegate asked to reread.
pub fn reflect(
    state: &State,
    team: &Team,
    (sub, branch): (&Subquestion, &Branch),
    fresh: &[Note],
    fetched: &[NoteId],
) -> (Job, Turn) {
    let is_own =
        |note: &&Note| note.subquestion == sub.id || sub.depends_on.contains(&note.subquestion);
    let notes: Vec<&Note> = state.notes.iter().chain(fresh).filter(is_own).collect();
    let model = delegate_model(state, &sub.topic);
    let window = team.window(state, model);
    let tally = state.tally(state.claims_of(branch));
    let standing = json!({
        "origins_in_support": tally.support,
        "origins_against": tally.contradiction,
        "origins_needed": State::origins_needed(sub, &state.policy),
        "turns_left": state.policy.team.turns.saturating_sub(branch.turns.len() + 1),
    });
    let base = Job::new::<Thought>(state, "reflect", "specialist", model)
        .by(sub.topic.member.as_ref())
        .with("Subquestion", [exhibits::subquestion(sub)])
        .with("Where it stands", [standing])
        .with("The lead says", &branch.ruling);
    let with_notes = |old: usize| {
        let (summed, whole): (Vec<_>, Vec<_>) =
            notes.iter().enumerate().partition(|(at, it)| *at < old && !fetched.contains(&it.id));
        let job = base.clone().with("Interview notes", whole.iter().map(|it| exhibits::note(it.1)));
        (job, Vec::from_iter(summed.into_iter().map(|it| *it.1)))
    };
    let share = |job: &Job| job.need(state, window) as f64 / window.max(1) as f64;
    let last = notes.len().saturating_sub(1);
    let (job, summed) =
        with_notes((0..last).find(|&old| share(&with_notes(old).0) <= FULL).unwrap_or(last));
    let summaries = summed.iter().map(|note| summary(note)).collect();
    let turn =
        Turn { asks: None, context: (share(&job).min(1.0) * 100.0).round() / 100.0, summaries };
    let others = branch.best.keys().filter(|source| !state.accepts(branch, source));
    let others = others.filter_map(|id| state.sources.get(id)).take(MAX_TITLES);
    let job = job
        .with_some("Registry of older notes", summed.into_iter().rev().map(entry))
        .with_some("Searches so far", searches(state, branch))
        .with_some("Quotes", claims(state, branch))
        .with_some("Titles judged irrelevant", others.map(|source| exhibits::title(&source.meta)));
    (job, turn)
}

fn summary(note: &Note) -> Summary {
    let size = tokens(&exhibits::note(note).to_string());
    Summary { id: note.id, description: clipped(&note.question, DESCRIPTION_BYTES), size }
}

/// A summary drops a note's words, and keeps the claims that it cites.
fn entry(note: &Note) -> Value {
    let Summary { id, description, size } = summary(note);
    let claims = BTreeSet::from_iter(note.answer.iter().flat_map(|sentence| &sentence.claims));
    json!({ "id": id, "description": description, "size": size, "claims": claims })
}

/// The latest first.
fn searches(state: &State, branch: &Branch) -> Vec<Value> {
    let shown = |search: &Search| {
        let claims = branch.claims.iter().filter(|&&at| state.claims[at].query == search.query.id);
        lean(json!({
            "query": search.query.proposal.label(),
            "results": search.outcome.as_ref().map(|outcome| outcome.hits.len()),
            "new_quotes": search.outcome.as_ref().map(|_| claims.count()),
            "failed": search.failure().is_some(),
            "skipped_as_a_repeat": search.query.repeats.is_some(),
        }))
    };
    let mut all: Vec<_> = state.searches_of(branch).map(shown).collect();
    all.reverse();
    all
}

impl Thought {
    /// The notes that it asks for, of those that were only summarised.
    pub fn fetches(&self, turn: &Turn) -> Vec<NoteId> {
        let ids = self.fetch.iter().filter_map(|id| id.trim().parse().ok());
        ids.filter(|id| turn.summaries.iter().any(|it| it.id == *id)).take(MAX_FETCHED).collect()
    }

    pub fn tame(self, state: &State, turn: Turn) -> Outlook {
        let search = |wanted: &Wanted| {
            let purpose = if wanted.opposing { Purpose::Opposing } else { Purpose::FollowUp };
            let why = sanitized(&wanted.why).unwrap_or("the delegate gave no reason".into());
            Some(Proposal::new(
                purpose,
                sanitized(&wanted.query)?,
                why,
                state.policy.search.results,
            ))
        };
        Outlook {
            turn: Turn { asks: sanitized(&self.next_question), ..turn },
            searches: self.searches.iter().filter_map(search).take(MAX_SEARCHES).collect(),
            blocker: sanitized(&self.blocker),
            question: sanitized(&self.question_for_lead),
        }
    }
}
