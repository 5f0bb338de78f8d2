//! Whether a finding supports or contradicts a statement. When unsure, it is nearby work.

use super::quotes::{Candidate, Shortlist, merit, quote};
use super::weights::{odds, signals};
use super::{Reader, View};
use crate::evidence::lexicon::LEXICON;
use crate::evidence::roles::Role;
use crate::evidence::{regex, words};
use crate::mind::local::{Entailment, Models};
use crate::mind::{Batch, lexical};
use crate::record::{Failure, Quote, Signals, Stance, Verdict};

/// The entailment model reads this many sentences of a passage, and its conclusion.
const SENTENCES: usize = 2;
/// By word rules alone, a sentence with its title must hold this much of the statement.
const RULE_COVERAGE: f64 = 0.85;

/// Adds quotes to the verdicts, and returns notices.
pub fn read(
    reader: &Reader,
    batch: &Batch,
    mut lists: Vec<Shortlist>,
    verdicts: &mut [Verdict],
) -> Result<Vec<String>, Failure> {
    lists.retain(|list| !list.candidates.is_empty());
    lists.sort_by(|a, b| verdicts[b.at].score.total_cmp(&verdicts[a.at].score));
    let mut notices = Vec::new();
    let models = reader.models.as_ref().filter(|_| !lists.is_empty()).filter(|models| {
        let unavailable = |failure: &Failure| format!("Stance was not checked: the entailment model could not be loaded ({failure}). Word rules sorted the quotes instead.");
        models.entailment().inspect_err(|failure| notices.push(unavailable(failure))).is_ok()
    });
    let statement = lexical::statement(&batch.topic.ask);
    let checked = lists.len().min(batch.policy.judge.stance_sources);
    if let Some(models) = models {
        by_model(models, &statement, batch, &lists[..checked], verdicts)?;
    }
    for list in &lists {
        let (view, verdict) = (list.view, &mut verdicts[list.at]);
        if verdict.quotes.iter().all(|quote| quote.passed_over) {
            let is_close = |it: &&Candidate| {
                models.is_none() && key_coverage(view, it) >= RULE_COVERAGE && it.coverage >= 0.5
            };
            let direct = list
                .candidates
                .iter()
                .filter(is_close)
                .map(|it| (it, by_rule(&statement, it)))
                .find(|it| it.1.is_direct());
            let (candidate, stance) = direct.unwrap_or((&list.candidates[0], Stance::Nearby));
            verdict
                .quotes
                .insert(0, quote(view, candidate, stance, merit(view, candidate) * verdict.score));
        }
    }
    Ok(notices)
}

fn by_model(
    models: &Models,
    statement: &str,
    batch: &Batch,
    lists: &[Shortlist],
    verdicts: &mut [Verdict],
) -> Result<(), Failure> {
    let chosen: Vec<Vec<&Candidate>> = lists.iter().map(worth_reading).collect();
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
    let mut readings = models.entail(&pairs)?.into_iter();
    for (list, sentences) in lists.iter().zip(&chosen) {
        let Some(together) = readings.next() else { break };
        let verdict = &mut verdicts[list.at];
        let weigh = |(candidate, alone): (&&Candidate, Entailment)| {
            let all = measure(list.view, candidate, statement, alone, together, &verdict.signals);
            let (stance, sureness) = decide(&all, &batch.policy.judge);
            // Of two sentences that agree, the conclusion is the one to quote.
            let score = sureness * if candidate.role == Role::Conclusion { 1.0 } else { 0.8 };
            Quote { passed_over: true, signals: all, ..quote(list.view, candidate, stance, score) }
        };
        let mut quotes: Vec<Quote> = sentences.iter().zip(&mut readings).map(weigh).collect();
        quotes.sort_by(|a, b| {
            b.stance.is_direct().cmp(&a.stance.is_direct()).then(b.score.total_cmp(&a.score))
        });
        if let Some(best) = quotes.first_mut() {
            best.passed_over = !best.stance.is_direct();
        }
        verdict.quotes = quotes;
    }
    Ok(())
}

fn worth_reading<'a>(list: &'a Shortlist) -> Vec<&'a Candidate<'a>> {
    let conclusion = list.candidates.iter().position(|it| it.role == Role::Conclusion);
    let asserting = list.candidates.iter().enumerate().filter(|(_, it)| it.role.asserts());
    asserting.filter(|(at, _)| *at < SENTENCES || Some(*at) == conclusion).map(|it| it.1).collect()
}

fn key_coverage(view: &View, candidate: &Candidate) -> f64 {
    let known = candidate.seen.with(&view.context);
    view.ask.share(|need| !need.is_key() || need.is_met(&known))
}

fn measure(
    view: &View,
    candidate: &Candidate,
    statement: &str,
    alone: Entailment,
    together: Entailment,
    passage: &Signals,
) -> Signals {
    let log_odds = |p: f64| ((p + 1e-3) / (1.0 - p + 1e-3)).ln() / 7.0;
    let rule = by_rule(statement, candidate);
    let keys = key_coverage(view, candidate);
    let mut all = signals([
        ("entails", log_odds(alone.entails)),
        ("contradicts", log_odds(alone.contradicts)),
        ("all_entail", log_odds(together.entails)),
        ("all_contradict", log_odds(together.contradicts)),
        ("sentence", candidate.rerank.unwrap_or(0.0) / 10.0),
        ("sentence_coverage", candidate.coverage),
        ("keys", keys),
        ("conclusion", f64::from(candidate.role == Role::Conclusion)),
        ("no_study", f64::from(candidate.role == Role::Statement)),
        ("rule_support", keys * f64::from(rule == Stance::Support)),
        ("rule_contradiction", keys * f64::from(rule == Stance::Contradiction)),
    ]);
    all.extend(passage.clone());
    all
}

fn decide(signals: &Signals, settings: &crate::policy::Judge) -> (Stance, f64) {
    let [support, contradiction] =
        ["support", "contradiction"].map(|model| odds("local", model, signals).exp());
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

/// Which way a text says that things go, and whether it denies it.
struct Polarity {
    up: bool,
    down: bool,
    better: bool,
    denies: bool,
}

impl Polarity {
    fn of(text: &str) -> Self {
        let terms = words::term_set(text);
        let denial = regex!(
            r"(?i)\b(no|not|neither|never|cannot|absence of|lack of|failed to|fails to|unrelated|unchanged|unaffected|ineffective|non-?significant|little or no)\b|n['’]t\b"
        );
        Self {
            up: !terms.is_disjoint(&LEXICON.up),
            down: !terms.is_disjoint(&LEXICON.down),
            better: !terms.is_disjoint(&LEXICON.better),
            denies: denial.is_match(&text.replace("not only", "")),
        }
    }
}

fn by_rule(statement: &str, candidate: &Candidate) -> Stance {
    let (said, found) = (Polarity::of(statement), Polarity::of(candidate.text));
    let has_direction = said.up || said.down || said.better;
    let agrees = said.up && found.up
        || said.down && found.down
        || said.better && (found.better || found.up || found.down);
    let opposes = !agrees && (said.up && found.down || said.down && found.up);
    match () {
        () if !candidate.role.asserts() => Stance::Nearby,
        () if said.denies != found.denies && !(found.denies && opposes) => Stance::Contradiction,
        () if opposes && !found.denies => Stance::Contradiction,
        () if said.denies == found.denies
            && (agrees || !has_direction || found.denies || said.down && found.better) =>
        {
            Stance::Support
        }
        () => Stance::Nearby,
    }
}
