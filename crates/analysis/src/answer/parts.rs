//! The answer to a request of several parts: each part's own.

use super::{Candidate, CandidateItem, Cite, Evidence, Outcome, Part};
use inquest_core::record::{Answer, AnswerKind, Role};

/// It is as sure as the least sure part that it gives.
pub fn answer(evidence: &Evidence) -> Outcome {
    let answered = Vec::from_iter(evidence.parts.iter().filter_map(|it| given(it, evidence)));
    let Some(confidence) = answered.iter().map(|it| it.1.confidence).reduce(f64::min) else {
        return Outcome::default();
    };
    let lines = answered.iter().map(|(part, answer)| format!("{part} {}", answer.text));
    let text = Vec::from_iter(lines).join("\n");
    let item = |(part, answer): &(&String, &Answer)| CandidateItem {
        label: Some(part.to_string()),
        text: answer.text.clone(),
        cites: answer.claims.iter().copied().map(Cite::Claim).collect(),
    };
    let answer = Answer { kind: AnswerKind::Summary, text, confidence, ..Answer::default() };
    let items = answered.iter().map(item).collect();
    Some(Candidate { answer, items, ..Candidate::default() }).into()
}

fn given<'a>(part: &'a Part, evidence: &Evidence) -> Option<(&'a String, &'a Answer)> {
    let best = part.best.as_ref()?;
    (best.confidence >= evidence.policy.answer.confidence).then_some((&part.topic.text, best))
}

/// For a comparison that no source makes, what is said of each side, if every side has an answer.
pub fn of_sides(evidence: &Evidence) -> Option<Outcome> {
    let is_answered = |it: &Part| it.topic.role == Role::Side && given(it, evidence).is_some();
    (!evidence.parts.is_empty() && evidence.parts.iter().all(is_answered)).then(|| answer(evidence))
}

/// The answers for several companies as one, or else the first that is missing.
pub fn side_by_side(mut found: Vec<(String, Outcome)>) -> Outcome {
    if let Some(at) = found.iter().position(|it| it.1.best.is_none() || found.len() == 1) {
        return found.swap_remove(at).1;
    }
    let labelled = found.into_iter().filter_map(|(name, outcome)| {
        let mut best = outcome.best?;
        best.answer.text = format!("{name}: {}", best.answer.text);
        best.answer.working = None;
        for item in &mut best.items {
            item.label =
                Some(item.label.as_ref().map_or(name.clone(), |it| format!("{name}: {it}")));
        }
        Some(best)
    });
    let join = |mut all: Candidate, next: Candidate| {
        let text = format!("{}\n{}", all.answer.text, next.answer.text);
        let least =
            if next.answer.confidence < all.answer.confidence { next.answer } else { all.answer };
        all.cites.extend(next.cites);
        all.items.extend(next.items);
        Candidate { answer: Answer { text, ..least }, ..all }
    };
    labelled.reduce(join).into()
}
