//! A model's verdict on a passage, and the task of reading alone, by which it screens a review.

use super::exhibits::{self, clipped};
use super::prompt::Job;
use super::{Team, delegate_model};
use crate::read::roles;
use crate::{FOR_FIGURE, Passage, citation_check};
use inquest_core::policy::Policy;
use inquest_core::record::*;
use inquest_core::state::State;
use schemars::JsonSchema;
use serde::Deserialize;

/// Below this share of `judge.threshold`, a passage is not worth a model's time.
const FLOOR: f64 = 0.2;
const PASSAGES_A_CALL: usize = 6;
const QUOTES_A_PASSAGE: usize = 4;
const REASON_BYTES: usize = 200;
const REJECTED_BYTES: usize = 1000;

#[derive(Deserialize, JsonSchema)]
pub struct Verdicts {
    verdicts: Vec<Said>,
}

#[derive(Deserialize, JsonSchema)]
struct Said {
    id: String,
    relevant: bool,
    reason: String,
    quotes: Vec<Offered>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Offered {
    pub(super) text: String,
    pub(super) stance: Stance,
}

/// A passage with the verdict that stands so far.
pub struct JudgedPassage {
    pub work: WorkId,
    pub subquestion: SubId,
    pub assigned: Reading,
    pub passage: Passage,
    pub verdict: Verdict,
    /// Quotes that the model offered and the source does not hold.
    pub invented: Vec<String>,
}

type Shortlist<'a> = Vec<(usize, &'a JudgedPassage)>;

/// Which passages a model reads, and what is quoted from those that it accepts.
#[derive(Clone, Copy)]
pub struct Strategy {
    pub(crate) shortlist: fn(&Policy, &mut Shortlist),
    pub(crate) quotes: fn(&[Offered], &Topic, local: &Verdict, &mut JudgedPassage) -> Vec<Quote>,
}

/// The model reads the best passages, and chooses the quotes.
pub const FOR_EVIDENCE: Strategy = Strategy { shortlist, quotes };

fn shortlist(policy: &Policy, pending: &mut Shortlist) {
    pending.retain(|(_, it)| it.verdict.score >= policy.judge.threshold * FLOOR);
    pending.sort_by(|a, b| b.1.verdict.score.total_cmp(&a.1.verdict.score));
    pending.truncate(policy.llm.passages);
}

/// The calls for a subquestion, each with the indices of the passages that it reads.
pub fn jobs(
    state: &State,
    team: &Team,
    strategy: Strategy,
    sub: &Subquestion,
    pending: &[JudgedPassage],
) -> Vec<(Job, Vec<usize>)> {
    let policy = &state.policy;
    let own = pending.iter().enumerate().filter(|(_, it)| it.subquestion == sub.id);
    let mut best: Vec<_> = own.filter(|(_, it)| it.passage.purpose != Purpose::Known).collect();
    (strategy.shortlist)(policy, &mut best);
    let model = delegate_model(state, &sub.topic);
    let job = Job::new::<Verdicts>(state, "read", "specialist", model)
        .by(sub.topic.member.as_ref())
        .with("Subquestion", [exhibits::subquestion(sub)])
        .with("A relevant record must be", &policy.review.include)
        .with("A record is ruled out by", &policy.review.exclude);
    let shown = best.into_iter().map(|(at, JudgedPassage { passage, .. })| {
        let mut shown = exhibits::passage(&passage.document, passage.reading.passage);
        shown["id"] = label(at).into();
        (at, shown)
    });
    let groups = job.groups(state, team.window(state, model), PASSAGES_A_CALL, shown);
    let finish = |group: Vec<(usize, _)>| {
        let (places, shown): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        (job.clone().with("Passages", shown), places)
    };
    groups.into_iter().map(finish).collect()
}

fn label(at: usize) -> String {
    format!("p{}", at + 1)
}

impl Verdicts {
    /// A passage that the model passes over keeps the local verdict.
    pub fn apply(
        &self,
        state: &State,
        strategy: Strategy,
        model: &str,
        places: &[usize],
        pending: &mut [JudgedPassage],
    ) {
        for &at in places {
            let said =
                self.verdicts.iter().find(|it| it.id.trim().eq_ignore_ascii_case(&label(at)));
            let Some((said, judged)) = said.zip(pending.get_mut(at)) else { continue };
            let Some(sub) = state.graph.get(judged.subquestion) else { continue };
            let offers = said.relevant.then_some(&said.quotes[..]);
            judged.overrule(strategy, &sub.topic, model, &said.reason, offers);
        }
    }
}

impl JudgedPassage {
    /// Puts a model's verdict in place of the local one. With no `offers`, it is irrelevant.
    pub(super) fn overrule(
        &mut self,
        strategy: Strategy,
        topic: &Topic,
        model: &str,
        reason: &str,
        offers: Option<&[Offered]>,
    ) {
        // A brief's tables need more than the one part that the model was asked about.
        let fills_cell = |it: &Quote| it.signals.contains_key(FOR_FIGURE);
        if offers.is_none() && topic.market.is_some() && self.verdict.quotes.iter().any(fills_cell)
        {
            return;
        }
        let local = std::mem::take(&mut self.verdict);
        let quotes = offers.map(|it| (strategy.quotes)(it, topic, &local, self));
        self.verdict = Verdict {
            relevant: offers.is_some(),
            // The local score still orders each side of the line.
            score: (f64::from(offers.is_some()) + local.score) / 2.0,
            reason: clipped(reason, REASON_BYTES),
            judge: model.into(),
            quotes: quotes.unwrap_or_default(),
            ..local
        };
    }
}

fn quotes(
    offers: &[Offered],
    topic: &Topic,
    local: &Verdict,
    judged: &mut JudgedPassage,
) -> Vec<Quote> {
    let (document, passage) = (&judged.passage.document, judged.passage.reading.passage);
    let sentences = roles::sentences(document, passage);
    let mut quotes: Vec<Quote> = Vec::new();
    for offered in offers.iter().take(QUOTES_A_PASSAGE) {
        let Some(mut span) = citation_check::locate(&document.text, passage, &offered.text) else {
            judged.invented.push(clipped(&offered.text, REJECTED_BYTES));
            continue;
        };
        let first =
            sentences.iter().find(|it| it.span.end > span.start && it.span.start < span.end);
        // Without a section's label before it.
        span.start = first.map_or(span.start, |it| it.span.start.max(span.start));
        let finds_nothing = first.is_some_and(|it| {
            matches!(it.role, roles::Role::Aim | roles::Role::Question | roles::Role::Background)
        });
        let stance = match offered.stance {
            _ if finds_nothing => Stance::Nearby,
            // Only a statement can be contradicted.
            Stance::Contradiction if topic.form != Form::Statement => Stance::Support,
            stance => stance,
        };
        let known = local.quotes.iter().find(|it| it.span == span);
        let score = (1.0 + local.score) / 2.0 - 0.1 * quotes.len() as f64;
        if quotes.iter().all(|it| it.span != span) {
            let value = known.and_then(|it| it.value.clone());
            quotes.push(Quote { value, ..Quote::new(span, stance, score) });
        }
    }
    // A model that cannot copy should not cost the run its evidence.
    let is_kept = |it: &&Quote| {
        quotes.is_empty()
            || it.signals.contains_key(FOR_FIGURE) && quotes.iter().all(|own| own.span != it.span)
    };
    let kept = Vec::from_iter(local.quotes.iter().filter(is_kept).cloned());
    [quotes, kept].concat()
}
