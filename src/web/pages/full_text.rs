//! The full texts of a review: which records have one, and which files have no record.

use crate::web::app::App;
use crate::web::layout::{alert, filters, paged};
use crate::web::reply::Reply;
use crate::web::view::View;
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Quiet;
use inquest_core::record::{FullTextFile, Source, SourceId};
use inquest_core::state::State;
use inquest_engine::full_texts::{self, Change, FullTextBatch};
use inquest_ledger::Ledger;
use inquest_report::html::{outside_link, table};
use maud::{Markup, html};

const TAB: &str = "full-text";
const MISSING: &str = "missing";
const ATTACHED: &str = "attached";
const NOT_RETRIEVABLE: &str = "not retrievable";
const OTHER_FILES: &str = "other files";

fn list_of(state: &State, record: &SourceId) -> &'static str {
    match (state.full_text(record), state.why_not_retrieved(record)) {
        (Some(_), _) => ATTACHED,
        (_, Some(_)) => NOT_RETRIEVABLE,
        _ => MISSING,
    }
}

/// What a form says that it saw of a record, so that a stale one can be refused.
fn seen<'a>(state: &'a State, record: &SourceId) -> &'a str {
    state.full_text(record).map_or(list_of(state, record), |it| &it.id.0)
}

pub fn page(app: &App, view: &View) -> Markup {
    content(app, view, None)
}

fn content(app: &App, view: &View, error: Option<&Error>) -> Markup {
    let (state, request) = (view.state, view.request);
    if let Err(Error { cause, next }) = full_texts::check_review(state) {
        return html! { h1 { "Full texts" } p { "There are none: " (cause) ". " (next) } };
    }
    let (sought, files) = (state.sought(), full_texts::loose_files(state));
    let listed = |name: &str| {
        let own = sought.iter().filter(|it| list_of(state, it) == name);
        Vec::from_iter(own.filter_map(|it| state.sources.get(*it)))
    };
    let mut choices =
        [MISSING, ATTACHED, NOT_RETRIEVABLE].map(|it| (it, listed(it).len())).to_vec();
    choices.push((OTHER_FILES, files.len()));
    let shown = request.get("show").unwrap_or(MISSING);
    let list = if shown == OTHER_FILES {
        let (files, pager) = paged(request, files);
        let mut open = [listed(MISSING), listed(NOT_RETRIEVABLE)].concat();
        open.sort_by_key(|it| it.label());
        let rows = html! { @for file in files { (file_row(view, file, &open)) } };
        html! { (table(["File", "Attach it to"], rows)) (pager) }
    } else {
        let (records, pager) = paged(request, listed(shown));
        let rows = html! { @for record in records { (record_row(view, record)) } };
        html! { (table(["Record", "Full text"], rows)) (pager) }
    };
    html! {
        h1 { "Full texts" }
        p.muted {
            "Each file is matched to a record that passed the first stage, by the DOI or the title "
            "on its first page. Doubtful ones are left for you, under “other files”."
        }
        @if let Some(error) = error { (alert(error)) }
        form.inline method="post" action=(view.url(TAB)) {
            label {
                span { "A folder of PDFs on this computer" }
                input name="folder" required value=[request.get("folder")];
            }
            button.primary name="do" value="read" { "Read and attach" }
        }
        (app.fetches.form(view, &view.url(TAB)))
        (filters(request, &choices))
        (list)
        @if choices[1].1 > 0 {
            p { a href=(view.url("screen?stage=full-text")) { "Screen the full texts" } }
        }
    }
}

