//! The list of runs, and the form that starts one.

use crate::web::app::App;
use crate::web::fields::Fields;
use crate::web::layout::{alert, frame, paged, run_url};
use crate::web::request::Request;
use inquest_common::error::{Error, Result};
use inquest_common::text::grouped;
use inquest_core::policy::BUILT_IN;
use inquest_core::record::{Event, name_of};
use inquest_ledger::Ledger;
use inquest_report::html::{badge, table};
use maud::{Markup, html};

pub fn page(app: &App, request: &Request, error: Option<&Error>) -> Result<String> {
    let path = &app.manager.ledger;
    let ledger = Ledger::exists(path)?.then(|| Ledger::open(path)).transpose()?;
    let mut runs = ledger.as_ref().map_or(Ok(Vec::new()), Ledger::runs)?;
    runs.reverse();
    let (runs, pager) = paged(request, runs);
    let main = html! {
        main id="main" {
            h1 { "What do you want to find out?" }
            @if let Some(error) = error { (alert(error)) }
            (form(request))
            p {
                a href="/review" { "Start a systematic review" }
                ": screen your database exports against criteria, alone or as a team."
            }
            h2 { "Runs" }
            p.muted { "In " (path.display()) }
            @if let Some(ledger) = ledger.filter(|_| !runs.is_empty()) {
                (table(["Question", "Started (UTC)", "Status", "Read", "Relevant"], html! {
                    @for run in &runs { (run_row(&ledger, run)) }
                }))
            }
            (pager)
        }
    };
    Ok(frame("Runs", html! {}, main))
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

fn form(request: &Request) -> Markup {
    let fields = Fields(request);
    let minds = [("local", "local: small models"), ("lexical", "lexical: word rules only")];
    html! {
        form.card method="post" action="/runs" {
            (fields.area("Question", "question", 2, "Does exercise prevent falls?"))
            div.fields {
                (fields.area("Files or folders, one a line", "corpus", 1, "papers/"))
                (fields.input("Services", "sources", "openalex, web, news"))
                (fields.select("Policy", "policy", &BUILT_IN.map(|it| (it.0, it.0))))
            }
            p.muted {
                "With no files and no services named, the policy's public services are searched, "
                "and see the question's words."
            }
            label.check {
                input type="checkbox" name="by_person" checked[request.get("by_person").is_some()];
                "I will judge the sources myself"
            }
            details open[request.is_post] {
                summary { "More options" }
                div.fields {
                    (fields.input("Language model", "model", "ollama/qwen3"))
                    (fields.select("Mind", "mind", &minds))
                    (fields.area("Specialists, one a line", "delegates", 2, "Risk analyst: what could go wrong"))
                    (fields.area("Pages to read, one a line", "urls", 2, "https://…"))
                    (fields.area("Settings, one a line", "set", 2, "budget.rounds=4"))
                }
            }
            button.primary { "Investigate" }
        }
    }
}
