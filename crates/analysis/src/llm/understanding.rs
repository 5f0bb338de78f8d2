//! The lead's reading of the question, which comes with its plan. It can only sort the asker's
//! own words, and what the rules parsed surely stays.

use super::exhibits::sanitized;
use crate::Draft;
use crate::plan::effect;
use crate::question::understand;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeSet;

const MAX_SYNONYMS: usize = 6;
/// A model's PICO must keep this share of the words that the rules put in theirs.
const KEPT: f64 = 0.75;

#[derive(Deserialize, JsonSchema)]
pub struct Understood {
    id: String,
    asks: Asks,
    subjects: Vec<String>,
    intervention: String,
    comparator: String,
    outcome: String,
    population: String,
    time: String,
    yes_if: YesIf,
    synonyms: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Asks {
    Effect,
    Fact,
    Amount,
    YesOrNo,
    List,
    Explanation,
    Summary,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum YesIf {
    NotAsked,
    Raises,
    Lowers,
    Benefits,
    Harms,
    Affects,
    Equals,
    NoWorse,
}

impl YesIf {
    fn hypothesis(self) -> Option<Hypothesis> {
        Some(match self {
            Self::NotAsked => return None,
            Self::Raises => Hypothesis::Raises,
            Self::Lowers => Hypothesis::Lowers,
            Self::Benefits => Hypothesis::Benefits,
            Self::Harms => Hypothesis::Harms,
            Self::Affects => Hypothesis::Affects,
            Self::Equals => Hypothesis::Equals,
            Self::NoWorse => Hypothesis::NoWorse,
        })
    }
}

/// `drafts` is the plan by rules, numbered as the lead saw it.
pub fn apply(state: &State, understood: &[Understood], drafts: &mut Vec<Draft>) {
    let policy = &state.policy;
    // These ask for something other than one answer.
    if policy.plan.as_statement || policy.figures.check {
        return;
    }
    for at in 0..drafts.len() {
        let said = understood.iter().find(|it| it.id.trim().parse() == Ok(SubId(at + 1)));
        let Some((said, Draft { topic, .. })) = said.zip(drafts.get(at)) else { continue };
        let is_asked = matches!(topic.role, Role::Question | Role::Part) && topic.market.is_none();
        if !is_asked || topic.is_calculated() || !said.has_only_words_of(&topic.ask) {
            continue;
        }
        let own = topic.question.clone().unwrap_or_else(|| understand(topic));
        let read = match said.asks {
            Asks::Effect => said.effect(topic, &own),
            _ => said.other(&own, policy.report.survey),
        };
        // A trial's arms are one question, where the rules saw two things to look up.
        let has_only_sides = drafts[1..].iter().all(|it| it.topic.role == Role::Side);
        let is_whole = at == 0 && said.asks == Asks::Effect && has_only_sides;
        let has_parts = drafts.iter().any(|it| it.part_of == Some(at));
        if let Some((form, question)) = read.filter(|it| it.1 != own && (is_whole || !has_parts)) {
            drafts.truncate(if is_whole { 1 } else { drafts.len() });
            drafts[at].topic.form = form;
            drafts[at].topic.question = Some(Question { by_model: true, ..question });
        }
        let Draft { topic, searches, .. } = &mut drafts[at];
        searches.extend(said.search(topic, policy.search.results));
        // With all the papers at hand in the first round, one call reads them.
        if state.setup.works() != Some(1) {
            searches.extend(effect::strongest(topic, &policy.search));
        }
    }
}

fn terms<'a>(texts: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    texts.into_iter().flat_map(|it| words::content_terms(it)).collect()
}

fn slots(it: &Pico) -> [&String; 5] {
    [&it.intervention, &it.comparator, &it.outcome, &it.population, &it.time]
}

impl Understood {
    fn pico(&self) -> Pico {
        let text = |it: &String| sanitized(it).unwrap_or_default();
        Pico {
            population: text(&self.population),
            intervention: text(&self.intervention),
            comparator: text(&self.comparator),
            outcome: text(&self.outcome),
            time: text(&self.time),
            hypothesis: self.yes_if.hypothesis(),
        }
    }

    /// Small words count too: "not" would turn an arm into its opposite.
    fn has_only_words_of(&self, ask: &str) -> bool {
        let (asked, pico) = (words::terms(ask), self.pico());
        let mut given = slots(&pico).into_iter().chain(&self.subjects);
        given.all(|text| words::terms(text).iter().all(|it| asked.contains(it)))
    }

    fn effect(&self, topic: &Topic, own: &Question) -> Option<(Form, Question)> {
        let mut pico = self.pico();
        if pico.intervention.is_empty() || terms([&pico.intervention]) == terms([&pico.comparator])
        {
            return None;
        }
        let form = match &own.pico {
            Some(parsed) => {
                let (before, now) = (terms(slots(parsed)), terms(slots(&pico)));
                let kept = before.intersection(&now).count() as f64;
                let is_swapped = terms([&pico.intervention]) == terms([&parsed.comparator]);
                let is_same_arm = is_same_name(&pico.intervention, &parsed.intervention);
                let is_same =
                    slots(&pico).map(|it| terms([it])) == slots(parsed).map(|it| terms([it]));
                if is_same || is_swapped || !is_same_arm || kept < KEPT * before.len() as f64 {
                    return None;
                }
                // Grammar settles what "yes" means, for the outcome that the rules saw.
                pico.hypothesis = parsed.hypothesis;
                topic.form
            }
            // "What are the effects of A?" asks for a survey.
            None if pico.hypothesis.is_none() && pico.comparator.is_empty() => return None,
            None => Form::Statement,
        };
        let kind =
            if pico.hypothesis.is_some() { AnswerKind::Verdict } else { AnswerKind::Direction };
        let question =
            Question { kind, operation: Operation::Weigh, pico: Some(pico), ..own.clone() };
        Some((form, question))
    }

    /// The rules summarise whatever they cannot class, so only that gives way.
    fn other(&self, own: &Question, is_survey: bool) -> Option<(Form, Question)> {
        let (form, kind, operation) = match self.asks {
            _ if own.operation != Operation::Summarise || is_survey => return None,
            Asks::Effect | Asks::Summary => return None,
            Asks::Fact => (Form::Fact, AnswerKind::Span, Operation::LookUp),
            Asks::Amount => (Form::Fact, AnswerKind::Amount, Operation::LookUp),
            Asks::YesOrNo => (Form::Statement, AnswerKind::Verdict, Operation::Test),
            Asks::List => (Form::Open, AnswerKind::List, Operation::List),
            Asks::Explanation => (Form::Open, AnswerKind::Summary, Operation::Explain),
        };
        let mut subjects = own.subjects.clone();
        if subjects.is_empty() {
            subjects.extend(self.subjects.iter().filter_map(|it| sanitized(it)));
        }
        Some((form, Question { kind, operation, subjects, ..own.clone() }))
    }

    /// Synonyms are only searched for, as any of the lead's words may be.
    fn search(&self, topic: &Topic, limit: usize) -> Option<Proposal> {
        let pico = topic.pico()?;
        let synonyms = self.synonyms.iter().filter_map(|it| sanitized(it)).take(MAX_SYNONYMS);
        let synonyms = sanitized(&Vec::from_iter(synonyms).join(" "))?;
        let text = format!("{synonyms} {}", words::keywords(&pico.population).join(" "));
        Some(Proposal::new(Purpose::Opening, text.trim(), "the lead's synonyms", limit))
    }
}
