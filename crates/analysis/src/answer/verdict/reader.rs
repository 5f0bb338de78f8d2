//! Asks the text-to-text model what each source says: yes, no, or nothing.

use super::excerpt::{self, Excerpt, Line};
use super::source::Source;
use super::weigh::Vote;
use crate::answer::{Cite, Evidence, Finding};
use crate::question::{ParsedQuestion, TextTerms, as_question};
use crate::read::contrast::{self, Contrast};
use crate::read::polarity::{calls_for_research, denies, point};
use crate::read::roles::Role;
use crate::read::stance::quote_of;
use crate::read::weights::{rounded, signals};
use inquest_core::record::{Failure, Stance};
use inquest_inference::{Models, Prompt, TextToText};

pub const MODEL: &str = "read_verdict";
/// Without the middle one, the model says no of whatever a text leaves out.
const OPTIONS: [&str; 3] = ["yes", "it is not possible to tell", "no"];
/// A source is not read if it fits less than this, or has less than this share of the best one's
/// weight.
const LEAST_FIT: f64 = 0.08;
const LEAST_WEIGHT: f64 = 0.2;
/// What a dissenting study needs to be read in spite of that, and the least weight that it gets.
const FAIR_FIT: f64 = 0.5;
const FAIR_COVERAGE: f64 = 0.45;
const DISSENT: f64 = 0.3;
/// The model's log-odds lean this far to no on a study, whose authors hedge a yes, and this far
/// to yes where the main sentence denies something.
const HEDGING: f64 = 0.4;
const DENIAL: f64 = 1.0;
/// The most that the log-odds of yes can be for a contrast that denies, and what is left of them
/// for one that is reversed.
const DENIED: f64 = -2.0;
const REVERSED: f64 = 0.1;
/// Log-odds of this size make a reading firm.
const FIRM: f64 = 2.0;
/// From this chance on that a text does not say, it takes no side.
const SILENT: f64 = 0.65;
/// The same for a no from a text that lacks what was asked about, and denies nothing.
const ABSENT: f64 = 0.15;
const IN_TONE: f64 = 0.3;

#[derive(Clone, Copy)]
struct Reading {
    /// The log-odds of yes against no.
    lean: f64,
    /// The chance that the text does not say.
    silence: f64,
}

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
    let mut readings = read(model, &question, matches.iter().map(|it| &it.excerpt.text))?;
    // A second look takes longer than the first, and a firm reading of any source makes it moot.
    let is_unclear = readings.iter().all(|it| (it.lean + HEDGING).abs() < FIRM);
    let longer = matches[0].excerpt.with_results.as_ref().filter(|_| is_unclear);
    for (first, second) in readings.iter_mut().zip(read(model, &question, longer)?) {
        first.lean = first.lean.midpoint(second.lean);
        first.silence = first.silence.midpoint(second.silence);
    }
    Ok(matches.iter().zip(readings).map(|(it, reading)| vote(ask, it, reading)).collect())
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
    for source in sources.iter().filter(|it| it.fit(is_one_work) >= LEAST_FIT) {
        let behind = matches.first().map_or(0.0, |it| it.source.strength() - source.strength());
        let is_outweighed = (-behind).exp() < LEAST_WEIGHT && source.fit(is_one_work) < FAIR_FIT;
        if is_outweighed || matches.len() >= 2 * most {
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
    let rest = matches.split_off(matches.partition_point(|it| it.weight >= LEAST_WEIGHT).min(most));
    // A null result is seldom put in the question's words, so the best one is heard anyway.
    if !matches.is_empty() && !matches.iter().any(|it| denies_outcome(ask, it)) {
        let null = rest.into_iter().find(|it| denies_outcome(ask, it));
        matches.extend(null.map(|it| Match { weight: it.weight.max(DISSENT), ..it }));
    }
    Ok(matches)
}

/// A question ends with its outcome.
fn denies_outcome(ask: &ParsedQuestion, Match { source, excerpt, .. }: &Match) -> bool {
    let best = &excerpt.lines[0];
    let outcome = ask.needs.iter().rfind(|need| need.is_key());
    best.role == Role::Conclusion
        && denies(best.text)
        && source.fit(false) >= FAIR_FIT
        && excerpt.coverage >= FAIR_COVERAGE
        && outcome.is_some_and(|need| need.is_met(&TextTerms::new(best.text)))
}

fn read<'a>(
    model: &dyn TextToText,
    question: &str,
    texts: impl IntoIterator<Item = &'a String>,
) -> Result<Vec<Reading>, Failure> {
    let options = OPTIONS.join(" - ");
    let prompt = |text| Prompt {
        text: format!("{text} Based on the paragraph above, {question} OPTIONS: - {options}"),
        options: OPTIONS.map(String::from).into(),
        max_tokens: 0,
    };
    let reading = |scores: &[f64]| match *scores {
        [yes, untold, no] => {
            let all = yes.exp() + untold.exp() + no.exp();
            Reading { lean: yes - no, silence: untold.exp() / all.max(f64::MIN_POSITIVE) }
        }
        _ => Reading { lean: 0.0, silence: 1.0 },
    };
    let replies = model.reply(&Vec::from_iter(texts.into_iter().map(prompt)))?;
    Ok(replies.iter().map(|reply| reading(&reply.options)).collect())
}

