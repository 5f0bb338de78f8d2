//! Gathers what each delegate's model is to see in a round.

use crate::context::Context;
use crate::steps::command::commanded;
use crate::steps::{answer, batch};
use inquest_analysis::Passage;
use inquest_analysis::answer::{Candidate, Judged};
use inquest_analysis::llm::exhibits;
use inquest_analysis::llm::investigation::Material;
use inquest_analysis::llm::reading::JudgedPassage;
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::{BTreeMap, HashSet};

const MAX_QUOTES: usize = 60;
/// This many of the first results of a model's search reach it, whoever has judged them.
const FIRST_HITS: usize = 3;

fn specialist(state: &State, id: SubId) -> Option<&String> {
    state.specialist(&state.graph.get(id)?.topic).map(|it| &it.name)
}

/// The open subquestions of each named specialist, and those of no one. A gap is open even with no
/// search of its own, since other subquestions' evidence may fill it.
pub fn delegates(state: &State) -> Vec<Vec<Subquestion>> {
    let searching = HashSet::<_>::from_iter(commanded(state).map(|it| it.0.id));
    let mut delegates: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (sub, _) in state.searched() {
        if searching.contains(&sub.id) || state.standing(sub, &state.policy) == Standing::Gap {
            delegates.entry(specialist(state, sub.id)).or_default().push(sub.clone());
        }
    }
    delegates.into_values().collect()
}

/// The figures that code can look up and compute, with this round's passages counted in.
pub fn computed(cx: &mut Context, pending: &[JudgedPassage]) -> Result<Vec<(SubId, Candidate)>> {
    let mut found = Vec::new();
    let asked = commanded(cx.state()).filter(|it| it.0.topic.market.is_none());
    for id in Vec::from_iter(asked.map(|it| it.0.id)) {
        let Some(mut evidence) = answer::evidence(cx, id)? else { continue };
        let state = cx.state();
        let family = state.graph.family(id);
        let own = pending.iter().filter(|it| family.iter().any(|sub| sub.id == it.subquestion));
        evidence.passages.extend(own.filter(|it| state.may_cite(id, &it.assigned.source)).map(
            |it| Judged {
                passage: it.passage.clone(),
                verdict: it.verdict.clone(),
                origin: it.assigned.source.clone(),
                is_stale: false,
                appraisal: None,
            },
        ));
        found.extend(inquest_analysis::answer::computed(&evidence).map(|it| (id, it)));
    }
    Ok(found)
}

pub fn gather(
    cx: &mut Context,
    subs: &[Subquestion],
    pending: Vec<JudgedPassage>,
    computed: &[(SubId, Candidate)],
) -> Result<Material> {
    let state = cx.state();
    let Some(first) = subs.first() else { return Ok(Material::default()) };
    let name = specialist(state, first.id);
    let is_own = |id: SubId| specialist(state, id) == name;
    // A specialist keeps to its own evidence, and to what its subquestions depend on.
    let is_seen = |id: SubId| {
        name.is_none() || is_own(id) || subs.iter().any(|it| it.depends_on.contains(&id))
    };
    let judgments = state
        .judgments
        .iter()
        .filter(|it| is_seen(it.subquestion) && state.may_cite(it.subquestion, &it.reading.source));
    let judgments = Vec::from_iter(judgments);
    let models = HashSet::<_>::from_iter(state.calls.exchanges.values().map(|it| &it.model));
    let by_model = |it: &Judgment| models.contains(&it.verdict.judge) && is_own(it.subquestion);
    let earlier =
        Vec::from_iter(judgments.iter().filter(|it| by_model(it)).map(|it| (*it).clone()));
    let mut filed = HashSet::new();
    let is_filing =
        |id: &SourceId| state.sources.get(id).is_some_and(|it| it.meta.filing.is_some());
    let filings = judgments
        .iter()
        .filter(|it| is_filing(&it.reading.source) && filed.insert(&it.reading.source));
    let filings = Vec::from_iter(filings.map(|it| (*it).clone()));
    let searches = subs
        .iter()
        .filter_map(|it| state.branches.get(&it.id))
        .flat_map(|it| state.searches_of(it));
    let sought = searches.filter(|it| it.query.proposal.purpose == Purpose::FollowUp);
    let outcomes = sought.filter_map(|it| it.outcome.as_ref()).filter(|it| it.round == state.round);
    let hits = Vec::from_iter(outcomes.flat_map(|it| it.hits.iter().take(FIRST_HITS)));
    let mut shown = HashSet::<_>::from_iter(
        earlier
            .iter()
            .map(|it| &it.reading)
            .chain(pending.iter().map(|it| &it.assigned))
            .map(|it| (&it.source, it.passage)),
    );
    let again = judgments.iter().filter(|it| {
        let place = (&it.reading.source, it.reading.passage);
        hits.iter().any(|hit| (&hit.source, hit.passage) == place) && shown.insert(place)
    });
    let again = Vec::from_iter(again.map(|it| (*it).clone()));
    let quotes = exhibits::evidence(state).into_iter().filter(|it| is_seen(it.subquestion));
    let quotes = Vec::from_iter(quotes.take(MAX_QUOTES).cloned());
    let computed = computed.iter().filter(|it| subs.iter().any(|sub| sub.id == it.0));
    let mut material =
        Material { pending, computed: computed.cloned().collect(), ..Material::default() };
    for judgment in earlier {
        let passage = passage(cx, &judgment)?;
        material.earlier.push((judgment, passage));
    }
    material.filings = filings.iter().map(|it| passage(cx, it)).collect::<Result<_>>()?;
    material.found_again = again.iter().map(|it| passage(cx, it)).collect::<Result<_>>()?;
    for claim in quotes {
        let reading = Reading {
            source: claim.source.clone(),
            passage: claim.span,
            query: claim.query,
            rank: 1,
        };
        let document = cx.journal.document(&claim.source)?;
        material
            .quotes
            .push((claim, Passage { reading, document, purpose: Purpose::Opening, lead: None }));
    }
    Ok(material)
}

fn passage(cx: &mut Context, judgment: &Judgment) -> Result<Passage> {
    let topic = cx.state().graph.get(judgment.subquestion).map(|sub| sub.topic.clone());
    let topic = topic.unwrap_or_else(|| Topic::new("", Role::Question, Form::Open));
    batch::passage(cx, &topic, &judgment.reading)
}
