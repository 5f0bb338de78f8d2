//! Gives each relevant passage its quote, for a yes-or-no question or a statement.
//!
//! With models the quotes are nearby work, and `answer::verdict` reads only the best sources for
//! their stance. A claim under test is read here by the entailment model. Word rules stand in.

mod entailment;

use super::judge::{Batch, Passage};
use super::rules::contrast::{self, Contrast};
use super::rules::polarity::{by_rule, is_finding, point};
use super::sentence_score::{all_candidates, merit, quote};
use super::view::{Candidate, Shortlist, View};
use crate::question::{ParsedQuestion, statement};
use entailment::key_coverage;
use inquest_core::record::{Failure, Quote, Span, Stance, Verdict};
use inquest_inference::Models;

/// By word rules alone, a sentence with its title must hold this much of the statement.
const RULE_COVERAGE: f64 = 0.85;

/// Adds quotes to the verdicts, and returns notices.
pub(super) fn read(
    models: Option<&Models>,
    batch: &Batch,
    mut lists: Vec<Shortlist>,
    verdicts: &mut [Verdict],
) -> Result<Vec<String>, Failure> {
    lists.retain(|list| !list.candidates.is_empty());
    // Rules for English would misread another language, and so would the models.
    for list in lists.extract_if(.., |list| list.view.foreign.is_some()) {
        let (best, verdict) = (&list.candidates[0], &mut verdicts[list.at]);
        let score = merit(list.view, best) * verdict.score;
        verdict.quotes.push(quote(list.view, best, Stance::Nearby, score));
    }
    lists.sort_by(|a, b| verdicts[b.at].score.total_cmp(&verdicts[a.at].score));
    let statement = statement(&batch.topic.ask);
    let claimed = point(&batch.topic.ask);
    // A review seeks no answer, and picks its own quotes.
    let models = models.filter(|_| !lists.is_empty() && batch.topic.question.is_some());
    let has_model = match models {
        None => Ok(false),
        Some(models) if batch.policy.plan.as_statement => match models.entailer() {
            Ok(entailer) => {
                let checked = &lists[..lists.len().min(batch.policy.judge.stance_sources)];
                entailment::read(entailer, &statement, batch, checked, verdicts)?;
                Ok(true)
            }
            Err(failure) => Err(failure),
        },
        Some(models) => models.text_to_text().map(|_| true),
    };
    let by_rules = !matches!(has_model, Ok(true));
    for list in &lists {
        let (view, verdict) = (list.view, &mut verdicts[list.at]);
        if verdict.quotes.iter().all(|quote| quote.passed_over) {
            let is_close = |it: &&Candidate| {
                by_rules && key_coverage(view, it) >= RULE_COVERAGE && it.coverage >= 0.5
            };
            let close = list.candidates.iter().filter(is_close);
            let stance = |it: &Candidate| match contrast::of(&batch.topic.ask, it.text) {
                _ if !is_finding(it) => Stance::Nearby,
                Some(Contrast::Denies) => Stance::Contradiction,
                Some(Contrast::Reversed) => Stance::Nearby,
                None => by_rule(&claimed, it),
            };
            let direct = close.map(|it| (it, stance(it))).find(|it| it.1.is_direct());
            let (candidate, stance) = direct.unwrap_or((&list.candidates[0], Stance::Nearby));
            let score = merit(view, candidate) * verdict.score;
            verdict.quotes.insert(0, quote(view, candidate, stance, score));
        }
    }
    Ok(Vec::from_iter(has_model.err().map(|failure| format!(
        "Stance was not checked: its model could not be loaded ({failure}). Word rules sorted the quotes instead."
    ))))
}

/// A sentence of a passage as a quote, with the result that gives a conclusion's numbers.
pub(crate) fn quote_of(
    passage: &Passage,
    ask: &ParsedQuestion,
    span: Span,
    stance: Stance,
    score: f64,
) -> Quote {
    let view = View::new(passage, ask);
    let sentence = all_candidates(&view).find(|it| it.span == span);
    sentence.map_or_else(|| Quote::new(span, stance, score), |it| quote(&view, &it, stance, score))
}
