//! Asks the text-to-text model what each source says: yes, no, or nothing.

use super::excerpt::{self, Excerpt, Line};
use super::source::Source;
use super::weigh::Vote;
use crate::answer::{Cite, Evidence, Finding};
use crate::question::{ParsedQuestion, TextTerms, as_question};
use crate::read::polarity::{calls_for_research, denies, is_null_result};
use crate::read::roles::Role;
use crate::read::stance::quote_of;
use crate::read::weights::{probability, rounded, signals};
use inquest_core::record::{Failure, Stance};
use inquest_inference::{Models, Prompt};

pub const MODEL: &str = "read_verdict";
/// Without the middle one, the model says no of whatever a text leaves out.
const OPTIONS: [&str; 3] = ["yes", "it is not possible to tell", "no"];
/// A source with less than this share of the best one's weight is not read.
const LEAST_WEIGHT: f64 = 0.25;
/// The model's log-odds lean this far to no on a study, whose authors hedge a yes.
const HEDGING: f64 = 0.4;
/// It takes "similar in both groups" for a yes, so such a finding is at most this.
const NULL_RESULT: f64 = -2.0;
/// From this chance on that a text does not say, it takes no side.
const SILENT: f64 = 0.5;

/// A vote for each source that matches well enough to count, best first.
pub fn votes(
    models: &Models,
    ask: &ParsedQuestion,
    sources: &[Source],
    evidence: &Evidence,
) -> Result<Vec<Vote>, Failure> {
    let is_one_work = evidence.works == Some(1);
    let mut chosen: Vec<(&Source, f64, Excerpt)> = Vec::new();
    for source in sources {
        let best = chosen.first().map_or(source, |it| it.0);
        let weight = (source.strength() - best.strength()).exp();
        if weight < LEAST_WEIGHT || chosen.len() >= evidence.policy.judge.stance_sources {
            break;
        }
        chosen
            .extend(excerpt::of(models, ask, source, is_one_work)?.map(|it| (source, weight, it)));
    }
    // The judge has already reported a model that cannot be had.
    let Some(Ok(model)) = (!chosen.is_empty()).then(|| models.text_to_text()) else {
        return Ok(Vec::new());
    };
    let question = as_question(&ask.text);
    let prompts = Vec::from_iter(chosen.iter().map(|it| prompt(&it.2.text, &question)));
    let vote = |((source, weight, excerpt), reply): (&(&Source, f64, Excerpt), _)| {
        let inquest_inference::Reply { options, .. } = reply;
        let vote = vote(ask, source, excerpt, options.try_into().ok()?);
        let mut vote = Vote { weight: weight * vote.weight, ..vote };
        vote.signals
            .extend(signals([("one_work", f64::from(is_one_work)), ("behind", 1.0 - weight)]));
        Some(vote)
    };
    Ok(chosen.iter().zip(model.reply(&prompts)?).filter_map(vote).collect())
}

fn prompt(text: &str, question: &str) -> Prompt {
    let options = OPTIONS.join(" - ");
    Prompt {
        text: format!("{text} Based on the paragraph above, {question} OPTIONS: - {options}"),
        options: OPTIONS.map(String::from).into(),
        max_tokens: 0,
    }
}

fn vote(ask: &ParsedQuestion, source: &Source, excerpt: &Excerpt, scores: [f64; 3]) -> Vote {
    let [yes, untold, no] = scores;
    let silence = untold.exp() / scores.iter().map(|it| it.exp()).sum::<f64>().max(f64::EPSILON);
    let best = &excerpt.lines[0];
    let is_study = best.role != Role::Statement;
    let mut lean = yes - no + HEDGING * f64::from(is_study);
    let is_null = is_null_result(&ask.text, best.text);
    if is_null {
        lean = lean.min(NULL_RESULT);
    }
    let stance = match () {
        () if silence >= SILENT => Stance::Nearby,
        () if lean > 0.0 => Stance::Support,
        () => Stance::Contradiction,
    };
    let is_denial = (stance == Stance::Contradiction) != denies(&ask.text);
    let says_it = |line: &Line| {
        let is_negative = denies(line.text) || is_null_result(&ask.text, line.text);
        line.worth + 0.3 * f64::from(is_negative == is_denial)
            - f64::from(calls_for_research(line.text))
    };
    let line =
        excerpt.lines.iter().max_by(|a, b| says_it(a).total_cmp(&says_it(b))).unwrap_or(best);
    let weight = (2.0 * probability(lean) - 1.0).abs() * (1.0 - silence);
    let score = rounded(source.passages[0].verdict.score * (1.0 + weight) / 2.0);
    let quote = quote_of(line.passage, ask, line.span, stance, score);
    let title = TextTerms::new(&line.passage.document.meta.title);
    let said = TextTerms::new(&excerpt.text).with(&title);
    let lacks = |name: Vec<String>| !name.iter().any(|term| source.seen.terms.contains(term));
    // A no may rest on another name in the place of the last one.
    let needed = if stance == Stance::Support { usize::MAX } else { 1 };
    let signals = signals([
        ("rerank", source.rerank / 10.0),
        ("coverage", source.coverage),
        ("sentence", best.rerank / 10.0),
        ("said", ask.coverage(&said)),
        ("titled", ask.coverage(&title)),
        ("lean", lean),
        ("silence", silence),
        ("study", f64::from(is_study)),
        ("null", f64::from(is_null)),
        ("denies", f64::from(denies(best.text))),
        ("lines", excerpt.lines.len() as f64),
        ("result", f64::from(is_study && best.role != Role::Conclusion)),
        ("unnamed", f64::from(ask.name_terms().take(needed).any(lacks))),
    ]);
    let cite = Cite::Finding(Finding { reading: line.passage.reading.clone(), quote });
    Vote { stance, weight, cite, signals }
}
