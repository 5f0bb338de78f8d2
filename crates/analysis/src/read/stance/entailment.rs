//! Whether a finding supports or contradicts a claim, by the entailment model. When unsure, it is
//! nearby work.

use super::opposite;
use crate::question::{Need, TextTerms};
use crate::read::judge::Batch;
use crate::read::roles::Role;
use crate::read::rules::contrast::{self, Contrast};
use crate::read::rules::glossary;
use crate::read::rules::polarity::{by_rule, denies, is_finding, is_vague};
use crate::read::sentence_score::{merit, quote};
use crate::read::view::{Candidate, Shortlist, View};
use crate::read::weights::{odds, signals};
use inquest_core::record::{Failure, Purpose, Quote, Signals, Stance, Verdict};
use inquest_inference::{Entailer, Entailment};

/// The entailment model reads this many sentences of a passage, and its conclusion.
const SENTENCES: usize = 2;
/// A passage is not read if the reranker puts it this far behind the best.
const FAR_BEHIND: f64 = 0.35;
const LEAST_ENTAILMENT: f64 = 0.1;
const RESTATES: f64 = 0.65;

/// A passage's findings, as the model gets them.
struct Excerpt<'a> {
    list: &'a Shortlist<'a>,
    findings: Vec<&'a Candidate<'a>>,
    text: String,
}

pub fn read(
    entailer: &dyn Entailer,
    statement: &str,
    batch: &Batch,
    lists: &[Shortlist],
    verdicts: &mut [Verdict],
) -> Result<(), Failure> {
    let is_close = |it: &&Shortlist| signal(&verdicts[it.at].signals, "behind") < FAR_BEHIND;
    let excerpts =
        Vec::from_iter(lists.iter().filter(is_close).filter_map(|it| excerpt(it, statement)));
    let against = |claim: &str, it: &Excerpt| (it.text.clone(), claim.to_string());
    let readings =
        entailer.entail(&Vec::from_iter(excerpts.iter().map(|it| against(statement, it))))?;
    let doubts = |it: &Entailment| it.contradicts > it.entails;
    let reversed = opposite::of(statement);
    let doubted = excerpts.iter().zip(&readings).filter(|it| doubts(it.1));
    let mut second =
        entailer.entail(&Vec::from_iter(doubted.map(|it| against(&reversed, it.0))))?.into_iter();
    for (excerpt, reading) in excerpts.iter().zip(readings) {
        let (view, verdict) = (excerpt.list.view, &mut verdicts[excerpt.list.at]);
        let of_opposite = doubts(&reading).then(|| second.next()).flatten();
        let mut all = signals([
            ("entails", log_odds(reading.entails)),
            ("contradicts", log_odds(reading.contradicts)),
            ("doubts", f64::from(doubts(&reading))),
            ("opposite_entails", of_opposite.map_or(0.0, |it| log_odds(it.entails))),
            ("opposite_contradicts", of_opposite.map_or(0.0, |it| log_odds(it.contradicts))),
        ]);
        all.extend(fit(excerpt, statement, lists, &verdict.signals));
        let (stance, sureness) = decide(&all, &batch.policy);
        let (candidate, stance) =
            match saying(entailer, excerpt, statement, stance, (reading, sureness))? {
                Some(candidate) => (candidate, stance),
                None => (excerpt.findings[0], Stance::Nearby),
            };
        let quote = quote(view, candidate, stance, sureness.sqrt() * merit(view, candidate));
        verdict.quotes = vec![Quote { passed_over: !stance.is_direct(), signals: all, ..quote }];
    }
    Ok(())
}

fn excerpt<'a>(list: &'a Shortlist<'a>, statement: &str) -> Option<Excerpt<'a>> {
    let may_settle = |it: &&Candidate| is_finding(it) && !is_vague(statement, it.text);
    let mut findings = Vec::from_iter(list.candidates.iter().filter(may_settle));
    let conclusion = findings.iter().position(|it| it.role == Role::Conclusion);
    let late = conclusion.filter(|at| *at >= SENTENCES).map(|at| findings[at]);
    findings.truncate(SENTENCES);
    findings.extend(late);
    // Read together, the sentences explain one another's pronouns.
    let mut in_order = findings.clone();
    in_order.sort_by_key(|it| it.span);
    let text = Vec::from_iter(in_order.iter().map(|it| it.text)).join(" ");
    let text = glossary::in_words_of(statement, text, &list.view.passage.document.text);
    (!findings.is_empty()).then(|| Excerpt { list, findings, text: list.view.pair("", &text).1 })
}

