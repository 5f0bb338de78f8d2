//! Puts off the searches of a provider that asks for a pause, and comes back to them. The clock is
//! read only here, and what follows from it is recorded, so replay needs none.

use super::command::reserved_searches;
use crate::context::{Context, POLL_INTERVAL};
use inquest_common::error::Result;
use inquest_common::keys;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_search::services::Service;
use std::time::{Duration, Instant, SystemTime};

/// Records a pause, unless the provider is in one as long already.
pub fn defer(cx: &mut Context, provider: &str, message: &str, asked: Duration) -> Result<()> {
    let state = cx.state();
    let asked = asked.as_secs_f64().ceil() as u64;
    if state.deferral(provider).is_some_and(|it| it.seconds >= asked) {
        return Ok(());
    }
    // One that keeps asking for a second is not asked every second.
    let seconds = asked.max(state.deferrals.get(provider).map_or(0, |it| it.in_a_row));
    // The catalogues' keys cost nothing.
    let service = Service::find(provider).ok().filter(|it| it.kinds == [Kind::Literature]);
    let deferral = Deferral {
        provider: provider.into(),
        message: message.into(),
        seconds,
        until: now() + seconds as f64,
        outlasts_budget: !is_in_budget(cx, seconds as f64),
        missing_key: service
            .filter(|it| it.secret().is_none())
            .and_then(|it| it.key)
            .map(Into::into),
    };
    let (label, advice) = (label(state, provider), deferral.advice());
    cx.progress.say(&format!("{label} {deferral}, so its searches are put off.{advice}"));
    cx.journal.record(Event::Deferral(deferral))?;
    cx.journal.commit()
}

/// Ends each pause whose time is up, or whose provider has been given its key.
pub fn end_elapsed(cx: &mut Context) -> Result<()> {
    let has_key = |it: &Deferral| it.missing_key.as_deref().and_then(keys::secret).is_some();
    let paused = cx.state().deferrals.values().filter(|it| !it.is_over).map(|it| &it.deferral);
    let over = paused.filter(|it| seconds_left(it) == 0.0 || has_key(it));
    for provider in Vec::from_iter(over.map(|it| it.provider.clone())) {
        cx.journal.record(Event::DeferralEnd(DeferralEnd { provider }))?;
    }
    Ok(())
}

/// Waits within a round that has met nothing but pauses, so that they use up no rounds. True if
/// it waited, and the round's searches are to be tried again.
pub async fn wait_in_round(cx: &mut Context) -> Result<bool> {
    let is_empty = reserved_searches(cx.state()).all(|it| it.outcome.is_none());
    match awaited(cx, |_| is_empty) {
        Some(deferral) => wait(cx, deferral).await,
        None => Ok(false),
    }
}

/// Waits in place of a stop that would be for lack of searches, or would leave retractions
/// unchecked at the services in `look_ups`. True if the decision has to be made later.
pub async fn wait_before_stop(cx: &mut Context, look_ups: &[String]) -> Result<bool> {
    end_elapsed(cx)?;
    if look_ups.iter().any(|it| cx.state().deferral(it).is_none()) {
        return Ok(true);
    }
    let has_budget = |it: &Decision| it.check(Rule::BUDGET).is_none_or(|check| !check.fired);
    let Some(deferral) = awaited(cx, has_budget).or_else(|| awaited_check(cx, look_ups)) else {
        return Ok(false);
    };
    wait(cx, deferral).await.map(|_| true)
}

/// The first pause to end of those worth waiting for, if the run has nothing else to do.
fn awaited(cx: &Context, may_go_on: impl Fn(&Decision) -> bool) -> Option<Deferral> {
    let state = cx.state();
    if state.deferrals.is_empty() || state.paused || cx.must_halt() {
        return None;
    }
    let decision = inquest_core::stop::decide(state, &state.policy);
    let rule =
        decision.stop.filter(|it| ![Rule::HUMAN, Rule::BLOCKED, Rule::BUDGET].contains(it))?;
    let wanted = state.deferred().filter(|it| may_go_on(&decision) && is_wanted(state, it, rule));
    let pauses = wanted.filter_map(|query| state.deferral(&query.provider));
    let pauses = pauses.filter(|it| is_in_budget(cx, seconds_left(it)));
    pauses.min_by(|a, b| a.until.total_cmp(&b.until)).cloned()
}

/// A retraction could overturn the answer, so its look-up is worth a wait or two.
fn awaited_check(cx: &Context, look_ups: &[String]) -> Option<Deferral> {
    let state = cx.state();
    let paused = look_ups.iter().filter_map(|it| state.deferrals.get(it));
    let mut pauses = paused.filter(|it| it.in_a_row <= 2).map(|it| &it.deferral);
    let is_ending = || inquest_core::stop::decide(state, &state.policy).stop.is_some();
    let pause = pauses.find(|it| is_in_budget(cx, seconds_left(it)));
    pause.filter(|_| !state.paused && !cx.must_halt() && is_ending()).cloned()
}

/// Whether a search is worth a wait, where the run would otherwise stop by `rule`.
fn is_wanted(state: &State, query: &Query, rule: Rule) -> bool {
    let (Some(sub), Some(paused)) =
        (state.graph.get(query.subquestion), state.deferrals.get(&query.provider))
    else {
        return false;
    };
    let is_promising = query.proposal.purpose.is_promising();
    let is_open = state.standing(sub, &state.policy) == Standing::Gap
        && (rule == Rule::EXHAUSTED || rule == Rule::DUPLICATES && is_promising);
    // A round would wait as long for a provider that was merely slow.
    let is_short = paused.deferral.seconds as f64 <= state.policy.net.patience_seconds;
    let is_first = paused.in_a_row == 1;
    is_open && state.answer(sub.id).is_none_or(|it| is_first && !it.is_sure())
        || is_promising && is_short && is_first
}

/// False if a request or the time budget cut the wait short.
async fn wait(cx: &mut Context, deferral: Deferral) -> Result<bool> {
    cx.journal.commit()?;
    let label = label(cx.state(), &deferral.provider).to_string();
    let end = Instant::now() + Duration::from_secs_f64(seconds_left(&deferral));
    let left = || end.saturating_duration_since(Instant::now());
    let line = || {
        let seconds = count(left().as_secs_f64().ceil() as usize, "second");
        format!("Waiting {seconds} for {label}, as nothing else is left to search")
    };
    cx.progress.say(&format!("{}.", line()));
    while !left().is_zero() {
        cx.progress.working(&line());
        tokio::time::sleep(left().min(POLL_INTERVAL)).await;
        cx.journal.catch_up()?;
        if cx.must_halt() || !cx.state().requests.is_empty() {
            return Ok(false);
        }
    }
    cx.journal.record(Event::DeferralEnd(DeferralEnd { provider: deferral.provider }))?;
    end_elapsed(cx)?;
    cx.journal.commit().map(|()| true)
}

fn label<'a>(state: &'a State, provider: &'a str) -> &'a str {
    state.setup.providers.iter().find(|it| it.name == provider).map_or(provider, |it| &it.label)
}

fn is_in_budget(cx: &Context, seconds: f64) -> bool {
    cx.clock.seconds() + seconds < cx.state().policy.budget.seconds
}

/// Never more than was asked for, whatever has happened to the clock.
fn seconds_left(deferral: &Deferral) -> f64 {
    (deferral.until - now()).clamp(0.0, deferral.seconds.min(86_400) as f64)
}

fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}
