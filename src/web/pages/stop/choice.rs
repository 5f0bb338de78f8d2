//! Accepting a stop, or searching on. Each form names the stop that its page showed.

use super::rules::{because, spent};
use super::settings::{Refusals, Settings, note_id};
use crate::web::app::App;
use crate::web::view::View;
use crate::web::workflows::stop_options;
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_engine::requests;
use inquest_report::limited;
use maud::{Markup, html};

/// It changes with each decision and each review, so a form works once.
fn shown_stop(state: &State) -> String {
    format!("{}-{}", state.decisions.len(), state.reviews.len())
}

fn is_accepted(state: &State) -> bool {
    state.reviews.last().is_some_and(|it| it.accepted && it.decision == state.decisions.len())
}

pub fn forms(view: &View, settings: &Settings, refusals: &Refusals) -> Markup {
    let state = view.state;
    let input = |label: &str, name: &str, hint: Option<&str>| {
        html! {
            label {
                span { (label) }
                input name=(name) placeholder=[hint] value=[view.request.get(name)]
                    aria-invalid=[refusals.flag(name)] aria-describedby=(note_id(name));
            }
            (refusals.note(name))
        }
    };
    let stop = html! { input type="hidden" name="stop" value=(shown_stop(state)); };
    html! {
        h2 { "Your decision" }
        p.muted { "Either is kept with the run." }
        div.pair {
            form.card id="accept" method="post" action=(view.url("accept")) data-choice {
                h3 { "Accept the stop after round " (state.round) }
                @if is_accepted(state) {
                    p { "It has been accepted." }
                } @else {
                    (stop)
                    (input("Why is this enough?", "reason", None))
                    button { "Accept" }
                }
            }
            form.card id="search-on" method="post" action=(view.url("search-on")) data-choice {
                h3 { "Search on, with the settings above" }
                (stop)
                (settings.hidden())
                (input("A search to add", "query", None))
                @if state.searched().nth(1).is_some() { (targets(view, refusals)) }
                @if stop_options(state).can_add_subquestion {
                    (input("A subquestion to add", "add", None))
                }
                (input("Note", "note", Some("optional")))
                button.primary { "Search on" }
            }
        }
    }
}

fn targets(view: &View, refusals: &Refusals) -> Markup {
    html! {
        label {
            span { "Which question is that search for?" }
            select name="for" aria-invalid=[refusals.flag("for")] aria-describedby=(note_id("for")) {
                option value="" { "Choose one" }
                @for (sub, _) in view.state.searched() {
                    @let id = sub.id.to_string();
                    option value=(id) selected[view.request.get("for") == Some(&*id)] { (sub.topic.text) }
                }
            }
        }
        (refusals.note("for"))
    }
}

pub fn accept(app: &App, view: &View) -> Result<Refusals> {
    if !is_current(view) || is_accepted(view.state) {
        return Err(out_of_date(view));
    }
    let mut refusals = Refusals::default();
    match view.request.get("reason").map(one_line) {
        Some(note) => record(app, view, Review { accepted: true, note, ..Review::default() })?,
        None => refusals.add("reason", "Say in a few words why this is enough."),
    }
    Ok(refusals)
}

/// Checks all of it before any is recorded.
pub fn search_on(app: &App, view: &View) -> Result<Refusals> {
    if !is_current(view) {
        return Err(out_of_date(view));
    }
    let mut refusals = Refusals::default();
    let settings = Settings::read(view, &mut refusals);
    let added = [added_search(view, &mut refusals), added_subquestion(view, &mut refusals)];
    let (requests, added): (Vec<_>, Vec<_>) = added.into_iter().flatten().unzip();
    let overrides = settings.overrides();
    if refusals.is_empty() {
        refusals = obstacles(view, &overrides, !requests.is_empty());
    }
    if refusals.is_empty() {
        let note = view.request.get("note").map(one_line).unwrap_or_default();
        let changes = settings.amendments().chain(added).collect();
        record(app, view, Review { note, changes, ..Review::default() })?;
        if !requests.is_empty() {
            app.manager.submit(&view.state.run, requests)?;
        }
        app.manager.resume(&view.state.run, overrides)?;
    }
    Ok(refusals)
}

