//! The answer to a request of several parts: each part's own.

use super::{Candidate, CandidateItem, Cite, Evidence, Outcome};
use inquest_core::record::{Answer, AnswerKind};

/// It is as sure as the least sure part that it gives.
pub fn answer(evidence: &Evidence) -> Outcome {
    let answered = Vec::from_iter(evidence.parts.iter().filter_map(|part| {
        let best = part.best.as_ref()?;
        (best.confidence >= evidence.policy.answer.confidence).then_some((&part.topic.text, best))
    }));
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
    Some(Candidate { answer, cites: Vec::new(), items: answered.iter().map(item).collect() }).into()
}