/// The sentence that takes this side best on its own; of two that do, the conclusion.
fn saying<'a>(
    entailer: &dyn Entailer,
    excerpt: &Excerpt<'a>,
    statement: &str,
    stance: Stance,
    (together, sureness): (Entailment, f64),
) -> Result<Option<&'a Candidate<'a>>, Failure> {
    let own = |it: &Entailment| if stance == Stance::Support { it.entails } else { it.contradicts };
    let is_null = |it: &Candidate| contrast::of(statement, it.text) == Some(Contrast::Denies);
    let may_say = |it: &&Candidate| match stance {
        Stance::Support => !is_null(it),
        _ => stance.is_direct(),
    };
    let findings = Vec::from_iter(excerpt.findings.iter().copied().filter(may_say));
    let pairs = Vec::from_iter(findings.iter().map(|it| (it.text.into(), statement.into())));
    let says = |it: &(&Candidate, Entailment)| own(&it.1).sqrt() + merit(excerpt.list.view, it.0);
    let read = findings.into_iter().zip(entailer.entail(&pairs)?);
    // Fitting the topic is not enough, unless the passage all but restates the statement.
    let is_borne_out = |it: &(&Candidate, Entailment)| {
        own(&it.1).max(own(&together)) >= LEAST_ENTAILMENT || sureness >= RESTATES
    };
    Ok(read.max_by(|a, b| says(a).total_cmp(&says(b))).filter(is_borne_out).map(|it| it.0))
}

pub fn key_coverage(view: &View, candidate: &Candidate) -> f64 {
    let known = candidate.seen.with(&view.context);
    view.ask.share(|need| !need.is_key() || need.is_met(&known))
}

/// Signals of whether the findings are about the claim's own subject and outcome.
fn fit(excerpt: &Excerpt, statement: &str, lists: &[Shortlist], passage: &Signals) -> Signals {
    let view = excerpt.list.view;
    let most = |of: &dyn Fn(&Candidate) -> f64| {
        excerpt.findings.iter().map(|it| of(it)).fold(-1.0, f64::max)
    };
    let seen = TextTerms::new(&excerpt.text);
    let keys = || view.ask.needs.iter().filter(|it| it.is_key());
    let ruled =
        |stance| most(&|it| key_coverage(view, it) * f64::from(by_rule(statement, it) == stance));
    let has = |need: Option<&Need>| f64::from(need.is_some_and(|it| it.is_met(&seen)));
    let others = lists.iter().filter(|it| it.at != excerpt.list.at);
    let rival = others.filter_map(|it| it.view.rerank).fold(-5.0, f64::max) / 10.0;
    let is_opening = view.passage.purpose == Purpose::Opening;
    signals([
        ("sentence", most(&|it| it.rerank.unwrap_or(0.0) / 10.0)),
        ("keys", most(&|it| key_coverage(view, it))),
        ("said", view.ask.coverage(&seen)),
        ("subject", has(keys().next())),
        ("outcome", has(keys().next_back())),
        ("name_missing", f64::from(keys().any(|it| it.in_name && !it.is_met(&view.seen)))),
        (
            "null",
            most(&|it| {
                key_coverage(view, it)
                    * f64::from(contrast::of(statement, it.text) == Some(Contrast::Denies))
            }),
        ),
        ("denial", f64::from(denies(statement))),
        ("rule_support", ruled(Stance::Support)),
        ("rule_contradiction", ruled(Stance::Contradiction)),
        ("essay", f64::from(excerpt.findings[0].role == Role::Statement)),
        ("ahead", (signal(passage, "rerank") - rival).clamp(0.0, 0.6)),
        ("rerank", signal(passage, "rerank")),
        ("coverage", signal(passage, "coverage")),
        ("title_coverage", signal(passage, "title_coverage")),
        ("behind", signal(passage, "behind")),
        ("first", f64::from(is_opening) / view.passage.reading.rank as f64),
    ])
}

fn signal(all: &Signals, name: &str) -> f64 {
    all.get(name).copied().unwrap_or(0.0)
}

/// Scaled to about -1 to 1, like the other signals.
fn log_odds(probability: f64) -> f64 {
    ((probability + 1e-3) / (1.0 - probability + 1e-3)).ln() / 7.0
}

/// A specific claim is mostly settled by the one source that fits it best, so its models also
/// weigh a source's rank.
fn decide(signals: &Signals, policy: &inquest_core::policy::Policy) -> (Stance, f64) {
    let settings = &policy.judge;
    let models = ["claim_support", "claim_contradiction"];
    let [support, contradiction] = models.map(|model| odds("local", model, signals).exp());
    let [support, contradiction] =
        [support, contradiction].map(|it| it / (1.0 + support + contradiction));

    match () {
        () if contradiction >= settings.contradiction && contradiction > support => {
            (Stance::Contradiction, contradiction)
        }
        () if support >= settings.support && support > contradiction => (Stance::Support, support),
        () => (Stance::Nearby, support.max(contradiction)),
    }
}
