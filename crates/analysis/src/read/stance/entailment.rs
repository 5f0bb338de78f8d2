//! Whether a finding supports or contradicts a claim, by the entailment model. When unsure, it is
//! nearby work.

use crate::read::judge::Batch;
use crate::read::rules::polarity::{by_rule, is_finding, is_vague};
use crate::read::rules::roles::Role;
use crate::read::sentence_score::{merit, quote};
use crate::read::view::{Candidate, Shortlist, View};
use crate::read::weights::{odds, signals};
use inquest_core::record::{Failure, Purpose, Quote, Signals, Stance, Verdict};
use inquest_inference::{Entailer, Entailment};

/// The entailment model reads this many sentences of a passage, and its conclusion.
const SENTENCES: usize = 2;
/// How sure a reading is when the rules and the model agree on it.
const AGREED: f64 = 0.6;
const LEAST_ENTAILMENT: f64 = 0.1;
const RESTATES: f64 = 0.65;

/// A sentence, and what the entailment model makes of it alone.
type Read<'a> = (&'a Candidate<'a>, Entailment);

pub fn read(
    entailer: &dyn Entailer,
    statement: &str,
    batch: &Batch,
    lists: &[Shortlist],
    verdicts: &mut [Verdict],
) -> Result<(), Failure> {
    let chosen: Vec<Vec<&Candidate>> =
        lists.iter().map(|it| worth_reading(it, statement)).collect();
    let mut pairs = Vec::new();
    for (list, sentences) in lists.iter().zip(&chosen) {
        // Read together, the sentences explain one another's pronouns and abbreviations.
        let mut in_order = sentences.clone();
        in_order.sort_by_key(|it| it.span);
        let together = in_order.iter().map(|it| it.text).collect::<Vec<_>>().join(" ");
        let premises = [list.view.pair("", &together).1]
            .into_iter()
            .chain(sentences.iter().map(|it| it.text.into()));
        pairs.extend(premises.map(|premise| (premise, statement.to_string())));
    }
    let mut readings = entailer.entail(&pairs)?.into_iter();
    for (list, sentences) in lists.iter().zip(&chosen) {
        let Some(together) = readings.next() else { break };
        let verdict = &mut verdicts[list.at];
        let read: Vec<Read> = sentences.iter().copied().zip(&mut readings).collect();
        let signals = measure(list.view, &read, statement, together, &verdict.signals);
        let (mut stance, mut sureness) = decide(&signals, &batch.policy);
        if !(stance == Stance::Support && sureness > AGREED)
            && read.iter().any(|it| is_null_conclusion(list.view, statement, it))
        {
            (stance, sureness) = (Stance::Contradiction, sureness.max(AGREED));
        }
        // Quote the sentence that says it best on its own; of two that do, the conclusion.
        let own = |alone: &Entailment| {
            if stance == Stance::Contradiction { alone.contradicts } else { alone.entails }
        };
        let says = |(candidate, alone): &&Read| own(alone).sqrt() + merit(list.view, candidate);
        if let Some((candidate, alone)) = read.iter().max_by(|a, b| says(a).total_cmp(&says(b))) {
            // Fitting the topic is not enough, unless the passage all but restates the statement.
            let is_borne_out =
                own(alone).max(own(&together)) >= LEAST_ENTAILMENT || sureness >= RESTATES;
            let stance = if is_borne_out { stance } else { Stance::Nearby };
            let quote =
                quote(list.view, candidate, stance, sureness.sqrt() * merit(list.view, candidate));
            verdict.quotes = vec![Quote { passed_over: !stance.is_direct(), signals, ..quote }];
        }
    }
    Ok(())
}

fn worth_reading<'a>(list: &'a Shortlist, statement: &str) -> Vec<&'a Candidate<'a>> {
    let may_settle = |it: &&Candidate| is_finding(it) && !is_vague(statement, it.text);
    let findings: Vec<_> = list.candidates.iter().filter(may_settle).collect();
    let conclusion = findings.iter().position(|it| it.role == Role::Conclusion);
    findings
        .into_iter()
        .enumerate()
        .filter(|(at, _)| *at < SENTENCES || Some(*at) == conclusion)
        .map(|it| it.1)
        .collect()
}

pub fn key_coverage(view: &View, candidate: &Candidate) -> f64 {
    let known = candidate.seen.with(&view.context);
    view.ask.share(|need| !need.is_key() || need.is_met(&known))
}

/// The passage's signals: for most, those of its strongest sentence.
fn measure(
    view: &View,
    read: &[Read],
    statement: &str,
    together: Entailment,
    passage: &Signals,
) -> Signals {
    let most = |of: &dyn Fn(&Read) -> f64| read.iter().map(of).fold(-1.0, f64::max);
    let ruled = |stance| {
        most(&|(it, _)| key_coverage(view, it) * f64::from(by_rule(statement, it) == stance))
    };
    let of_passage = |name: &str| passage.get(name).copied().unwrap_or(0.0);
    signals([
        ("entails", most(&|(_, alone)| log_odds(alone.entails))),
        ("contradicts", most(&|(_, alone)| log_odds(alone.contradicts))),
        ("all_entail", log_odds(together.entails)),
        ("all_contradict", log_odds(together.contradicts)),
        ("sentence", most(&|(it, _)| it.rerank.unwrap_or(0.0) / 10.0)),
        ("keys", most(&|(it, _)| key_coverage(view, it))),
        ("rule_support", ruled(Stance::Support)),
        ("rule_contradiction", ruled(Stance::Contradiction)),
        ("rerank", of_passage("rerank")),
        ("coverage", of_passage("coverage")),
        ("behind", of_passage("behind")),
        (
            "first",
            f64::from(view.passage.purpose == Purpose::Opening) / view.passage.reading.rank as f64,
        ),
    ])
}

/// A null result is seldom put in the question's words, which costs it in the fitted model.
/// It is enough that the word rules and the entailment model each read a conclusion so.
fn is_null_conclusion(view: &View, statement: &str, (candidate, alone): &Read) -> bool {
    let is_on_point =
        key_coverage(view, candidate) >= 0.5 && candidate.rerank.is_some_and(|score| score >= 1.5);
    let both_deny =
        alone.contradicts >= 0.75 && by_rule(statement, candidate) == Stance::Contradiction;
    candidate.role == Role::Conclusion && is_on_point && both_deny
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
