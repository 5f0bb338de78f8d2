//! The list of runs, under the start form.

use crate::web::app::App;
use crate::web::layout::{paged, run_url};
use crate::web::request::Request;
use inquest_common::error::Result;
use inquest_common::text::grouped;
use inquest_core::record::{Event, name_of};
use inquest_ledger::Ledger;
use inquest_report::html::{badge, table};
use maud::{Markup, html};

pub fn section(app: &App, request: &Request) -> Result<Markup> {
    let path = &app.manager.ledger;
    let ledger = Ledger::exists(path)?.then(|| Ledger::open(path)).transpose()?;
    let mut runs = ledger.as_ref().map_or(Ok(Vec::new()), Ledger::runs)?;
    runs.reverse();
    let (runs, pager) = paged(request, runs);
    Ok(html! {
        h2 { "Runs" }
        p.muted { "In " (path.display()) }
        @if let Some(ledger) = ledger.filter(|_| !runs.is_empty()) {
            (table(["Question", "Started (UTC)", "Status", "Read", "Relevant"], html! {
                @for run in &runs { (run_row(&ledger, run)) }
            }))
        }
        (pager)
    })
}

/// From a run's milestones alone, so that the list opens at once. One damaged run hides no other.
fn run_row(ledger: &Ledger, run: &str) -> Markup {
    let last = |kind| ledger.last_of_kind(run, kind).ok().flatten();
    let (mut question, mut started, mut status) =
        (run.to_string(), String::new(), "damaged".to_string());
    let mut counts = [String::new(), String::new()];
    let mut by_person = false;
    if let Some((at, Event::Start(start))) = last("run").map(|it| (it.at, it.event)) {
        by_person = start.setup.judge == "human";
        (question, started) =
            (start.question, at.chars().take(16).collect::<String>().replace('T', " "));
        status = "unfinished".into();
    }
    if let Some(Event::Decision(decision)) = last("decision").map(|it| it.event) {
        // People's answers run ahead of the last decision, whose counts would also unblind them.
        if !by_person || decision.stop.is_some() {
            counts = [decision.read, decision.relevant].map(grouped);
        }
        status = decision.stop.map_or(status, name_of);
    }
    let status = if ledger.is_driven(run) { "running" } else { &status };
    html! {
        tr {
            td { a href=(run_url(run, "")) { (question) } }
            td { time { (started) } }
            td { (badge(status)) }
            @for count in counts { td { (count) } }
        }
    }
}
