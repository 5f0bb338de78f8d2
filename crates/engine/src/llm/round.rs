//! The lead's review of a round. All is asked first and recorded afterwards, so that a run that
//! is killed here sends the same prompts again and finds them answered.

use super::calls;
use crate::context::Context;
use crate::steps::{plan, routing};
use inquest_analysis::Draft;
use inquest_analysis::llm::planning::{self, Action, Ruling, Rulings, Survey};
use inquest_common::error::Result;
use inquest_core::record::*;
use serde_json::json;

#[derive(Default)]
pub struct RoundReview {
    /// Each with a person's answer, if it asked for one and got it.
    rulings: Vec<(Ruling, Option<String>)>,
    perspectives: Vec<Draft>,
}

pub async fn review(cx: &mut Context) -> Result<RoundReview> {
    let mut review = RoundReview::default();
    if cx.team().is_none() {
        return Ok(review);
    }
    review.rulings = ask_lead(cx).await?;
    let state = cx.state();
    let is_due = state.policy.team.perspectives > 0
        && !state.calls.tasks_done.contains(planning::PERSPECTIVES);
    if is_due && planning::is_broad(state) && !state.claims.is_empty() {
        let survey = calls::ask::<Survey>(cx, vec![planning::survey(state)]).await?.pop().flatten();
        review.perspectives = survey.map(|it| it.drafts(cx.state())).unwrap_or_default();
    }
    Ok(review)
}

async fn ask_lead(cx: &mut Context) -> Result<Vec<(Ruling, Option<String>)>> {
    let state = cx.state();
    let inquiries = state.searched().filter_map(|(_, branch)| branch.inquiry(state.round));
    let raised = inquiries.filter(|it| it.blocker.is_some() || it.question.is_some());
    let (askers, raised): (Vec<SubId>, Vec<_>) = raised
        .map(|Inquiry { subquestion, blocker, question, .. }| {
            (
                subquestion,
                json!({ "subquestion": subquestion, "blocker": blocker, "question": question }),
            )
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
