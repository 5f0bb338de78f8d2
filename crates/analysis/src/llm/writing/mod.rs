//! Writing a report: its shape, the prompts, the replies, and where what passed goes.

mod arrange;
mod outline;
mod recorded;
mod reply;
mod rivals;
mod statements;

pub use arrange::arrange;
pub use outline::{Brief, Outline, Shape, briefs, outline, shape};
pub(super) use recorded::{quotes, with_recorded};
pub use reply::{Slot, Text, Unit};
pub use statements::check;

use super::Team;
use super::prompt::{self, Job};
use inquest_core::record::*;
use inquest_core::state::State;
use schemars::JsonSchema;
use serde_json::{Value, json};

pub(super) const MAX_SENTENCE_BYTES: usize = 1200;
pub(super) const REMARK_BYTES: usize = 300;
const CLAIMS_A_SECTION: usize = 100;
/// The fewest words that a section is allowed.
const SHORT: usize = 60;
/// What a word of the report takes of a reply, with its share of the JSON.
const TOKENS_A_WORD: usize = 3;
const OPENING_AIM: &str = "Answer the request directly, in three to five sentences.";

/// A call, and the sections that it writes. The answer is in no section.
pub struct Assignment {
    pub job: Job,
    pub sections: Vec<Option<usize>>,
}

pub(super) fn synthesizer<Reply: JsonSchema>(state: &State, task: &'static str) -> Job {
    Job::new::<Reply>(state, task, "synthesizer", &state.policy.llm.model)
}

/// How prompts and replies name a section.
fn section_id(section: Option<usize>) -> String {
    section.map_or("answer".into(), |at| format!("s{}", at + 1))
}

/// One call for the whole report if that fits, prompt and reply. Otherwise the answer and each
/// section have their own, and no quote is summarised.
pub fn assignments(state: &State, team: &Team, briefs: &[Brief]) -> Vec<Assignment> {
    if briefs.is_empty() {
        return vec![answer(state, briefs)];
    }
    let window = team.window(state, &state.policy.llm.model);
    whole(state, briefs, window).map(|it| vec![it]).unwrap_or_else(|| {
        let sections = (0..briefs.len()).flat_map(|at| section(state, briefs, at, window));
        [answer(state, briefs)].into_iter().chain(sections).collect()
    })
}

fn whole(state: &State, briefs: &[Brief], window: usize) -> Option<Assignment> {
    let own = briefs.iter().flat_map(|it| &it.claims).copied();
    let claims = recorded::with_grounds(state, own);
    let shown = |at: usize| shown(briefs, at, &briefs[at].claims, words(state, briefs, at));
    let opening = json!({ "id": section_id(None), "aim": OPENING_AIM });
    let job = synthesizer::<Text>(state, "write")
        .with("Sections", [opening].into_iter().chain((0..briefs.len()).map(shown)))
        .with("Tables to fill", briefs.iter().flat_map(|it| &it.forms));
    let job = with_recorded(job, state, &claims).with("Quotes", quotes(state, claims));
    let call = job.fit(state, usize::MAX)?;
    let words: usize = (0..briefs.len()).map(|at| words(state, briefs, at)).sum();
    let reply = job.fit(state, window)?.max_tokens;
    let fits = prompt::size(&call) + reply <= window && words * TOKENS_A_WORD <= reply;
    let sections = (0..briefs.len()).map(Some).chain([None]).collect();
    fits.then_some(Assignment { job, sections })
}

fn answer(state: &State, briefs: &[Brief]) -> Assignment {
    let is_due = |id: &ClaimId| briefs.is_empty() || briefs.iter().any(|it| it.claims.contains(id));
    let own = super::exhibits::evidence(state).into_iter().map(|it| it.id).filter(is_due);
    let claims = recorded::with_grounds(state, own);
    let job = synthesizer::<Text>(state, "answer")
        .with_some("Sections that follow", briefs.iter().map(|it| &it.heading));
    let job = with_recorded(job, state, &claims).with_some("Quotes", quotes(state, claims));
    Assignment { job, sections: vec![None] }
}

fn section(state: &State, briefs: &[Brief], at: usize, window: usize) -> Vec<Assignment> {
    let (brief, words) = (&briefs[at], words(state, briefs, at));
    let others = briefs.iter().map(|it| &it.heading).filter(|it| **it != brief.heading);
    let start = |claims: &[ClaimId], words: usize| {
        synthesizer::<Text>(state, "write")
            .with("Sections", [shown(briefs, at, claims, words)])
            .with_some("Tables to fill", &brief.forms)
            .with_some("Other sections", others.clone())
    };
    let claims = brief.claims.iter().filter_map(|&id| state.claim(id));
    let sized = claims.map(|claim| (claim, recorded::quote(state, claim)));
    let finish = |group: Vec<(&Claim, Value)>| {
        let (claims, quotes): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        let words = (words.saturating_mul(claims.len()) / brief.claims.len()).max(SHORT);
        let job = start(&Vec::from_iter(claims.iter().map(|it| it.id)), words);
        let job = with_recorded(job, state, &claims).with("Quotes", quotes);
        Assignment { job, sections: vec![Some(at)] }
    };
    let groups = start(&brief.claims, words).groups(state, window, CLAIMS_A_SECTION, sized);
    groups.into_iter().map(finish).collect()
}

fn words(state: &State, briefs: &[Brief], at: usize) -> usize {
    let all: usize = briefs.iter().map(|it| it.claims.len()).sum();
    let share = state.policy.team.words.saturating_mul(briefs[at].claims.len()) / all.max(1);
    briefs[at].words.unwrap_or(share).max(SHORT)
}

fn shown(briefs: &[Brief], at: usize, claims: &[ClaimId], words: usize) -> Value {
    let Brief { heading, aim, .. } = &briefs[at];
    json!({ "id": section_id(Some(at)), "heading": heading, "aim": aim, "words": words, "claims": claims })
}
