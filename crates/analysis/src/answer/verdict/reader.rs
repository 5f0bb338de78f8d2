//! Asks the text-to-text model what each source says: yes, no, or nothing.

use super::excerpt::{self, Excerpt, Line};
use super::source::Source;
use super::weigh::Vote;
use crate::answer::{Cite, Evidence, Finding};
use crate::question::{ParsedQuestion, as_question};
use crate::read::contrast::{self, Contrast};
use crate::read::polarity::{calls_for_research, denies};
use crate::read::roles::Role;
use crate::read::stance::quote_of;
use crate::read::weights::{rounded, signals};
use inquest_core::record::{Failure, Stance};
use inquest_inference::{Models, Prompt};

pub const MODEL: &str = "read_verdict";
/// Without the middle one, the model says no of whatever a text leaves out.
const OPTIONS: [&str; 3] = ["yes", "it is not possible to tell", "no"];
/// A source with less than this share of the best one's weight is not read.
const LEAST_WEIGHT: f64 = 0.2;
/// The model's log-odds lean this far to no on a study, whose authors hedge a yes.
const HEDGING: f64 = 0.4;
/// The most that the log-odds of yes can be for a contrast that denies, and what is left of them
/// for one that is reversed.
const DENIED: f64 = -2.0;
const REVERSED: f64 = 0.1;
/// Log-odds of this size make a reading about three quarters firm.
const FIRM: f64 = 2.0;
const IN_TONE: f64 = 0.3;
/// From this chance on that a text does not say, it takes no side.
const SILENT: f64 = 0.5;

/// A vote for each source that matches well enough to count, best first.
pub fn votes(
    models: &Models,
    ask: &ParsedQuestion,
    sources: &[Source],
    evidence: &Evidence,
) -> Result<Vec<Vote>, Failure> {
    let matches = best_matches(models, ask, sources, evidence)?;
    // The judge has already reported a model that cannot be had.
    let Some(Ok(model)) = (!matches.is_empty()).then(|| models.text_to_text()) else {
        return Ok(Vec::new());
    };
    let question = as_question(&ask.text);
    let prompts = Vec::from_iter(matches.iter().map(|it| prompt(&it.excerpt.text, &question)));
    let replies = matches.iter().zip(model.reply(&prompts)?);
    Ok(replies
        .filter_map(|(it, reply)| Some(vote(ask, it, reply.options.try_into().ok()?)))
        .collect())
}

struct Match<'a> {
    source: &'a Source<'a>,
    excerpt: Excerpt<'a>,
    /// 1 for the best.
    weight: f64,
    is_one_work: bool,
}

fn best_matches<'a>(
    models: &Models,
    ask: &ParsedQuestion,
    sources: &'a [Source<'a>],
    evidence: &Evidence,
) -> Result<Vec<Match<'a>>, Failure> {
    let (most, is_one_work) = (evidence.policy.judge.stance_sources, evidence.works == Some(1));
    let mut matches: Vec<Match> = Vec::new();
    for source in sources {
        let behind = matches.first().map_or(0.0, |it| it.source.strength() - source.strength());
        if (-behind).exp() < LEAST_WEIGHT || matches.len() >= 2 * most {
            break;
        }
        if let Some(excerpt) = excerpt::of(models, ask, source, is_one_work)? {
            let weight = (source.strength() + excerpt.strength()).exp();
            matches.push(Match { source, excerpt, weight, is_one_work });
        }
    }
    matches.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let best = matches.first().map_or(1.0, |it| it.weight);
    matches.iter_mut().for_each(|it| it.weight /= best);
    matches.retain(|it| it.weight >= LEAST_WEIGHT);
    matches.truncate(most);
    Ok(matches)
}

fn prompt(text: &str, question: &str) -> Prompt {
    let options = OPTIONS.join(" - ");
    Prompt {
        text: format!("{text} Based on the paragraph above, {question} OPTIONS: - {options}"),
        options: OPTIONS.map(String::from).into(),
        max_tokens: 0,
    }
}

fn vote(ask: &ParsedQuestion, matched: &Match, scores: [f64; 3]) -> Vote {
    let Match { source, excerpt, .. } = matched;
    let [yes, untold, no] = scores;
    let silence = untold.exp() / scores.iter().map(|it| it.exp()).sum::<f64>().max(f64::EPSILON);
    let best = &excerpt.lines[0];
    let is_study = best.role != Role::Statement;
    let lean = yes - no + HEDGING * f64::from(is_study);
    let lean = match contrast::of(&ask.text, best.text) {
        Some(Contrast::Denies) => lean.min(DENIED),
        Some(Contrast::Reversed) => lean * REVERSED,
        None => lean,
    };
    let stance = match () {
        () if silence >= SILENT => Stance::Nearby,
        () if lean > 0.0 => Stance::Support,
        () => Stance::Contradiction,
    };
    let firmness = (lean / FIRM).tanh().abs();
    let weight = matched.weight * firmness * (1.0 - silence);
    let line = deciding(ask, excerpt, stance);
    let score = rounded(source.passages[0].verdict.score * (1.0 + weight) / 2.0);
    let quote = quote_of(line.passage, ask, line.span, stance, score);
    let signals = signals([
        ("rerank", source.rerank / 10.0),
        ("coverage", source.coverage),
        ("sentence", best.rerank / 10.0),
        ("said", excerpt.coverage),
        ("lean", lean),
        ("raw", yes - no),
        ("silence", silence),
        ("study", f64::from(is_study)),
        ("denies", f64::from(denies(best.text))),
        ("lines", excerpt.lines.len() as f64),
        ("result", f64::from(is_study && best.role != Role::Conclusion)),
        ("one_work", f64::from(matched.is_one_work)),
        ("behind", 1.0 - matched.weight),
    ]);
    let cite = Cite::Finding(Finding { reading: line.passage.reading.clone(), quote });
    Vote { stance, weight, cite, signals }
}

/// The sentence to quote: one that bears on the question, and sounds as the reading does.
fn deciding<'a>(ask: &ParsedQuestion, excerpt: &'a Excerpt, stance: Stance) -> &'a Line<'a> {
    let is_denial = (stance == Stance::Contradiction) != denies(&ask.text);
    let worth = |line: &Line| {
        let is_negative =
            denies(line.text) || contrast::of(&ask.text, line.text) == Some(Contrast::Denies);
        line.worth + IN_TONE * f64::from(is_negative == is_denial)
            - f64::from(calls_for_research(line.text))
    };
    let best = excerpt.lines.iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
    best.unwrap_or(&excerpt.lines[0])
}
