//! The language models' review of a round. All is asked first and recorded afterwards, so that a
//! run that is killed here sends the same prompts again and finds them answered.

use super::calls;
use super::sentences::{self, rejected_sentence};
use crate::context::Context;
use crate::steps::command::commanded;
use crate::steps::{plan, routing};
use inquest_analysis::Draft;
use inquest_analysis::llm::Team;
use inquest_analysis::llm::interview::{self, Outlook, Thought};
use inquest_analysis::llm::planning::{self, Action, Ruling, Rulings, Survey};
use inquest_analysis::llm::writing::Text;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::{Branch, State};
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct RoundReview {
    notes: Vec<Note>,
    rejected: Vec<RejectedSentence>,
    pub outlooks: BTreeMap<SubId, Outlook>,
    /// Each with a person's answer, if it asked for one and got it.
    rulings: Vec<(Ruling, Option<String>)>,
    perspectives: Vec<Draft>,
}

/// The delegates that have a turn left.
fn with_turns_left(state: &State) -> impl Iterator<Item = (&Subquestion, &Branch)> {
    commanded(state).filter(|(_, branch)| branch.turns.len() < state.policy.team.turns)
}

pub async fn review(cx: &mut Context) -> Result<RoundReview> {
    let mut review = RoundReview::default();
    let Some(team) = cx.team() else {
        return Ok(review);
    };
    ask_experts(cx, &mut review).await?;
    review.outlooks = ask_delegates(cx, &team, &review.notes).await?;
    review.rulings = ask_lead(cx, &review.outlooks).await?;
    let state = cx.state();
    let is_plain = state.graph.get(SubId::ROOT).is_some_and(|it| it.topic.form == Form::Fact);
    let is_due = state.policy.team.perspectives > 0
        && !state.calls.tasks_done.contains(planning::PERSPECTIVES);
    if is_due && !is_plain && !state.claims.is_empty() {
        let survey = calls::ask::<Survey>(cx, vec![planning::survey(state)]).await?.pop().flatten();
        review.perspectives = survey.map(|it| it.drafts(cx.state())).unwrap_or_default();
    }
    Ok(review)
}

async fn ask_experts(cx: &mut Context, review: &mut RoundReview) -> Result<()> {
    let state = cx.state();
    let has_news = |branch| state.claims_of(branch).iter().any(|it| it.round == state.round);
    let (asked, jobs): (Vec<_>, Vec<_>) = with_turns_left(state)
        .filter(|(_, branch)| has_news(branch))
        .map(|(sub, branch)| {
            let question = interview::open_question(sub, branch).to_string();
            ((sub.id, question), interview::expert(state, sub, branch))
        })
        .unzip();
    let replies = calls::ask::<Text>(cx, jobs).await?;
    let gate = sentences::open_gate(cx);
    for ((subquestion, question), reply) in asked.into_iter().zip(replies) {
        let Some(offers) = reply.map(|it| Vec::from_iter(it.offers().map(|it| it.1))) else {
            continue;
        };
        let mut answer = Vec::new();
        for (offer, checked) in
            offers.iter().zip(sentences::check(cx, &gate, offers.clone()).await?)
        {
            match checked {
                Ok(sentence) => answer.push(sentence),
                Err(reason) => {
                    review.rejected.push(rejected_sentence("expert", offer, reason, false))
                }
            }
        }
        let id = NoteId(cx.state().notes.len() + review.notes.len() + 1);
        review.notes.push(Note { id, round: cx.state().round, subquestion, question, answer });
    }
    Ok(())
}

/// A delegate that asks for notes from the registry is asked once more, with them in full.
async fn ask_delegates(
    cx: &mut Context,
    team: &Team,
    notes: &[Note],
) -> Result<BTreeMap<SubId, Outlook>> {
    let mut outlooks = BTreeMap::new();
    let mut open: BTreeMap<_, _> =
        with_turns_left(cx.state()).map(|it| (it.0.id, Vec::new())).collect();
    while !open.is_empty() {
        let (state, fetched) = (cx.state(), std::mem::take(&mut open));
        let turns = with_turns_left(state).filter_map(|it| {
            let (job, turn) = interview::reflect(state, team, it, notes, fetched.get(&it.0.id)?);
            Some((job, (it.0.id, turn)))
        });
        let (jobs, turns): (Vec<_>, Vec<_>) = turns.unzip();
        for ((id, turn), thought) in turns.into_iter().zip(calls::ask::<Thought>(cx, jobs).await?) {
            let Some(thought) = thought else { continue };
            let wanted = thought.fetches(&turn);
            if !wanted.is_empty() && !outlooks.contains_key(&id) {
                open.insert(id, wanted);
            }
            outlooks.insert(id, thought.tame(cx.state(), turn));
        }
    }
    Ok(outlooks)
}

