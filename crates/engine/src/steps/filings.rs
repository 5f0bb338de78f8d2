//! Keeps a search of the user's collection to the companies that its question names.

use super::routing::privacy;
use crate::context::Context;
use inquest_analysis::companies::names::{self, Mention, Names, Need};
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_search::Selection;

/// The companies that a text names, if the collection has filings.
pub fn mentions(cx: &Context, text: &str) -> Vec<Mention> {
    let filings = cx.resources.filings();
    if filings.is_empty() {
        return Vec::new();
    }
    Names::new(&cx.state().policy).find(text, filings)
}

/// The filings that a search keeps to. The choice is no part of the search's words, so
/// nothing that the files say of a company can go to another provider.
pub fn narrowed(cx: &Context, query: &Query) -> Option<Selection> {
    let filings = Some(cx.resources.providers.get(&query.provider)?.filings());
    let filings = filings.filter(|it| !it.is_empty())?;
    let (topic, proposal) = (&cx.state().graph.get(query.subquestion)?.topic, &query.proposal);
    // A person's own search may turn to another company. An index that was declared public may
    // learn only what the search's own words say.
    let is_restricted = privacy::is_restricted(cx.state(), &query.provider);
    let own = (is_restricted || proposal.purpose == Purpose::Person).then_some(&proposal.text);
    // A question about figures may leave its companies unsaid, and write its periods loosely.
    let understood = topic.question.as_ref().filter(|_| topic.is_calculated()).map(|it| {
        format!("{} {}", it.subjects.join(", "), it.period.as_deref().unwrap_or_default())
    });
    let ask = understood.map_or(topic.ask.clone(), |it| format!("{}; {it}", topic.ask));
    let (text, named) =
        own.into_iter().chain((!is_restricted).then_some(&ask)).find_map(|text| {
            let mut named = mentions(cx, text);
            named.retain(|it| it.has_filings || !it.is_object(text));
            (!named.is_empty()).then_some((text, named))
        })?;
    let needs = names::needs(text, &named, &filings, topic.form == Form::Trend);
    let with = |need: Need| (0..needs.len()).filter(|&at| needs[at] == need).collect();
    let opens = matches!(proposal.purpose, Purpose::Opening | Purpose::Person);
    let mut companies = Vec::from_iter(named.into_iter().map(|it| it.company));
    companies.sort();
    companies.dedup();
    Some(Selection {
        companies,
        excluded: with(Need::Never),
        required: if opens && proposal.page == 0 { with(Need::Always) } else { Vec::new() },
    })
}

/// A subquestion's best passages, and then the best of each filing that has none among them.
pub fn with_every_filing(state: &State, id: SubId) -> Vec<&Judgment> {
    let Some(branch) = state.branches.get(&id) else { return Vec::new() };
    let mut best = Vec::from_iter(state.shortlist(branch));
    let is_filing = |it: &&Judgment| {
        it.subquestion == id
            && state.sources.get(&it.reading.source).is_some_and(|it| it.meta.filing.is_some())
    };
    let mut others = Vec::from_iter(state.judgments.iter().filter(is_filing));
    others.sort_by(|a, b| b.verdict.score.total_cmp(&a.verdict.score));
    for judgment in others {
        if best.iter().all(|it| it.reading.source != judgment.reading.source) {
            best.push(judgment);
        }
    }
    best
}
