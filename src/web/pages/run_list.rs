//! The list of runs, and deleting one.

use crate::web::app::App;
use crate::web::layout::{alert, frame, gone, paged, query, run_url};
use crate::web::reply::Reply;
use crate::web::request::Request;
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_core::record::{Entry, Event};
use inquest_ledger::Ledger;
use inquest_report::html::badge;
use maud::{Markup, html};

const UNREADABLE: &str = "A run that cannot be read";

/// Its question, and when it began.
fn opening(ledger: &Ledger, run: &str) -> (String, Option<String>) {
    match ledger.last_of_kind(run, "run") {
        Ok(Some(Entry { at, event: Event::Start(start), .. })) => (start.question, Some(at)),
        _ => (UNREADABLE.into(), None),
    }
}

fn time(at: Option<&str>) -> Markup {
    let moment = at.and_then(|it| it.parse::<jiff::Timestamp>().ok());
    let local = moment.map(|it| it.to_zoned_datetime(jiff::tz::TimeZone::system()));
    html! {
        @if let Some(local) = local {
            time datetime=[at] { (local.strftime("%-d %b %Y, %H:%M").to_string()) }
        }
    }
}

pub fn section(app: &App, request: &Request) -> Result<Markup> {
    let path = &app.manager.ledger;
    let Some(ledger) = Ledger::exists(path)?.then(|| Ledger::open(path)).transpose()? else {
        return Ok(html! {});
    };
    let mut runs = ledger.runs()?;
    runs.reverse();
    let (find, is_empty) = (request.get("find").unwrap_or_default(), runs.is_empty());
    // A search looks in every answer, and otherwise only those on this page are needed.
    let wanted = if find.is_empty() { paged(request, runs.clone()).0 } else { runs.clone() };
    let is_current = app.summaries.refresh(&ledger, &app.runs, wanted)?;
    let words = find.to_lowercase();
    runs.retain(|run| {
        words.is_empty() || {
            let summary = app.summaries.get(run).map(|it| format!("{} {}", it.status, it.outcome));
            let text = format!("{} {}", opening(&ledger, run).0, summary.unwrap_or_default());
            let text = text.to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        }
    });
    let is_long = paged(request, runs.clone()).0.len() < runs.len();
    let (runs, pager) = paged(request, runs);
    let is_live = !is_current || runs.iter().any(|run| ledger.is_driven(run));
    let place = query(&[("find", find), ("page", request.get("page").unwrap_or_default())]);
    Ok(html! {
        section id="runs" data-live[is_live] data-from={ "/" (place) } {
            @if !is_empty { h2 { "Your runs" } }
            @if request.get("deleted").is_some() { p.note role="status" { "The run was deleted." } }
            @if !is_empty {
                form.inline action="/#runs" role="search" {
                    input type="search" name="find" value=(find) data-key="/"
                        aria-label="Search your runs" placeholder="A question or an answer";
                    button { "Find" }
                }
                ul.plain.runs { @for run in &runs { (row(app, &ledger, run)) } }
                @if runs.is_empty() && is_current {
                    p.muted { "No run has those words. " a href="/#runs" { "Show them all" } }
                }
                @if is_long { (pager) }
            }
        }
    })
}

fn row(app: &App, ledger: &Ledger, run: &str) -> Markup {
    let ((question, at), summary) = (opening(ledger, run), app.summaries.get(run));
    html! {
        li {
            a.question href=(run_url(run, "")) { (question) }
            @if let Some(it) = summary.as_ref().filter(|it| !it.outcome.is_empty()) { p { (it.outcome) } }
            div.muted {
                @if let Some(summary) = &summary { (badge(summary.status)) }
                (time(at.as_deref()))
                a href=(run_url(run, "delete")) aria-label={ "Delete “" (question) "”" } { "Delete" }
            }
        }
    }
}

/// Asks first. It takes no fold, so that a damaged run can be deleted too.
pub fn delete(app: &App, request: &Request, run: &str) -> Result<Reply> {
    let Some((run, ledger)) = app.find(run).ok().filter(|found| found.0 == run) else {
        return Ok(Reply::Page(StatusCode::NOT_FOUND, gone()));
    };
    let (question, at) = opening(&ledger, &run);
    let is_running = ledger.is_driven(&run) || app.manager.snapshot(&run).is_running;
    drop(ledger);
    let running = || {
        let next = "Open it and stop it first. If you are screening it, choose to leave for now.";
        Error::new("this run is still going, so it cannot be deleted", next)
    };
    let mut refusal = is_running.then(running);
    if request.is_post && !is_running {
        let deleted = app.manager.delete(&run);
        app.runs.forget(&run);
        app.summaries.forget(&run);
        match deleted {
            Ok(true) => return Ok(Reply::Redirect("/?deleted=1#runs".into())),
            Ok(false) => refusal = Some(running()),
            Err(error) => refusal = Some(error),
        }
    }
    let main = html! {
        main id="main" {
            h1 { "Delete this run?" }
            form.card method="post" action=(run_url(&run, "delete")) {
                @if let Some(error) = &refusal { (alert(error)) }
                h2 { a href=(run_url(&run, "")) { (question) } }
                p.muted { (time(at.as_deref())) }
                p {
                    "Its answer, its quotes and every decision that people made in it will be gone "
                    "for good. Your files, your downloads and your other runs stay."
                }
                div.inline {
                    button.danger disabled[is_running] { "Delete for good" }
                    a.quiet href="/#runs" { "Keep it" }
                }
            }
        }
    };
    let code = if request.is_post { StatusCode::CONFLICT } else { StatusCode::OK };
    Ok(Reply::Page(code, frame("Delete this run?", html! {}, main)))
}