async fn ask_lead(
    cx: &mut Context,
    outlooks: &BTreeMap<SubId, Outlook>,
) -> Result<Vec<(Ruling, Option<String>)>> {
    let raised = outlooks.iter().filter(|(_, it)| it.blocker.is_some() || it.question.is_some());
    let (askers, raised): (Vec<SubId>, Vec<_>) = raised
        .map(|(id, it)| {
            (id, json!({ "subquestion": id, "blocker": it.blocker, "question": it.question }))
        })
        .unzip();
    if askers.is_empty() {
        return Ok(Vec::new());
    }
    let job = planning::rescope(cx.state(), raised, cx.progress.is_interactive());
    let reply = calls::ask::<Rulings>(cx, vec![job]).await?.pop().flatten();
    let mut rulings = Vec::new();
    for ruling in reply.map(|it| it.tame(cx.state(), &askers)).unwrap_or_default() {
        let answer = match ruling.action {
            Action::AskPerson => inquire(cx, ruling.text.clone()).await,
            _ => None,
        };
        rulings.push((ruling, answer));
    }
    Ok(rulings)
}

async fn inquire(cx: &mut Context, question: String) -> Option<String> {
    let answer = cx.ask_person(move |person| person.inquire(&question)).await.flatten();
    answer.map(|it| inquest_common::text::one_line(&it)).filter(|it| !it.is_empty())
}

pub fn record_notes(cx: &mut Context, review: &mut RoundReview) -> Result<()> {
    review.rejected.drain(..).try_for_each(|it| cx.journal.record(Event::RejectedSentence(it)))?;
    review.notes.drain(..).try_for_each(|note| cx.journal.record(Event::Note(note)))
}

/// Acts on the lead's rulings and perspectives.
pub fn apply_rulings(cx: &mut Context, review: RoundReview) -> Result<()> {
    for (Ruling { subquestion, action, text, mut searches }, answer) in review.rulings {
        let asked = cx.state().subquestions().map(|(sub, _)| &sub.topic);
        let added = planning::new_question(&text, asked).filter(|_| action == Action::Add);
        let instructions = match (action, added) {
            (_, Some(question)) => {
                let topic = Topic::new(&question, Role::Perspective, Form::Open);
                let draft =
                    Draft { searches: std::mem::take(&mut searches), ..Draft::new(topic, None) };
                plan::add_drafts(cx, vec![draft], Some(subquestion))?;
                format!("Another delegate takes up: {question}")
            }
            (Action::AskPerson, _) => record_answer(cx, text, answer, &mut searches)?,
            _ => text,
        };
        let command = Body::Command(Command::new(instructions, RULING));
        cx.send(Party::Coordinator, Party::Delegate(subquestion), command)?;
        searches.iter().try_for_each(|proposal| routing::propose(cx, subquestion, proposal))?;
    }
    plan::add_drafts(cx, review.perspectives, Some(SubId::ROOT))
}

/// Returns what the delegate is told.
fn record_answer(
    cx: &mut Context,
    question: String,
    answer: Option<String>,
    searches: &mut Vec<Proposal>,
) -> Result<String> {
    let asked = Body::Question(QuestionMessage { text: question.clone(), proposes: None });
    cx.send(Party::Coordinator, Party::Person, asked)?;
    let Some(answer) = answer else {
        return Ok("Nobody answered. Take the most usual reading of the request.".into());
    };
    let told = format!("Asked “{question}”, the author said: {answer}");
    cx.send(Party::Person, Party::Coordinator, Body::Command(Command::new(&told, RULING)))?;
    let limit = cx.state().policy.search.results;
    searches.push(Proposal::new(Purpose::Person, answer, "a person's answer to the lead", limit));
    Ok(told)
}
