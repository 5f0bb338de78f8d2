//! Answers a built-in column from the record of its row's study.

use super::columns::StudyColumn;
use super::criteria::Criteria;
use crate::Passage;
use crate::answer::{Candidate, Cite, Finding, Outcome};
use crate::studies::effects::{self, FoundEffect};
use crate::studies::record::{self, Field};
use inquest_common::text::grouped;
use inquest_core::record::*;
use inquest_document::words;
use inquest_inference::Models;

/// What an answer names as the source of its confidence.
const MODEL: &str = "study_record";
/// A less likely result gives way to the next that could fill the cell.
const PROBABLE: f64 = 0.5;

/// Blocks.
pub fn answer(
    models: Option<&Models>,
    grid: &GridRequest,
    column: StudyColumn,
    passage: &Passage,
) -> Result<Outcome, Failure> {
    let document = &*passage.document;
    let words = |field: Option<Field<String>>| field.map(|it| cell(passage, it));
    let best = match column {
        StudyColumn::Design => {
            let record::Profile { design, studies, .. } = record::profile(document);
            design.map(|design| {
                let mut cell = cell(passage, design.map(|it| it.name().into()));
                if let Some(studies) =
                    studies.filter(|it| it.value > 1 && it.confidence >= Answer::SURE)
                {
                    cell.answer.text += &format!(", {} studies", grouped(studies.value as usize));
                    cell.cites.extend(studies.sentence.map(|it| cite(passage, it)));
                }
                cell
            })
        }
        StudyColumn::Participants => {
            let record::Profile { participants, unit, .. } = record::profile(document);
            participants.map(|size| {
                let (value, noun) = (size.value, unit.as_ref().map(|it| format!(" {it}")));
                let text = grouped(value as usize) + &noun.unwrap_or_default();
                let Candidate { answer, cites, .. } = cell(passage, size.map(|_| text));
                let (kind, value) = (AnswerKind::Amount, Some(value as f64));
                Candidate {
                    answer: Answer { kind, value, unit, ..answer },
                    cites,
                    ..Candidate::default()
                }
            })
        }
        StudyColumn::Population => words(record::read(document).population),
        StudyColumn::Intervention => words(record::read(document).intervention),
        StudyColumn::Comparator => words(record::read(document).comparator),
        StudyColumn::Outcome => words(record::read(document).outcomes),
        StudyColumn::Effect => effect(models, grid, document)?.map(|it| as_read(passage, it)),
    };
    Ok(best.into())
}

/// The result that the topic asks about, or else the paper's main one.
fn effect(
    models: Option<&Models>,
    grid: &GridRequest,
    document: &Document,
) -> Result<Option<FoundEffect>, Failure> {
    let record::Record { profile, population, intervention, outcomes, .. } = record::read(document);
    if profile.design.is_some_and(|it| matches!(it.value, Design::Protocol | Design::Opinion)) {
        return Ok(None);
    }
    let Criteria { arms, populations, mut purposes, .. } = Criteria::of(grid).unwrap_or_default();
    // A result says nothing without its outcome, which is neither an arm nor the people's illness.
    let setting =
        population.into_iter().filter(|it| !it.value.contains("risk")).chain(intervention);
    let setting = Vec::from_iter(setting.map(|it| it.value).chain(populations)).join(" ");
    let setting = &words::term_set(&setting) - &words::term_set(&purposes.join(" "));
    let is_named =
        |found: &FoundEffect| !words::term_set(&found.effect.outcome).is_subset(&setting);
    purposes.extend(outcomes.filter(|it| it.confidence >= Answer::SURE).map(|it| it.value));
    let arm = |at: usize| arms.get(at).cloned().unwrap_or_default();
    for outcome in purposes.into_iter().chain([String::new()]).filter(|_| !arms.is_empty()) {
        let asked = Pico { intervention: arm(0), comparator: arm(1), outcome, ..Pico::default() };
        let found = effects::read(models, document, &asked)?.ok();
        if let Some(found) = found.filter(|it| it.confidence >= PROBABLE && is_named(it)) {
            return Ok(Some(found));
        }
    }
    Ok(effects::main(models, document)?.filter(is_named))
}

/// With no estimate to check it by, an outcome and its direction are often misread, so the cell
/// has the paper's own sentence.
fn as_read(passage: &Passage, found: FoundEffect) -> Candidate {
    let Effect { estimate, by_arm, .. } = &found.effect;
    let is_firm = estimate.is_some() || by_arm.is_some() && found.confidence >= Answer::SURE;
    let sentence = found.spans.first().filter(|_| !is_firm).map(|it| it.of(&passage.document.text));
    let mut cell = of_effect(passage, found);
    if let Some(sentence) = sentence {
        (cell.answer.text, cell.answer.working) = (format!("“{sentence}”"), None);
    }
    cell
}

pub fn of_effect(passage: &Passage, found: FoundEffect) -> Candidate {
    let FoundEffect { effect, spans, confidence, signals, .. } = found;
    let text = format!("{} — {effect}", effect.outcome);
    let has_arms = !effect.intervention.is_empty() && !effect.comparator.is_empty();
    let working =
        has_arms.then(|| format!("Of {} against {}.", effect.intervention, effect.comparator));
    let (kind, model) = (AnswerKind::Span, MODEL.into());
    let answer = Answer { kind, text, confidence, working, model, signals, ..Answer::default() };
    Candidate { answer, ..Candidate::default() }
        .citing(spans.into_iter().map(|it| cite(passage, it)))
}

fn cell(passage: &Passage, field: Field<String>) -> Candidate {
    let Field { value: text, sentence, confidence, working } = field;
    // Catalogue data cannot be quoted, so the record is cited by its first sentence.
    let first = || passage.document.sentences(passage.reading.passage).first().copied();
    let (kind, model) = (AnswerKind::Span, MODEL.into());
    let answer = Answer { kind, text, confidence, working, model, ..Answer::default() };
    let cites = sentence.or_else(first).map(|it| cite(passage, it));
    Candidate { answer, ..Candidate::default() }.citing(cites)
}

fn cite(passage: &Passage, span: Span) -> Cite {
    let quote = Quote::new(span, Stance::Support, 1.0);
    Cite::Finding(Finding { reading: passage.reading.clone(), quote })
}
