//! The fact check that closes each round, and the searches that it sends.

use super::routing;
use crate::context::Context;
use inquest_analysis::companies::{checks, figures};
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

/// The most periods of one series that are searched for one by one.
const MISSING_PERIODS: usize = 8;

const PERIOD_RESULTS: usize = 4;

const UNSETTLED: &str = "the fact check has not settled";

pub fn check_facts(cx: &mut Context) -> Result<()> {
    let standing = Vec::from_iter(cx.state().standing_claims().iter().map(|it| it.id));
    let mut found = Vec::with_capacity(cx.state().fact_check.figures.len());
    for claim in standing {
        let quantities = quantities(cx, claim)?.iter().cloned();
        found.extend(quantities.map(|quantity| Figure { claim, quantity }));
    }
    let check = checks::check(cx.state(), found);
    if check == cx.state().fact_check {
        return Ok(());
    }
    cx.journal.record(Event::FactCheck(FactCheckDelta::between(&cx.state().fact_check, check)))?;
    let state = cx.state();
    let wanted = [unsettled(state), missing(state)].concat();
    for (subquestion, proposal) in wanted {
        let instructions = format!("Search for `{}`: {}.", proposal.text, proposal.why);
        let command = Body::Command(Command::new(instructions, "an independent source"));
        cx.send(Party::Checker, Party::Coordinator, command)?;
        routing::propose(cx, subquestion, &proposal)?;
    }
    Ok(())
}

/// A claim's quantities are read from its source once.
fn quantities(cx: &mut Context, id: ClaimId) -> Result<&[Quantity]> {
    let slot = match cx.cache.quantities.entry(id) {
        Entry::Occupied(known) => return Ok(known.into_mut()),
        Entry::Vacant(slot) => slot,
    };
    let Some(Claim { source, span, .. }) = cx.journal.state.claim(id).cloned() else {
        return Ok(&[]);
    };
    let mut read = figures::read(&*cx.journal.document(&source)?, span);
    read.retain(|it| (it.low + it.high + it.slack).is_finite());
    Ok(slot.insert(read))
}

fn asked(state: &State) -> BTreeSet<&str> {
    let proposals = state.searches.values().map(|search| &search.query.proposal);
    proposals.filter(|it| it.purpose == Purpose::Verify).map(|it| it.why.as_str()).collect()
}

/// A label without the marks that a search would take for syntax.
fn plain(label: &str) -> String {
    label.replace([',', '(', ')'], "")
}

/// Two searches for each material figure that is not settled, conflicts first: one for
/// other estimates, and one for who else gives this value.
fn unsettled(state: &State) -> Vec<(SubId, Proposal)> {
    let (policy, asked) = (&state.policy, asked(state));
    let is_open = |it: &&Verification| match it.verdict {
        Confirmation::Triangulated => false,
        Confirmation::Unconfirmed => !it.company_reported,
        Confirmation::Conflicting => true,
    };
    let checks = state.fact_check.checks.iter().filter(|it| it.material && policy.figures.check);
    let mut open = Vec::from_iter(checks.filter(is_open));
    open.sort_by_key(|it| (it.verdict != Confirmation::Conflicting, it.forecast));
    let mut whys = BTreeSet::new();
    let fresh = open.into_iter().map(|it| (it, format!("{UNSETTLED} {}", it.label)));
    let fresh = fresh.filter(|(_, why)| !asked.contains(&**why) && whys.insert(why.clone()));
    let room = policy
        .figures
        .follow_ups
        .saturating_sub(asked.iter().filter(|it| it.starts_with(UNSETTLED)).count());
    let searches = |(check, why): (&Verification, String)| {
        let claims = check.claims.iter().filter_map(|&id| state.claim(id));
        let claim = claims.min_by_key(|claim| !claim.stance.is_direct())?;
        let value = inquest_document::display::amount(check.high, &check.unit);
        Some(["estimate", &value].map(|more| {
            let text = format!("{} {more}", plain(&check.label));
            (claim.subquestion, Proposal::new(Purpose::Verify, text, &why, policy.search.results))
        }))
    };
    fresh.take(room).filter_map(searches).flatten().collect()
}

/// A search for each period that the main series of a question about change skips.
fn missing(state: &State) -> Vec<(SubId, Proposal)> {
    let asked = asked(state);
    let trends = state.searched().filter(|(sub, _)| sub.topic.form == Form::Trend);
    let mut wanted = Vec::new();
    for series in trends.filter_map(|(sub, _)| state.series_of(sub.id).next()) {
        for period in checks::missing_periods(series).into_iter().take(MISSING_PERIODS) {
            let why = format!("the series of {} lacks {period}", series.label);
            let text = format!("{} {period}", plain(&series.label));
            let proposal = Proposal::new(Purpose::Verify, text, why, PERIOD_RESULTS);
            wanted.extend(
                (!asked.contains(&*proposal.why)).then_some((series.subquestion, proposal)),
            );
        }
    }
    wanted
}
