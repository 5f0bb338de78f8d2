//! The report, its figures, and the files to hand on.

use crate::web::reply::{Reply, not_found};
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_engine::last_report;
use inquest_report::export::EXPORTS;
use inquest_report::html;
use inquest_report::{Format, REPORTS};
use maud::{Markup, html};

pub fn page(view: &View) -> Result<Markup> {
    // The report stays as it was written until the run goes on.
    let then = view
        .history
        .is_steered
        .then(|| last_report(view.ledger, &view.state.run))
        .transpose()?
        .flatten();
    let state = then.as_ref().map_or(view.state, |it| &it.state);
    let seal = state.report.as_ref().map_or("", |written| &written.seal);
    let seal = then.as_ref().map_or(seal, |it| &it.seal);
    let reports = REPORTS.iter().filter(|it| it.fits(state.workflow()));
    let reports = Vec::from_iter(reports.map(Format::name));
    let exports = EXPORTS.iter().map(Format::name).filter(|name| !reports.contains(name));
    let formats = reports.iter().copied().chain(exports);
    Ok(html! {
        @if view.history.is_steered {
            form.note method="post" action=(view.url("resume")) {
                "The run has been steered since this report was written. "
                button.primary { "Go on, and write it again" }
            }
        }
        article { (html::report(state, seal, &|claim| view.quote_url(claim))) }
        nav.filters aria-label="Download" {
            "Download:"
            @for format in formats { a href={ (view.url("download")) "?format=" (format) } { (format) } }
        }
    })
}

pub fn figures(view: &View) -> Markup {
    html! {
        h1 { "The figures" }
        @if let Some(figures) = html::figures(view.state, &|claim| view.quote_url(claim)) {
            (figures)
        } @else {
            p.muted {
                "This run checked no figures. The market policy does, and a question about change "
                "gets a dated table."
            }
        }
    }
}

pub fn download(view: &View) -> Result<Reply> {
    let (asked, run) = (view.request.get("format").unwrap_or("html"), &view.state.run);
    let report = Format::find(REPORTS, asked).filter(|it| it.fits(view.state.workflow()));
    let (ending, kind, bytes) = if let Some(format) = report {
        let unwritten = || Error::new("the run has no report yet", "Let it finish, or stop it.");
        let last = last_report(view.ledger, run)?.ok_or_else(unwritten)?;
        let bytes = format.render_stored(&last.state, &last.markdown, &last.seal).into_file();
        (format.extension, format.media_type, bytes)
    } else if let Some(format) = Format::find(EXPORTS, asked) {
        let text = format.write(view.state, &view.ledger.export_metadata(run)?, false);
        (format.extension, format.media_type, text.into_bytes())
    } else {
        return Ok(not_found());
    };
    let id = view.state.short_id().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    Ok(Reply::Download(format!("inquest-{id}.{ending}"), kind, bytes))
}
