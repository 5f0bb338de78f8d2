//! A person as the judge: one record at a time, each answer committed before the next.

use super::{batch, judgments, overrule};
use crate::context::Context;
use crate::context::resources::HUMAN;
use inquest_analysis::read::verdicts;
use inquest_analysis::{Batch, Judged};
use inquest_common::error::Result;
use inquest_common::progress::{Answer, Card};
use inquest_core::record::*;
use inquest_core::state::State;

/// `annotate` adds what the workflow wants shown with each record.
pub async fn judge(cx: &mut Context, annotate: fn(&State, &mut Card)) -> Result<()> {
    // How many answers the person has gone back.
    let mut back = 0;
    while let Some(assignment) = cx.state().assignments.values().next().cloned() {
        cx.journal.catch_up()?;
        let Some(batch) = batch::batch(cx, &assignment)?.filter(|_| !cx.must_halt()) else { break };
        let Some(passage) = batch.passages.first() else { break };
        if passage.purpose == Purpose::Known {
            record_answer(cx, assignment, batch, verdicts::known()).await?;
            continue;
        }
        let undone = answer_before(cx, back).cloned();
        let (subquestion, reading) = undone
            .as_ref()
            .map_or((assignment.subquestion, &passage.reading), |it| (it.subquestion, &it.reading));
        let mut card = card(cx, subquestion, reading)?;
        annotate(cx.state(), &mut card);
        card.earlier = undone.as_ref().map(|it| is_included(cx, it));
        card.can_undo = answer_before(cx, back + 1).is_some();
        let (earlier, can_undo) = (card.earlier, card.can_undo);
        match cx.ask_person(move |person| person.ask(&card)).await.unwrap_or(Answer::Leave) {
            Answer::Leave => return cx.pause("the person judging left"),
            Answer::Undo => back += usize::from(can_undo),
            Answer::Verdict { relevant, reason } if earlier.is_some() => {
                if earlier != Some(relevant) || reason.is_some() {
                    let reason = reason.unwrap_or("the first answer was undone".into());
                    let source = reading.source.clone();
                    let overruling = Overruling { subquestion, source, relevant, reason };
                    cx.journal.record(Event::Overruling(overruling))?;
                    overrule::quote_source(cx, subquestion, &reading.source)?;
                    cx.journal.commit()?;
                }
                back -= 1;
            }
            Answer::Verdict { relevant, reason } => {
                let verdict =
                    verdicts::given(HUMAN, relevant, reason.unwrap_or("no reason given".into()));
                record_answer(cx, assignment, batch, verdict).await?;
            }
        }
    }
    Ok(())
}

/// The answer that was given this many answers ago.
fn answer_before(cx: &Context, back: usize) -> Option<&Judgment> {
    let known = cx.state().known();
    let judgments = cx.state().judgments_so_far().rev();
    judgments.filter(|it| !known.contains(&it.reading.source)).nth(back.checked_sub(1)?)
}

fn is_included(cx: &Context, judgment: &Judgment) -> bool {
    let branch = cx.state().branches.get(&judgment.subquestion);
    let overruling = branch.and_then(|it| it.overruled.get(&judgment.reading.source));
    overruling.map_or(judgment.verdict.relevant, |it| it.relevant)
}

fn card(cx: &mut Context, subquestion: SubId, reading: &Reading) -> Result<Card> {
    let document = cx.journal.document(&reading.source)?;
    let state = cx.state();
    let review = &state.policy.review;

    let mut text = reading.passage.of(&document.text).to_string();
    if reading.passage.end < document.text.len() {
        text += " …";
    }
    Ok(Card {
        question: state.graph.get(subquestion).map(|it| it.topic.text.clone()).unwrap_or_default(),
        include: review.include.clone(),
        exclude: review.exclude.clone(),
        key: document.meta.key.clone(),
        title: document.meta.title.clone(),
        published: document.meta.published.clone(),
        text,
        judged: state.judgments_so_far().count(),
        included: state.judgments_so_far().filter(|it| is_included(cx, it)).count(),
        pool: None,
        recall: None,
        earlier: None,
        can_undo: false,
    })
}

async fn record_answer(
    cx: &mut Context,
    work: Assignment,
    batch: Batch,
    verdict: Verdict,
) -> Result<()> {
    let (reader, bare) = (cx.resources.mind.judge.clone(), vec![verdict.clone()]);
    let quoting = tokio::task::spawn_blocking(move || reader.add_quotes(&batch, bare));
    // A person's answer is kept even if no quote can be picked for it.
    let judged =
        quoting.await.map_err(Failure::passing).flatten().unwrap_or_else(|failure| Judged {
            verdicts: vec![verdict],
            notices: vec![format!("An accepted passage could not be quoted: {failure}.")],
        });
    judgments::record_verdicts(cx, work, judged)
}