fn record_row(view: &View, record: &Source) -> Markup {
    let (state, meta, id) = (view.state, &record.meta, &record.id);
    let facts = [meta.authors.first(), meta.venue.as_ref(), meta.published.as_ref()];
    let facts = Vec::from_iter(facts.into_iter().flatten().map(String::as_str)).join(" · ");
    let form = |fields: Markup| {
        html! {
            form.inline method="post" action=(view.url(TAB)) {
                input type="hidden" name="record" value=(id);
                input type="hidden" name="seen" value=(seen(state, id));
                input type="hidden" name="show" value=(list_of(state, id));
                (fields)
            }
        }
    };
    html! {
        tr {
            td {
                a.peek href=(view.source_url(id)) { (record.label()) }
                p.muted { (facts) }
                @if let Some(doi) = &meta.doi {
                    p.muted { (outside_link(&format!("https://doi.org/{doi}"))) }
                }
            }
            td {
                @if let Some(text) = state.full_text(id) {
                    a.peek href=(view.source_url(&text.id)) { (text.meta.file.as_deref().unwrap_or_default()) }
                    p.muted { "Matched by " (state.attachments[id].matched_by) }
                    @if let Some(gaps) = state.gaps_in(&text.id) { p { "Read only in part: " (gaps) } }
                    (form(html! { button name="do" value="detach" { "Detach" } }))
                } @else if let Some(reason) = state.why_not_retrieved(id) {
                    (reason)
                    (form(html! { button name="do" value="detach" { "Look for it again" } }))
                } @else {
                    @if let Some(why) = state.why_not_fetched(id) { p.muted { "Not fetched. " (why) } }
                    details {
                        summary { "Attach, or give up" }
                        (form(html! {
                            input name="path" required aria-label="Its file" placeholder="Its file's path";
                            button name="do" value="attach-new" { "Attach" }
                        }))
                        (form(html! {
                            input name="reason" aria-label="Why it cannot be had" placeholder="Why not";
                            button name="do" value="not-retrievable" { "Not retrievable" }
                        }))
                    }
                }
            }
        }
    }
}

fn file_row(view: &View, file: &FullTextFile, open: &[&Source]) -> Markup {
    let (likely, others): (Vec<&Source>, Vec<&Source>) =
        open.iter().partition(|it| file.candidates.contains(&it.id));
    html! {
        tr {
            td {
                @match &file.source {
                    Some(id) => { a.peek href=(view.source_url(id)) { (file.name) } p.muted { "Not attached: " (file.problem) } }
                    None => { (file.name) p.muted { "Not read: " (file.problem) } }
                }
                @for id in &file.candidates {
                    p.muted { "See " a.peek href=(view.source_url(id)) { (view.source_title(id)) } }
                }
            }
            td {
                @if let Some(id) = file.source.as_ref().filter(|_| !open.is_empty()) {
                    form.inline method="post" action=(view.url(TAB)) {
                        input type="hidden" name="file" value=(id);
                        input type="hidden" name="show" value=(OTHER_FILES);
                        label {
                            select name="record" required aria-label={ "The record of " (file.name) } {
                                option value="" { "Choose a record" }
                                @for record in likely.iter().chain(&others) {
                                    option value=(record.id) { (record.label()) }
                                }
                            }
                        }
                        button name="do" value="attach" { "Attach" }
                    }
                }
            }
        }
    }
}

pub fn act(app: &App, view: &View) -> Result<Reply> {
    let shown = view.request.get("show").unwrap_or(MISSING);
    let query = String::from_iter(url::form_urlencoded::byte_serialize(shown.as_bytes()));
    Ok(match apply(app, view) {
        Ok(()) => Reply::Redirect(view.url(&format!("{TAB}?show={query}"))),
        Err(error) => {
            Reply::Page(StatusCode::BAD_REQUEST, view.page(TAB, content(app, view, Some(&error))))
        }
    })
}

fn apply(app: &App, view: &View) -> Result<()> {
    let state = view.state;
    let field = |name: &str| {
        let missing = || Error::new(format!("no {name} was given"), "Fill in the form.");
        view.request.get(name).ok_or_else(missing)
    };
    let read = |name| FullTextBatch::read(&[field(name)?.into()], &Quiet);
    let mut ledger = Ledger::open(&app.manager.ledger)?;
    if field("do")? == "read" {
        return full_texts::attach(&mut ledger, state, read("folder")?).map(drop);
    }
    if field("do")? == "fetch" {
        return app.fetches.start(ledger, state, field("records")?);
    }
    let record = field("record")?;
    if view.request.get("seen").is_some_and(|it| it != seen(state, &SourceId(record.into()))) {
        let cause = "that record's full text has changed since the page was shown";
        return Err(Error::new(cause, "This is how it stands now."));
    }
    let change = match field("do")? {
        "attach" => Change::Attach(field("file")?),
        "attach-new" => Change::AttachNew(read("path")?),
        "detach" => Change::Detach,
        "not-retrievable" => Change::NotRetrievable(view.request.get("reason").unwrap_or_default()),
        _ => return Err(Error::new("there is no such action", "Use the page's buttons.")),
    };
    full_texts::change(&mut ledger, state, record, change).map(drop)
}
