//! Whether a finding supports or contradicts a claim, by the entailment model. When unsure, it is
//! nearby work.

use crate::question::TextTerms;
use crate::read::judge::Batch;
use crate::read::roles::{self, Role};
use crate::read::rules::contrast::{self, Contrast};
use crate::read::rules::glossary;
use crate::read::rules::polarity::{is_finding, is_vague};
use crate::read::sentence_score::{merit, quote};
use crate::read::view::{Candidate, Shortlist, View};
use crate::read::weights::{odds, signals};
use inquest_core::record::{Failure, Purpose, Quote, Signals, Stance, Verdict};
use inquest_inference::{Entailer, Entailment};

/// The entailment model reads this many sentences of a passage, and its conclusion.
const SENTENCES: usize = 2;
/// A passage is not read if the reranker puts it this far behind the best.
const FAR_BEHIND: f64 = 0.35;
/// A greater lead over the next passage adds nothing. With none, this score stands in for it.
const FAR_AHEAD: f64 = 0.6;
const NO_RIVAL: f64 = -5.0;
const LEAST_ENTAILMENT: f64 = 0.1;
/// Any source but the best match needs a sentence that says it this plainly on its own.
const PLAINLY: f64 = 0.5;
const RESTATES: f64 = 0.65;
const MOST_WORDS: f64 = 0.8;
/// How sure a null conclusion is.
const AGREED: f64 = 0.6;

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
    let pairs = Vec::from_iter(excerpts.iter().map(|it| (it.text.clone(), statement.into())));
    let has_studies = batch.passages.iter().chain(&batch.earlier).any(|it| {
        let sentences = roles::sentences(&it.document, it.reading.passage);
        sentences.iter().any(|it| it.role == Role::Result)
    });
    for (excerpt, reading) in excerpts.iter().zip(entailer.entail(&pairs)?) {
        let (view, verdict) = (excerpt.list.view, &mut verdicts[excerpt.list.at]);
        let best = excerpt.findings[0];
        let is_essay = best.role == Role::Statement && roles::is_scholarly(view.passage.text());
        let mut all = signals([
            ("entails", log_odds(reading.entails)),
            ("contradicts", log_odds(reading.contradicts)),
            // Beside studies, a narrative review is seldom what settles a claim.
            ("essay", f64::from(has_studies && is_essay)),
        ]);
        all.extend(fit(excerpt, lists, &verdict.signals));
        let (stance, sureness) = decide(&all, &batch.policy);
        let own = chance(stance, &reading);
        // Fitting the topic is not enough, unless the findings all but restate the statement.
        let restates = sureness >= RESTATES && signal(&all, "said") >= MOST_WORDS;
        let is_borne_out = |alone: f64| match signal(&all, "behind") > 0.0 {
            true => alone >= PLAINLY,
            false => alone.max(own) >= LEAST_ENTAILMENT || restates,
        };
        let said = saying(entailer, excerpt, statement, stance)?.filter(|it| is_borne_out(it.1));
        let (candidate, stance, sureness) = match said {
            Some((candidate, _)) => (candidate, stance, sureness),
            None => match null_conclusion(entailer, excerpt, statement)? {
                Some(candidate) => (candidate, Stance::Contradiction, sureness.max(AGREED)),
                None => (best, Stance::Nearby, sureness),
            },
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

fn chance(stance: Stance, reading: &Entailment) -> f64 {
    if stance == Stance::Support { reading.entails } else { reading.contradicts }
}

/// The sentence that takes this side best on its own, and the chance that it does. Of two that
/// do, the conclusion.
fn saying<'a>(
    entailer: &dyn Entailer,
    excerpt: &Excerpt<'a>,
    statement: &str,
    stance: Stance,
) -> Result<Option<(&'a Candidate<'a>, f64)>, Failure> {
    let may_say = |it: &&Candidate| match stance {
        Stance::Support => contrast::of(statement, it.text) != Some(Contrast::Denies),
        _ => stance.is_direct(),
    };
    let findings = Vec::from_iter(excerpt.findings.iter().copied().filter(may_say));
    let pairs = Vec::from_iter(findings.iter().map(|it| (it.text.into(), statement.into())));
    let chances = entailer.entail(&pairs)?.into_iter().map(|it| chance(stance, &it));
    let says = |it: &(&Candidate, f64)| it.1.sqrt() + merit(excerpt.list.view, it.0);
    Ok(findings.into_iter().zip(chances).max_by(|a, b| says(a).total_cmp(&says(b))))
}

/// A null result is seldom put in the claim's words, which costs it in the fitted model. It is
/// enough that a conclusion on the point denies, and that the entailment model reads it so.
fn null_conclusion<'a>(
    entailer: &dyn Entailer,
    excerpt: &Excerpt<'a>,
    statement: &str,
) -> Result<Option<&'a Candidate<'a>>, Failure> {
    let is_null = |it: &&Candidate| {
        it.role == Role::Conclusion
            && key_coverage(excerpt.list.view, it) >= 0.5
            && it.rerank.is_some_and(|score| score >= 1.5)
            && contrast::of(statement, it.text) == Some(Contrast::Denies)
    };
    let Some(null) = excerpt.findings.iter().copied().find(is_null) else { return Ok(None) };
    let readings = entailer.entail(&[(null.text.into(), statement.into())])?;
    Ok(readings.iter().any(|it| it.contradicts >= 0.75).then_some(null))
}

pub fn key_coverage(view: &View, candidate: &Candidate) -> f64 {
    let known = candidate.seen.with(&view.context);
    view.ask.share(|need| !need.is_key() || need.is_met(&known))
}

/// Signals of whether the findings are about the claim's own subject and outcome.
fn fit(excerpt: &Excerpt, lists: &[Shortlist], passage: &Signals) -> Signals {
    let view = excerpt.list.view;
    let sentence = excerpt.findings.iter().filter_map(|it| it.rerank).fold(-10.0, f64::max);
    let (rerank, behind) = (signal(passage, "rerank"), signal(passage, "behind"));
    let others = lists.iter().filter(|it| it.at != excerpt.list.at);
    let rival = others.filter_map(|it| it.view.rerank).fold(NO_RIVAL, f64::max) / 10.0;
    let is_opening = view.passage.purpose == Purpose::Opening;
    signals([
        ("sentence", sentence / 10.0),
        ("said", view.ask.coverage(&TextTerms::new(&excerpt.text))),
        ("coverage", signal(passage, "coverage")),
        ("rerank", rerank),
        ("behind", behind),
        ("ahead", if behind > 0.0 { 0.0 } else { (rerank - rival).clamp(0.0, FAR_AHEAD) }),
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
