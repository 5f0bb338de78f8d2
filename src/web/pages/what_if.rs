//! The part of the stop review that tries other settings.

use crate::web::view::View;
use crate::web::workflows::{Setting, stop_options};
use inquest_common::error::Result;
use inquest_common::text::count;
use inquest_core::record::name_of;
use inquest_core::state::State;
use inquest_core::stop::Replay;
use inquest_report::{EarlierStop, WhatIf};
use maud::{Markup, html};

const CLAIMS_SHOWN: usize = 25;

const MODEL_CONTROLS: [Setting; 2] =
    [("budget.tokens", "Tokens, at most"), ("budget.usd", "Dollars, at most (-1: any)")];

/// Each with its present value.
fn controls(state: &State) -> Vec<(&'static str, &'static str, f64)> {
    let policy = state.policy.to_value();
    let own = stop_options(state).settings.iter().copied();
    let all = own.chain(MODEL_CONTROLS.into_iter().filter(|_| state.policy.has_model()));
    all.filter_map(|(key, label)| {
        Some((key, label, policy.pointer(&format!("/{}", key.replace('.', "/")))?.as_f64()?))
    })
    .collect()
}

/// The settings that the request changes.
pub fn overrides(view: &View) -> Vec<String> {
    let changed = |(key, _, now): (&str, &str, f64)| {
        view.request
            .get(key)
            .filter(|given| given.parse() != Ok(now))
            .map(|given| format!("{key}={given}"))
    };
    controls(view.state).into_iter().filter_map(changed).collect()
}

pub fn fields(view: &View) -> Markup {
    html! {
        div.fields {
            @for (key, name, now) in controls(view.state) {
                @let is_fraction = key.contains("recall") || key.ends_with("share") || key.ends_with("usd");
                label {
                    span { (name) }
                    input type="number" name=(key) step=(if is_fraction { "0.01" } else { "1" })
                        value=(view.request.get(key).map_or(now.to_string(), String::from))
                        form="search-on" data-tries;
                }
            }
        }
    }
}

/// The round at which the request's settings would have stopped the run, and what that costs.
pub fn outcome(view: &View) -> Result<(Option<u32>, Markup)> {
    let (state, overrides) = (view.state, overrides(view));
    if overrides.is_empty() {
        let hint = "Change a setting to see where the run would have stopped, and which quotes would be lost. Nothing is searched.";
        return Ok((None, html! { p.muted { (hint) } }));
    }
    let mut replay = Replay::new(&overrides);
    replay.check_overrides(state)?;
    inquest_engine::replay(view.ledger, &state.run, &mut replay)?;
    let earlier = inquest_engine::would_stop(view.ledger, &state.run, replay)?;
    let what_if = WhatIf { state, earlier, overrides: &overrides };
    let Some(EarlierStop { decision, answers, lost, .. }) = what_if.compare() else {
        let next = " To find out what lies beyond, search on with these settings.";
        return Ok((None, html! { p { strong { (what_if.past_record()) "." } (next) } }));
    };
    let outcome = html! {
        p {
            strong {
                "It would have stopped after round " (decision.round) " (" (name_of(decision.stop))
                "), with " (count(decision.read, "source")) " read."
            }
            @if let Some((then, now)) = answers {
                " The answer would have been “" (then) "”, not “" (now) "”."
            }
            @if lost.is_empty() {
                " No quote would be lost."
            } @else {
                " You would lose " (count(lost.len(), "quote")) ":"
            }
        }
        (view.quotes(lost.iter().copied().take(CLAIMS_SHOWN)))
        @if lost.len() > CLAIMS_SHOWN { p.muted { "And " (lost.len() - CLAIMS_SHOWN) " more." } }
    };
    Ok((Some(decision.round), outcome))
}
