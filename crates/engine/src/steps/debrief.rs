//! What a delegate tells the coordinator when a round's reading is done.

use inquest_analysis::Planner;
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::{Branch, State};

/// A REPORT's findings hold no more words than this.
const MAX_WORDS: usize = 400;

/// The rules always have their say, so that no model can skip the search for opposing evidence.
pub fn messages(
    state: &State,
    sub: &Subquestion,
    branch: &Branch,
    planner: &dyn Planner,
) -> Vec<Body> {
    let mut next = planner.reflect(state, sub, branch);
    // The rules guess at hops from names, which adds nothing to a fact that a model has answered.
    let is_answered = state.proposed_answer(sub.id).is_some() && state.answer(sub.id).is_some();
    if is_answered && sub.topic.form == Form::Fact && sub.topic.market.is_none() {
        next.subquestions.clear();
        next.searches.retain(|it| it.purpose != Purpose::Lead);
    }
    let ask = |topic: Topic| {
        let text = format!("May we add the subquestion “{}”?", topic.text);
        Body::Question(QuestionMessage { text, proposes: Some(Box::new(topic)) })
    };
    let mut messages: Vec<_> = next.subquestions.into_iter().map(ask).collect();
    let commanded = branch.command.iter().flat_map(|(_, command)| &command.queries);
    let failures: Vec<_> =
        commanded.filter_map(|id| Some((*id, state.searches.get(id)?.failure()?))).collect();
    let mut blocker = failures.first().map(|(_, failure)| Blocker {
        failed: failures.iter().map(|it| it.0).collect(),
        cause: failure.message.clone(),
    });
    let turn = branch.inquiry(state.round).cloned().map(|inquiry| {
        next.searches.splice(0..0, inquiry.searches);
        messages.extend(
            inquiry.question.map(|text| Body::Question(QuestionMessage { text, proposes: None })),
        );
        blocker =
            blocker.take().or(inquiry.blocker.map(|cause| Blocker { failed: Vec::new(), cause }));
        Turn { asks: None, context: inquiry.context, summaries: Vec::new() }
    });
    let is_finished = next.searches.is_empty()
        && blocker.is_none()
        && turn.is_none()
        && !state.has_work(sub, branch, &state.policy);
    messages.push(match is_finished {
        true => Body::Report(findings(state, sub, branch)),
        false => Body::Status(Status {
            progress: counts(state, branch),
            blocker,
            next: next.searches,
            turn,
        }),
    });
    messages
}

fn counts(state: &State, branch: &Branch) -> String {
    let tally = state.tally(state.claims_of(branch));
    format!(
        "sources read: {}; relevant: {}; origins in support: {}; against: {}",
        branch.best.len(),
        state.accepted(branch).len(),
        tally.support,
        tally.contradiction
    )
}

pub fn findings(state: &State, sub: &Subquestion, branch: &Branch) -> Findings {
    let mut findings = counts(state, branch);
    // A specialist in a brief goes on with its best quotes.
    let direct = state.claims_of(branch).into_iter().filter(|it| it.stance.is_direct());
    let quoted = direct.filter(|_| sub.topic.market.is_some()).map(|it| one_line(&it.quote));
    for sentence in quoted {
        let longer = format!("{}. {sentence}", findings.trim_end_matches('.'));
        if !findings.contains(&sentence) && longer.split_whitespace().count() <= MAX_WORDS {
            findings = longer;
        }
    }
    let is_gap = state.standing(sub, &state.policy) == Standing::Gap;
    let unresolved = Vec::from_iter(is_gap.then(|| sub.topic.text.clone()));
    let claims = state.claims_of(branch).iter().map(|claim| claim.id).collect();
    Findings { findings, claims, unresolved }
}
