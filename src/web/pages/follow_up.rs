//! A question that goes on from a run's answer, and the links between the two runs.

use crate::web::app::App;
use crate::web::layout::{alert, run_url};
use crate::web::reply::Reply;
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::{Entry, Event, Start};
use inquest_engine::{MAX_QUESTION_BYTES, originals};
use maud::{Markup, html};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// The run that each form has started, by the earlier run, how many follow-ups its page listed,
/// and the question. A form that is sent twice finds its run here.
#[derive(Default)]
pub struct Asked(Mutex<HashMap<[String; 3], String>>);

pub fn ask(app: &App, view: &View) -> Result<Reply> {
    let question = view.request.get("question").unwrap_or_default();
    check(view, question)?;
    let listed = view.request.get("listed").unwrap_or_default();
    let key = [view.state.run.clone(), listed.into(), one_line(question)];
    let mut asked = app.follow_ups.0.lock().unwrap_or_else(PoisonError::into_inner);
    let is_alive = |run: &&String| app.manager.snapshot(run).is_running || app.find(run).is_ok();
    let run = match asked.get(&key).filter(is_alive) {
        Some(run) => run.clone(),
        None => app.manager.ask(&view.state.run, question, Vec::new()).map_err(without_flags)?,
    };
    asked.insert(key, run.clone());
    Ok(Reply::Redirect(run_url(&run, "")))
}

fn check(view: &View, question: &str) -> Result<()> {
    let mut paths = view.state.start.inputs.corpus.iter();
    if !question.contains(char::is_alphanumeric) {
        Err(Error::new("the question is empty", "Type what you want to know."))
    } else if question.len() > MAX_QUESTION_BYTES {
        Err(Error::new("the question is too long", "Shorten it."))
    } else if !originals::are_trusted(view.state) {
        Err(not_ours())
    } else if let Some(gone) = paths.find(|path| !Path::new(path).exists()) {
        Err(Error::new(
            format!("this run's files are no longer at {gone}"),
            "Put them back, or ask from the start page.",
        ))
    } else {
        Ok(())
    }
}

fn not_ours() -> Error {
    Error::new(
        "this run was set up by someone else, or on another computer",
        "Its files and services are not opened here. Ask from the start page, with your own.",
    )
}

fn without_flags(error: Error) -> Error {
    match &error.next {
        next if next.contains("--trust") => not_ours(),
        next if next.contains("--") || next.contains("inquest ") => {
            Error::new(error.cause, "Ask from the start page instead.")
        }
        _ => error,
    }
}

/// `None` for a run that is gone or cannot be read.
fn start_of(view: &View, run: &str) -> Option<Start> {
    match view.ledger.last_of_kind(run, "run").ok()?? {
        Entry { event: Event::Start(start), .. } => Some(start),
        _ => None,
    }
}

/// The link from a follow-up to the run before it.
pub fn earlier(view: &View) -> Markup {
    html! {
        @if let Some(follows) = &view.state.start.follows {
            p.muted.follows {
                @match start_of(view, &follows.run) {
                    Some(start) => { "A follow-up to " a href=(run_url(&follows.run, "")) { (start.question) } }
                    None => "A follow-up to a run that is no longer here.",
                }
            }
        }
    }
}

/// The form, and the follow-ups so far. A refused question comes back with its reason.
pub fn section(view: &View, refusal: Option<&Error>) -> Result<Markup> {
    let state = view.state;
    // A review's table has no files of its own.
    if state.start.inputs.review().is_some() {
        return Ok(html! {});
    }
    let runs = view.ledger.runs()?.into_iter().skip_while(|run| *run != state.run);
    let later = Vec::from_iter(runs.filter_map(|run| {
        let start = start_of(view, &run)?;
        (start.follows?.run == state.run).then_some((run, start.question))
    }));
    let searched = Vec::from_iter(state.setup.providers.iter().map(|it| format!("“{}”", it.label)));
    let typed = refusal.and(view.request.get("question"));
    Ok(html! {
        section.follow-up aria-label="Follow-ups" {
            form.inline method="post" action=(view.url("ask")) {
                @if let Some(error) = refusal { (alert(error)) }
                input type="hidden" name="listed" value=(later.len());
                label {
                    span { "Ask a follow-up" }
                    input name="question" value=[typed] required autocomplete="off"
                        autofocus[refusal.is_some()] aria-describedby="follow-up-reach";
                }
                button.primary { "Ask" }
            }
            p.muted id="follow-up-reach" {
                "It starts a new run, which searches " (searched.join(", "))
                @if state.policy.has_model() { ", with the same language model" } "."
            }
            @if !later.is_empty() {
                ul aria-label="Asked so far" {
                    @for (run, question) in &later { li { a href=(run_url(run, "")) { (question) } } }
                }
            }
        }
    })
}
