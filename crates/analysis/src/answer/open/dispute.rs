//! A question about change whose sources give figures for one period that cannot both be right.

use crate::answer::{Candidate, CandidateItem, Cite, Evidence};
use crate::companies::checks::like::{self, Likeness};
use crate::companies::figures;
use crate::read::weights::signals;
use inquest_common::text::one_line;
use inquest_core::record::{AnswerKind, Claim, Quantity};
use std::collections::BTreeSet;

/// Both sides' words, if the latest period is in dispute and neither side is triangulated.
pub fn answer(evidence: &Evidence) -> Option<Candidate> {
    let asked = figures::asked(&evidence.topic.ask);
    let mut all = Vec::new();
    for (claim, origin) in evidence.direct_claims() {
        let own = evidence.passages.iter().find(|it| it.passage.reading.source == claim.source);
        let read = own.into_iter().flat_map(|it| figures::read(&it.passage.document, claim.span));
        let results = read.filter(|it| !it.forecast && like::answers(&asked, it, true));
        all.extend(results.map(|figure| (figure, claim, origin)));
    }
    let latest = all.iter().filter_map(|it| it.0.period).max()?;
    all.retain(|it| it.0.period == Some(latest));
    let is_settled = |figure: &Quantity| {
        let agreeing = all.iter().filter(|it| like::agree(figure, &it.0)).map(|it| it.2);
        BTreeSet::from_iter(agreeing).len() >= evidence.policy.figures.origins
    };
    let (a, b) = all.iter().flat_map(|a| all.iter().map(move |b| (a, b))).find(|(a, b)| {
        a.1.source != b.1.source
            && like::contradict(&a.0, &b.0)
            && like::likeness(&a.0, &b.0) == Likeness::Like
            && !is_settled(&a.0)
            && !is_settled(&b.0)
    })?;
    let item = |claim: &Claim| CandidateItem {
        label: None,
        text: one_line(&claim.quote),
        cites: vec![Cite::Claim(claim.id)],
    };
    let items = vec![item(a.1), item(b.1)];
    let text = format!("The sources disagree: “{}” “{}”", items[0].text, items[1].text);
    let found =
        Candidate::new(AnswerKind::Summary, &text, "quoted_summary", signals([("lacks", 0.0)]));
    Some(Candidate { items, ..found })
}
