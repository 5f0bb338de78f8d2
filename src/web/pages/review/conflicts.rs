//! The records on which screeners disagree, and how far they agree.

use super::standing::{answers, has_reached};
use super::vote::{STAGES, Target, stage_title};
use crate::web::layout::{filters, paged};
use crate::web::view::View;
use inquest_common::text::grouped;
use inquest_core::record::{Eligibility, SourceId, Stage, name_of};
use inquest_core::state::State;
use inquest_report::html::table;
use maud::{Markup, html};

pub fn page(view: &View) -> Markup {
    let (state, request) = (view.state, view.request);
    if !view.is_team() {
        return html! { h1 { "Conflicts" } p { "One person screens this review, so it has none." } };
    }
    let at = |stage| state.conflicts(stage).into_iter().map(move |it| (stage, it));
    let open = Vec::from_iter(STAGES.into_iter().flat_map(at));
    let ruled = state.votes.keys().map(|(stage, record)| (*stage, record));
    let settled = Vec::from_iter(ruled.filter(|&(stage, record)| {
        state.adjudication(stage, record).is_some() && has_reached(state, stage, record)
    }));
    let choices = [("open", open.len()), ("settled", settled.len())];
    let (shown, pager) =
        paged(request, if request.get("show") == Some("settled") { settled } else { open });
    html! {
        h1 { "Conflicts" }
        (agreement(state))
        (filters(request, &choices))
        datalist id="reasons" { @for reason in &state.policy.review.reasons { option value=(reason) {} } }
        @for (stage, record) in shown { (conflict(view, stage, record)) }
        (pager)
    }
}

fn agreement(state: &State) -> Markup {
    html! {
        (table(["Stage", "Screeners", "Both answered", "Agreed", "Cohen's kappa"], html! {
            @for stage in STAGES {
                @for it in state.agreement(stage).iter().filter(|it| it.records > 0) {
                    tr {
                        td { (stage_title(stage)) }
                        td { (it.screeners.0) " and " (it.screeners.1) }
                        td { (grouped(it.records)) }
                        td { (grouped(it.agreed)) }
                        td { (it.kappa.map_or("undefined".into(), |it| format!("{it:.2}"))) }
                    }
                }
            }
        }))
        p.muted {
            "Rulings do not change these. On an abstract, a maybe agrees with an include. "
            "A full text that is excluded for two reasons is a conflict, since the flow diagram takes one."
        }
    }
}

fn conflict(view: &View, stage: Stage, record: &SourceId) -> Markup {
    let state = view.state;
    let seen = state.adjudication(stage, record).and_then(|it| it.verdict);
    let verdicts = [Eligibility::Include, Eligibility::Exclude];
    let full_text = state.full_text(record).filter(|_| stage == Stage::FullText);
    html! {
        div.card {
            h3 { a.peek href=(view.source_url(record)) data-row { (view.source_title(record)) } }
            p.muted {
                (stage_title(stage))
                @if let Some(source) = state.sources.get(record) { " · Record " (source.meta.key) }
                @if let Some(text) = full_text {
                    " · " a.peek href={ (view.url(&format!("sources/{}", text.id))) "?whole=1" } { "Read it" }
                }
            }
            (answers(view, stage, record))
            form.inline method="post" action=(view.url("conflicts")) data-swap {
                // Before the hidden field of this name, so that it is the one that is read.
                label { span { "Who rules" } input name="as" value=[view.request.get("as")]; }
                (Target { record, stage, screener: "", seen }.fields())
                input type="hidden" name="show" value=[view.request.get("show")];
                // Enter in a box must not pick a verdict.
                button disabled hidden {}
                label { span { "Reason" } input name="reason" list="reasons"; }
                @for verdict in verdicts.into_iter().filter(|it| Some(*it) != seen).map(name_of) {
                    button name="verdict" value=(verdict) { "Rule: " (verdict) }
                }
                @if seen.is_some() { button name="verdict" value="undo" { "Take the ruling back" } }
            }
        }
    }
}
