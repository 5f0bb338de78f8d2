//! The report, its figures, and the files to hand on.

use super::follow_up;
use crate::web::app::App;
use crate::web::reply::{Reply, not_found};
use crate::web::view::View;
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_core::Workflow;
use inquest_core::state::State;
use inquest_engine::{LastReport, last_report, present_seal};
use inquest_report::export::{EXPORTS, Export, Selection};
use inquest_report::{Format, REPORTS, docx, html};
use maud::{Markup, html};

/// A review's files, each as its label and its query.
const REVIEW_FILES: [(&str, &str); 13] = [
    ("Report (Word)", "docx"),
    ("Report (HTML)", "html"),
    ("Report (Markdown)", "md"),
    ("Flow diagram (SVG)", "flow"),
    ("Methods and diagram (Word)", "methods&as=docx"),
    ("Search appendix (Word)", "appendix&as=docx"),
    ("Included (RIS)", "ris"),
    ("Excluded (RIS)", "ris&which=excluded"),
    ("Included (BibTeX)", "bibtex"),
    ("All decisions (Excel)", "xlsx"),
    ("All decisions (CSV)", "records"),
    ("Quotes (CSV)", "csv"),
    ("Data (JSON)", "json"),
];

pub fn page(view: &View) -> Result<Markup> {
    match view.state.workflow() {
        Workflow::Review => review(view),
        _ => answer(view, None),
    }
}

/// Starts a follow-up, or shows the report again with the reason beside the question.
pub fn ask(app: &App, view: &View) -> Result<Reply> {
    match follow_up::ask(app, view) {
        Err(error) if view.has_report() => {
            let page = view.page(view.report_tab(), answer(view, Some(&error))?);
            Ok(Reply::Page(StatusCode::BAD_REQUEST, page))
        }
        reply => reply,
    }
}

fn with_links<T>(view: &View, render: impl FnOnce(html::Links) -> T) -> T {
    let claim = |claim| view.quote_url(claim);
    let page = |page| match page {
        html::Page::Start => "/".into(),
        html::Page::StartReview => "/review".into(),
        html::Page::Stop => view.link("stop", &[]),
        html::Page::Searches => view.link("searches", &[]),
        html::Page::Sources => view.link("sources", &[]),
        html::Page::Table => view.link("table", &[]),
        html::Page::Appendix => view.link("download", &[("format", "appendix"), ("as", "docx")]),
    };
    render(html::Links { claim: Some(&claim), page: Some(&page) })
}

fn answer(view: &View, refusal: Option<&Error>) -> Result<Markup> {
    let state = view.state;
    let html::Report { lead, grounds, rest } = with_links(view, |links| html::report(state, links));
    let seal = present_seal(view.ledger, &state.run)?.unwrap_or_default();
    Ok(html! {
        (downloads(view, &formats(state)))
        @if view.history.is_steered {
            form.note method="post" action=(view.url("resume")) {
                "The run has been steered since this report was written. Every page and download "
                "shows it as it now stands. Going on reads for the answer again, and may search. "
                button.primary { "Go on, and write it again" }
            }
        }
        (follow_up::earlier(view))
        article { (lead) (grounds) (follow_up::section(view, refusal)?) (rest) }
        (provenance(state, &seal))
    })
}

/// It shows the answers as they now are, and its files come first, above its long lists.
fn review(view: &View) -> Result<Markup> {
    let LastReport { state, seal, .. } = written(view)?;
    let files = if state.is_first_look() { formats(&state) } else { REVIEW_FILES.into() };
    let html::Report { lead, grounds, rest } =
        with_links(view, |links| html::report(&state, links));
    Ok(html! {
        (downloads(view, &files))
        article { (lead) (grounds) (rest) }
        (provenance(&state, &seal))
    })
}

/// What a downloaded report ends with, so that the two can be matched.
fn provenance(state: &State, seal: &str) -> Markup {
    html! {
        details.provenance.muted {
            summary { "The record behind this report" }
            p { "Run " code { (state.short_id()) } ", with the seal " code { (seal) } "." }
        }
    }
}

fn written(view: &View) -> Result<LastReport> {
    let unwritten = || Error::new("the run has no report yet", "Let it finish, or stop it.");
    last_report(view.ledger, &view.state.run)?.ok_or_else(unwritten)
}

/// Every format that the run has, labelled by its name.
fn formats(state: &State) -> Vec<(&'static str, &'static str)> {
    let reports = REPORTS.iter().filter(|it| it.fits(state.workflow()));
    let reports = Vec::from_iter(reports.map(Format::name));
    let exports = EXPORTS.iter().filter(|it| it.check(state).is_ok()).map(Format::name);
    let exports = exports.filter(|name| !reports.contains(name));
    reports.iter().copied().chain(exports).map(|name| (name, name)).collect()
}

fn downloads(view: &View, files: &[(&str, &str)]) -> Markup {
    html! {
        nav.filters aria-label="Download" {
            "Download:"
            @for (label, query) in files { a href={ (view.url("download")) "?format=" (query) } { (label) } }
        }
    }
}

pub fn figures(view: &View) -> Markup {
    html! {
        h1 { "The figures" }
        @if let Some(figures) = with_links(view, |links| html::figures(view.state, links)) {
            (figures)
        } @else {
            p.muted {
                "This run has no checked figures. A market brief checks its figures, and a "
                "question about change gets a dated table."
            }
        }
    }
}

pub fn download(view: &View) -> Result<Reply> {
    let asked = view.request.get("format").unwrap_or("html");
    let report = Format::find(REPORTS, asked).filter(|it| it.fits(view.state.workflow()));
    let (ending, kind, bytes) = if let Some(format) = report {
        let last = written(view)?;
        let bytes = format.render_stored(&last.state, &last.markdown, &last.seal).into_file();
        (format!(".{}", format.extension), format.media_type, bytes)
    } else if let Some(format) = Format::find(EXPORTS, asked) {
        export(view, format)?
    } else {
        return Ok(not_found());
    };
    let id = view.state.short_id().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    Ok(Reply::Download(format!("inquest-{id}{ending}"), kind, bytes))
}

/// The end of the file's name, its media type and its bytes.
fn export(view: &View, format: &Export) -> Result<(String, &'static str, Vec<u8>)> {
    let (state, name) = (view.state, format.name());
    format.check(state)?;
    let metadata = view.ledger.export_metadata(&state.run)?;
    let for_word = view.request.get("as") == Some(docx::FORMAT.extension);
    if let Some(bytes) = for_word.then(|| format.word(state, &metadata)).flatten() {
        return Ok((format!("-{name}.docx"), docx::FORMAT.media_type, bytes));
    }
    let (selection, part) = match view.request.get("which") {
        Some("excluded") => (Selection::Excluded, "-excluded".into()),
        _ if format.is_for_reviews() => (Selection::Included, format!("-{name}")),
        _ => (Selection::Included, String::new()),
    };
    let bytes = format.write(state, &metadata, selection).into_bytes();
    Ok((format!("{part}.{}", format.extension), format.media_type, bytes))
}