fn vote(ask: &ParsedQuestion, matched: &Match, Reading { mut lean, silence }: Reading) -> Vote {
    let Match { source, excerpt, .. } = matched;
    let best = &excerpt.lines[0];
    if best.role != Role::Statement {
        lean += HEDGING - DENIAL * f64::from(denies(best.text) && !denies(&point(&ask.text)));
    }
    let lean = match contrast::of(&ask.text, best.text) {
        Some(Contrast::Denies) => lean.min(DENIED),
        Some(Contrast::Reversed) => lean * REVERSED,
        None => lean,
    };
    let is_absence =
        lean < 0.0 && best.role == Role::Statement && source.coverage < 0.99 && !denies(best.text);
    let stance = match () {
        () if silence >= if is_absence { ABSENT } else { SILENT } => Stance::Nearby,
        () if lean > 0.0 => Stance::Support,
        () => Stance::Contradiction,
    };
    let weight = matched.weight * (lean / FIRM).tanh().abs() * (1.0 - silence);
    let line = deciding(ask, excerpt, stance);
    let is_belied =
        stance == Stance::Support && contrast::of(&ask.text, line.text) == Some(Contrast::Denies);
    let stance = if is_belied { Stance::Nearby } else { stance };
    let score = rounded(source.passages[0].verdict.score * (1.0 + weight) / 2.0);
    let quote = quote_of(line.passage, ask, line.span, stance, score);
    let signals = signals([
        ("match", source.fit(matched.is_one_work)),
        ("firm", (lean / 3.0).tanh().powi(2)),
        ("told", (-silence.ln() / 5.0).min(1.0)),
        ("behind", 1.0 - matched.weight),
    ]);
    let cite = Cite::Finding(Finding { reading: line.passage.reading.clone(), quote });
    Vote { stance, weight, cite, signals }
}

/// The sentence to quote: one that bears on the question, and sounds as the reading does.
fn deciding<'a>(ask: &ParsedQuestion, excerpt: &'a Excerpt, stance: Stance) -> &'a Line<'a> {
    let is_denial = (stance == Stance::Contradiction) != denies(&point(&ask.text));
    let worth = |line: &Line| {
        let is_negative =
            denies(line.text) || contrast::of(&ask.text, line.text) == Some(Contrast::Denies);
        line.worth + IN_TONE * f64::from(is_negative == is_denial)
            - f64::from(calls_for_research(line.text))
    };
    let best = excerpt.lines.iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
    best.unwrap_or(&excerpt.lines[0])
}