fn added_search(view: &View, refusals: &mut Refusals) -> Option<(Request, Amendment)> {
    let (state, text) = (view.state, one_line(view.request.get("query")?));
    let is_alone = state.searched().nth(1).is_none();
    let is_picked = |id: SubId| is_alone || view.request.get("for") == Some(&*id.to_string());
    let Some((sub, branch)) = state.searched().find(|(sub, _)| is_picked(sub.id)) else {
        refusals.add("for", "Choose the question that the search is for.");
        return None;
    };
    let mut made = state.searches_of(branch).filter(|it| it.succeeded());
    if made.any(|it| it.query.proposal.text.to_lowercase() == text.to_lowercase()) {
        refusals.add("query", "That search was made already. Try other words.");
    }
    let request = requests::query(state, &text, Some(&sub.id.to_string()));
    let request =
        request.map_err(|_| refusals.add("query", "Type some words to search for.")).ok()?;
    Some((request, Amendment::Search { text, question: sub.topic.text.clone() }))
}

fn added_subquestion(view: &View, refusals: &mut Refusals) -> Option<(Request, Amendment)> {
    let text = view.request.get("add").filter(|_| stop_options(view.state).can_add_subquestion);
    let text = one_line(text?);
    let request =
        requests::add(&text).map_err(|_| refusals.add("add", "Type a question in words."));
    Some((request.ok()?, Amendment::Subquestion { text }))
}

/// All that would stop the run again at once, each at the field that can lift it.
pub fn obstacles(view: &View, overrides: &[String], adds_work: bool) -> Refusals {
    let (state, mut refusals) = (view.state, Refusals::default());
    let Ok(policy) = state.policy.with(overrides) else { return refusals };
    let decision = inquest_core::stop::decide(state, &policy);
    for Measure { name, value, .. } in spent(&decision) {
        let (what, used) = (limited(name), (value.unwrap_or_default() * 100.0).ceil() / 100.0);
        let reason = format!("To search on, raise the limit on {what} above {used}.");
        refusals.add(&format!("budget.{name}"), reason);
    }
    // Resuming lifts the first two, and no work lifts a limit.
    let needs_work = |it: &Rule| ![Rule::HUMAN, Rule::BLOCKED, Rule::BUDGET].contains(it);
    let rule = decision.checks.iter().filter(|it| it.fired).map(|it| it.rule).find(needs_work);
    if rule.is_some() && !adds_work && !view.history.is_steered {
        let why = because(state, &Decision { stop: rule, ..decision });
        let or = if stop_options(state).can_add_subquestion { " or a subquestion" } else { "" };
        let reason = format!("It would stop again at once, because {why}. Add a search{or}.");
        refusals.add("query", reason);
    }
    refusals
}

fn is_current(view: &View) -> bool {
    view.has_report() && view.request.get("stop") == Some(&*shown_stop(view.state))
}

fn out_of_date(view: &View) -> Error {
    let state = view.state;
    let decision = format!("{}-", state.decisions.len());
    let is_same_stop = view.request.get("stop").is_some_and(|it| it.starts_with(&decision));
    let cause = match () {
        () if !view.has_report() => "the run has gone on since this page was opened".into(),
        () if is_same_stop && is_accepted(state) => "this stop has been accepted already".into(),
        () if is_same_stop => "a decision on this stop has been made already".into(),
        () => format!(
            "this page shows an earlier stop, and the run has since stopped after round {}",
            state.round
        ),
    };
    Error::new(cause, "Reload the page to see where it stands.")
}

fn record(app: &App, view: &View, review: Review) -> Result<()> {
    let state = view.state;
    let review = Review { round: state.round, decision: state.decisions.len(), ..review };
    let is_recorded = app.manager.review(&state.run, review, state.reviews.len())?;
    is_recorded.then_some(()).ok_or_else(|| out_of_date(view))
}
