//! The lead's tasks before writing: the plan, the perspectives, and rulings on blockers.

use super::exhibits::{self, lean, sanitized};
use super::prompt::Job;
use super::understanding::{self, Understood};
use crate::Draft;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

pub const PERSPECTIVES: &str = "perspectives";
const MAX_ADDED: usize = 6;
const MAX_SEARCHES: usize = 2;
const FIRST_LOOK: usize = 30;

#[derive(Deserialize, JsonSchema)]
pub struct Plan {
    understood: Vec<Understood>,
    searches: Vec<String>,
    subquestions: Vec<Planned>,
}

#[derive(Deserialize, JsonSchema)]
struct Planned {
    question: String,
    form: Form,
    part_of: String,
    specialist: String,
    after_previous: bool,
    searches: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Survey {
    perspectives: Vec<Perspective>,
}

#[derive(Deserialize, JsonSchema)]
struct Perspective {
    name: String,
    brief: String,
    question: String,
    form: Form,
    searches: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Rulings {
    rulings: Vec<Offered>,
}

#[derive(Deserialize, JsonSchema)]
struct Offered {
    subquestion: String,
    action: Action,
    text: String,
    searches: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Rescope,
    Add,
    AskPerson,
    CarryOn,
}

pub struct Ruling {
    pub subquestion: SubId,
    pub action: Action,
    pub text: String,
    pub searches: Vec<Proposal>,
}

fn searches(state: &State, texts: &[String], purpose: Purpose, why: &str) -> Vec<Proposal> {
    let texts = texts.iter().filter_map(|text| sanitized(text)).take(MAX_SEARCHES);
    texts.map(|text| Proposal::new(purpose, text, why, state.policy.search.results)).collect()
}

/// A report prints its subquestions, so one must ask something, and something new.
pub fn new_question<'a>(text: &str, asked: impl Iterator<Item = &'a Topic>) -> Option<String> {
    let text = sanitized(text).filter(|text| inquest_document::sentences::all(text).len() == 1)?;
    let terms = words::term_set(&text);
    let asked = Vec::from_iter(asked);
    let is_new = asked.iter().all(|topic| words::term_set(&topic.text) != terms);
    // A small model may copy the prompt's example, which is about something else.
    let is_related =
        asked.iter().flat_map(|it| words::content_terms(&it.ask)).any(|it| terms.contains(&it));
    (is_new && is_related && text.ends_with(['?', '？'])).then_some(text)
}

fn lead<Reply: JsonSchema>(state: &State, task: &'static str) -> Job {
    let providers = state.setup.providers.iter().filter(|it| !it.is_registry());
    // The plan's searches go to outside services, and a file's name may be private.
    let has_service = providers.clone().any(|it| it.kinds.iter().any(|kind| *kind != Kind::Own));
    let name = |it: &ProviderInfo| match it.works {
        Some(_) if has_service => "the user's own files".into(),
        _ => it.label.clone(),
    };
    Job::new::<Reply>(state, task, "lead", &state.policy.llm.model).with(
        "What can be searched",
        providers.map(|it| lean(json!({ "name": name(it), "records": it.works }))),
    )
}

/// `drafts` is the plan by rules, which the lead adds to.
pub fn plan(state: &State, drafts: &[Draft]) -> Job {
    let listed = (1..)
        .zip(drafts)
        .map(|(id, draft)| json!({ "id": SubId(id), "question": draft.topic.ask }));
    let team = state.policy.team.specialists.iter();
    lead::<Plan>(state, "plan")
        .with("Subquestions so far", listed)
        .with("Specialists", team.map(|it| json!({ "name": it.name, "brief": it.brief })))
}

impl Plan {
    pub fn add_to(self, state: &State, drafts: &mut Vec<Draft>) {
        if let Some(first) = drafts.iter_mut().find(|it| it.topic.role != Role::Heading) {
            first.searches =
                searches(state, &self.searches, Purpose::Opening, "the lead's wording");
        }
        understanding::apply(state, &self.understood, drafts);
        let by_rules = drafts.len();
        for planned in self.subquestions.into_iter().take(MAX_ADDED) {
            let Some(text) = new_question(&planned.question, drafts.iter().map(|it| &it.topic))
            else {
                continue;
            };
            let parent = planned.part_of.trim().parse::<SubId>().ok();
            let mut team = state.policy.team.specialists.iter();
            let specialist =
                team.find(|it| it.name.eq_ignore_ascii_case(planned.specialist.trim()));
            let member =
                specialist.map(|it| Member { name: it.name.clone(), brief: it.brief.clone() });
            let waits = planned.after_previous && drafts.len() > by_rules;
            drafts.push(Draft {
                topic: Topic { member, ..Topic::new(&text, Role::Perspective, planned.form) },
                part_of: parent
                    .and_then(|id| id.0.checked_sub(1))
                    .filter(|at| *at < by_rules)
                    .or(Some(0)),
                depends_on: waits.then(|| drafts.len() - 1).into_iter().collect(),
                searches: searches(
                    state,
                    &planned.searches,
                    Purpose::Opening,
                    "the lead's wording",
                ),
            });
        }
    }
}

/// Whether the request is open enough for perspectives to add to it.
pub fn is_broad(state: &State) -> bool {
    let asked = state.searched().map(|(sub, _)| &sub.topic);
    let mut asked = asked.filter(|it| matches!(it.role, Role::Question | Role::Part));
    asked.any(|it| {
        let is_open = it.form == Form::Open && !it.has_one_answer() && !it.is_calculated();
        is_open || state.policy.report.survey && it.form != Form::Fact
    })
}

pub fn survey(state: &State) -> Job {
    let seen = state.ranked_sources().into_iter().take(FIRST_LOOK).filter_map(|id| {
        let quote = state.claims.iter().find(|claim| claim.source == *id).map(|it| &it.quote);
        Some(lean(
            json!({ "title": exhibits::title(&state.sources.get(id)?.meta), "quote": quote }),
        ))
    });
    lead::<Survey>(state, PERSPECTIVES)
        .with("Subquestions so far", state.searched().map(|(sub, _)| exhibits::subquestion(sub)))
        .with("Perspectives allowed", [state.policy.team.perspectives])
        .with_some("First look", seen)
}

impl Survey {
    pub fn drafts(self, state: &State) -> Vec<Draft> {
        let mut drafts: Vec<Draft> = Vec::new();
        for Perspective { name, brief, question, form, searches: texts } in self.perspectives {
            let asked = state.subquestions().map(|(sub, _)| &sub.topic);
            let text = new_question(&question, asked.chain(drafts.iter().map(|it| &it.topic)));
            let Some((text, name)) = text.zip(sanitized(&name)) else { continue };
            let searches = searches(state, &texts, Purpose::Opening, &format!("asked by: {name}"));
            let member = Some(Member { name, brief: sanitized(&brief).unwrap_or_default() });
            let topic = Topic { member, ..Topic::new(&text, Role::Perspective, form) };
            drafts.push(Draft { searches, ..Draft::new(topic, None) });
        }
        drafts.truncate(state.policy.team.perspectives);
        drafts
    }
}

/// `raised` holds each delegate's blocker or question.
pub fn rescope(state: &State, raised: Vec<Value>, has_person: bool) -> Job {
    lead::<Rulings>(state, "rescope")
        .with("A person is at hand", [has_person])
        .with("Raised", raised)
        .with_some("Subquestions", state.searched().map(|(sub, _)| exhibits::subquestion(sub)))
}

impl Rulings {
    /// At most one for each of those that asked.
    pub fn tame(self, state: &State, askers: &[SubId]) -> Vec<Ruling> {
        let ruling = |&subquestion: &SubId| {
            let it =
                self.rulings.iter().find(|it| it.subquestion.trim().parse() == Ok(subquestion))?;
            let searches =
                searches(state, &it.searches, Purpose::FollowUp, "the lead re-scoped it");
            Some(Ruling { subquestion, action: it.action, text: sanitized(&it.text)?, searches })
        };
        askers.iter().filter_map(ruling).collect()
    }
}
