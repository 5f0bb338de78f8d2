//! The list of runs, and the form that starts one.

use crate::web::App;
use crate::web::layout::{alert, button, field, frame, link, muted, paged, run_url};
use crate::web::routes::Ask;
use inquest_common::error::{Error, Result};
use inquest_common::text::grouped;
use inquest_core::policy::BUILT_IN;
use inquest_core::record::{Event, name_of};
use inquest_ledger::Ledger;
use inquest_report::html::{Element, Html, badge, el, row, table};

pub fn page(app: &App, ask: &Ask, error: Option<&Error>) -> Result<String> {
    let path = &app.manager.ledger;
    let ledger = Ledger::exists(path)?.then(|| Ledger::open(path)).transpose()?;
    let mut runs = ledger.as_ref().map_or(Ok(Vec::new()), Ledger::runs)?;
    runs.reverse();
    let (runs, pager) = paged(ask, runs);
    let rows = ledger.iter().flat_map(|ledger| runs.iter().map(move |run| run_row(ledger, run)));
    let list = table(["Question", "Started (UTC)", "Status", "Read", "Relevant"], rows);
    let main = el("main")
        .with(el("h1").with("What do you want to find out?"))
        .all(error.map(alert))
        .with(form(ask))
        .with(el("h2").with("Runs"))
        .with(muted(format!("In {}", path.display())))
        .all((!runs.is_empty()).then_some(list))
        .with(pager);
    Ok(frame("Runs", [], main))
}

/// From a run's milestones alone, so that the list opens at once. One damaged run hides no other.
fn run_row(ledger: &Ledger, run: &str) -> Element {
    let last = |kind| ledger.last_of_kind(run, kind).ok().flatten();
    let (mut question, mut started, mut status) =
        (run.to_string(), String::new(), "damaged".to_string());
    let mut counts = [String::new(), String::new()];
    if let Some((at, Event::Start(start))) = last("run").map(|it| (it.at, it.event)) {
        (question, started) =
            (start.question, at.chars().take(16).collect::<String>().replace('T', " "));
        status = "unfinished".into();
    }
    if let Some(Event::Decision(decision)) = last("decision").map(|it| it.event) {
        counts = [decision.read, decision.relevant].map(grouped);
        status = decision.stop.map_or(status, name_of);
    }
    let status = if ledger.is_driven(run) { "running" } else { &status };
    let first = [
        link(run_url(run, ""), question).into(),
        el("time").with(started).into(),
        badge(status).into(),
    ];
    row(first.into_iter().chain(counts.map(Html::from)))
}

fn form(ask: &Ask) -> Element {
    let value = |name| ask.get(name).unwrap_or_default();
    let area = |name, rows: u8, hint: &str| {
        el("textarea")
            .attr("name", name)
            .attr("rows", rows)
            .attr("placeholder", hint)
            .with(value(name))
    };
    let input = |name, hint: &str| {
        el("input").attr("name", name).attr("placeholder", hint).attr("value", value(name))
    };
    let select = |name, options: &[(&str, &str)]| {
        let option = |it: &(&str, &str)| {
            el("option").attr("value", it.0).attr_if(value(name) == it.0, "selected", "").with(it.1)
        };
        el("select").attr("name", name).all(options.iter().map(option))
    };
    let minds = [("local", "local: two small models"), ("lexical", "lexical: word rules only")];
    let by_person = el("input").attr("type", "checkbox").attr("name", "by_person").attr_if(
        ask.get("by_person").is_some(),
        "checked",
        "",
    );
    let more = el("div")
        .class("fields")
        .with(field("Language model", input("model", "ollama/qwen3")))
        .with(field("Mind", select("mind", &minds)))
        .with(field(
            "Specialists, one a line",
            area("delegates", 2, "Risk analyst: what could go wrong"),
        ))
        .with(field("Pages to read, one a line", area("urls", 2, "https://…")))
        .with(field("Settings, one a line", area("set", 2, "budget.rounds=4")));
    el("form")
        .class("card")
        .attr("method", "post")
        .attr("action", "/runs")
        .with(field("Question", area("question", 2, "Does exercise prevent falls?").attr("required", "")))
        .with(
            el("div")
                .class("fields")
                .with(field("Files or folders, one a line", area("corpus", 1, "papers/")))
                .with(field("Services", input("sources", "openalex, web, news")))
                .with(field("Policy", select("policy", &BUILT_IN.map(|it| (it.0, it.0))))),
        )
        .with(muted("With no files and no services named, the policy's public services are searched, and see the question's words."))
        .with(el("label").class("check").with(by_person).with("I will judge the sources myself"))
        .with(el("details").attr_if(ask.is_post, "open", "").with(el("summary").with("More options")).with(more))
        .with(button("Investigate").class("primary"))
}
