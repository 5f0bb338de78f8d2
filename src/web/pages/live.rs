//! A run that has no report yet: its progress, or the record that waits for a verdict.

use crate::web::layout::{View, alert, button, field, frame, hidden, link, muted};
use inquest_common::progress::Card;
use inquest_common::text::grouped;
use inquest_engine::ProgressSnapshot;
use inquest_report::html::{Element, Html, drawings, el};
use inquest_report::round_line;

const LATEST: usize = 5;

fn working(glance: &ProgressSnapshot, otherwise: &str) -> Element {
    let line = if glance.working.is_empty() { otherwise } else { &glance.working };
    el("p").class("working").attr("role", "status").with(line)
}

/// Before the run is in the ledger.
pub fn starting(glance: &ProgressSnapshot) -> String {
    let main = match &glance.error {
        Some(error) => el("main").with(alert(error)).with(el("p").with(link("/", "All runs"))),
        None => el("main")
            .attr("data-live", "")
            .with(el("h1").with("Getting ready"))
            .with(working(glance, "Opening the sources and models"))
            .all(glance.lines.iter().map(muted)),
    };
    frame("Getting ready", [], main)
}

pub fn page(view: &View) -> Html {
    let state = view.state;
    if let Some((number, card)) = &view.glance.card {
        return screening(view, *number, card).into();
    }
    let status = match view.is_running() {
        true => el("div")
            .with(working(&view.glance, "Working"))
            .with(muted("You can close this tab. The run goes on, and the ledger has every step.")),
        false => {
            let why = if state.paused {
                format!("Paused: {}.", view.board.pause)
            } else {
                "Nothing is driving this run.".into()
            };
            view.form("resume")
                .class("note")
                .with(format!("{why} Nothing is lost. "))
                .with(button("Resume").class("primary"))
        }
    };
    let numbers = [
        ("round", state.round as usize),
        ("searches", state.usage.queries),
        ("sources read", state.read.len()),
        ("quotes", state.claims.len()),
    ];
    let number =
        |(name, value): (&str, usize)| el("div").with(el("strong").with(grouped(value))).with(name);
    let rounds = state.decisions.iter().rev().take(1).map(|it| muted(round_line(state, it)));
    let latest = state.claims.iter().rev().filter(|it| it.stance.is_direct()).take(LATEST);
    el("div")
        .with(el("h1").with(&state.start.question))
        .with(status)
        .with(el("div").class("numbers").all(numbers.map(number)))
        .all(rounds)
        .with(drawings::graph(state, None))
        .all(state.has_direct_evidence().then(|| el("h2").with("The latest quotes")))
        .with(view.quotes(latest))
        .with(stop_form(view))
        .into()
}

fn stop_form(view: &View) -> Element {
    let reason = el("input")
        .attr("name", "note")
        .attr("required", "")
        .attr("placeholder", "enough for the meeting");
    view.form("stop")
        .class("inline")
        .with(field("Reason to stop now", reason))
        .with(button("Stop and report"))
}

fn screening(view: &View, number: usize, card: &Card) -> Element {
    let answer = |key: &str, word: &str, text: &str| {
        let button = el("button").attr("name", "answer").attr("value", word).attr("data-key", key);
        button.with(el("kbd").with(key)).with(format!(" {text}"))
    };
    let of = String::from_iter(card.pool.map(|pool| format!(" of {}", grouped(pool))));
    let recall = card.recall.map(|(low, target)| {
        format!("; recall at least {}%, target {:.0}%", (low * 100.0).floor(), target * 100.0)
    });
    let earlier = card.earlier.map(|it| {
        format!("You {} this record. Answer again.", if it { "included" } else { "excluded" })
    });
    let criteria = [("Include: ", &card.include), ("Exclude: ", &card.exclude)];
    let criteria = criteria
        .into_iter()
        .flat_map(|(label, all)| all.iter().map(move |it| muted(format!("{label}{it}"))));
    let form = view
        .form("answer")
        .class("inline answers")
        .attr("data-swap", "")
        .with(hidden("card", number))
        // Enter in the reason presses the first button, which must not give a verdict.
        .with(el("button").attr("disabled", "").attr("hidden", ""))
        .with(answer("y", "include", "Include").class("primary"))
        .with(answer("n", "exclude", "Exclude"))
        .with(answer("u", "undo", "Undo").attr_if(!card.can_undo, "disabled", ""))
        .with(answer("q", "leave", "Leave for now"))
        .with(
            el("input")
                .attr("name", "note")
                .attr("data-key", "r")
                .attr("aria-label", "Reason")
                .attr("placeholder", "r: a reason, then Esc"),
        );
    let date = String::from_iter(card.published.iter().map(|date| format!(", {date}")));
    let record = el("article")
        .class("card")
        .with(el("h2").with(&card.title))
        .with(muted(format!("Record {}{date}", card.key)))
        .with(el("p").class("text").with(&card.text));
    el("div")
        .with(el("h1").with(&card.question))
        .all(criteria)
        .with(
            muted(format!(
                "Judged {}{of}, included {}{}",
                grouped(card.judged),
                grouped(card.included),
                recall.unwrap_or_default()
            ))
            .attr("role", "status"),
        )
        .all(earlier.map(|text| el("p").class("note").with(text)))
        .with(form)
        .with(record)
}
