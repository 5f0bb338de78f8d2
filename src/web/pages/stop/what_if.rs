//! What the settings on the screen would have done to the run.

use super::choice;
use super::rules::because;
use super::settings::Settings;
use crate::web::layout::alert;
use crate::web::view::View;
use inquest_common::text::count;
use inquest_core::record::Claim;
use inquest_core::stop::Ending;
use inquest_report::WhatIf;
use maud::{Markup, html};

const CLAIMS_SHOWN: usize = 25;

/// The round to mark in the charts, with its label, and the outcome in words.
pub fn outcome(view: &View, settings: &Settings) -> (Option<(u32, &'static str)>, Markup) {
    let (state, overrides) = (view.state, settings.overrides());
    if !settings.are_usable() {
        return (None, html! { p.muted { "Correct the marked setting to try these." } });
    } else if overrides.is_empty() {
        let hint = "Change a setting to see where the run would have stopped, with what answer, and which quotes would be lost.";
        return (None, html! { p.muted { (hint) } });
    }
    let what_if = match inquest_engine::try_settings(view.ledger, state, &overrides) {
        Ok(ending) => WhatIf { state, ending, overrides: &overrides },
        Err(error) => return (None, alert(&error)),
    };
    let (lost, uncertain) = what_if.claims_at_stake();
    let outcome = html! {
        p.outcome {
            (what_if.summary())
            @if let Some(result) = what_if.recorded_result() { " The run itself has " (result) "." }
        }
        @if let Ending::Stop(earlier, decision) = &what_if.ending {
            p {
                "It would have read " (count(decision.read, "source")) ", and stopped because "
                (because(earlier, decision)) "."
                @if lost.is_empty() { " No quote would be lost." }
            }
        }
        @if what_if.goes_further() && view.has_report() {
            @let obstacles = choice::obstacles(view, &overrides, false);
            p {
                @if obstacles.is_empty() { "To find out, search on with these settings." }
                @else { "Searching on needs more. " (Vec::from_iter(obstacles.reasons().cloned()).join(" ")) }
            }
        }
        (quotes(view, "You would lose", &lost))
        (quotes(view, if lost.is_empty() { "You might lose" } else { "You might also lose" }, &uncertain))
    };
    let mark = match &what_if.ending {
        Ending::Stop(_, decision) => Some((decision.round, "would stop here")),
        Ending::Departure(departure) => Some((departure.round, "would differ by here")),
        Ending::PastRecord => None,
    };
    (mark, outcome)
}

fn quotes(view: &View, lead: &str, claims: &[&Claim]) -> Markup {
    html! {
        @if !claims.is_empty() {
            h3 { (lead) " " (count(claims.len(), "quote")) }
            (view.quotes(claims.iter().copied().take(CLAIMS_SHOWN)))
            @if claims.len() > CLAIMS_SHOWN { p.muted { "And " (claims.len() - CLAIMS_SHOWN) " more." } }
        }
    }
}
