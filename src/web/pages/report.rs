//! The report, its figures, and the files to hand on.

use crate::web::layout::{View, button, link, muted};
use crate::web::routes::{Reply, missing};
use inquest_common::error::{Error, Result};
use inquest_engine::last_report;
use inquest_report::export::EXPORTS;
use inquest_report::html::{self, Html, el};
use inquest_report::{Format, REPORTS};

pub fn page(view: &View) -> Result<Html> {
    // The report stays as it was written until the run goes on.
    let then = view
        .board
        .is_steered
        .then(|| last_report(view.ledger, &view.state.run))
        .transpose()?
        .flatten();
    let state = then.as_ref().map_or(view.state, |it| &it.0);
    let seal = state.report.as_ref().map_or("", |written| &written.seal);
    let changed = view.board.is_steered.then(|| {
        let note = view
            .form("resume")
            .class("note")
            .with("The run has been steered since this report was written. ");
        note.with(button("Go on, and write it again").class("primary"))
    });
    let formats = REPORTS.iter().map(Format::name).chain(EXPORTS.iter().map(Format::name));
    let files = formats.map(|format| link(view.url(&format!("download?format={format}")), format));
    let text = el("article").with(html::report(state, seal, &|claim| view.quote_url(claim)));
    Ok(el("div")
        .all(changed)
        .with(text)
        .with(
            el("nav").class("filters").attr("aria-label", "Download").with("Download:").all(files),
        )
        .into())
}

pub fn figures(view: &View) -> Html {
    let none = || {
        muted("This run checked no figures. The market policy does, and a question about change gets a dated table.").into()
    };
    let figures = html::figures(view.state, &|claim| view.quote_url(claim)).unwrap_or_else(none);
    Html::from_iter([el("h1").with("The figures").into(), figures])
}

pub fn download(view: &View) -> Result<Reply> {
    let (asked, run) = (view.ask.get("format").unwrap_or("html"), &view.state.run);
    let (ending, kind, text) = if let Some(format) = Format::find(EXPORTS, asked) {
        let text = format.write(view.state, &view.ledger.export_metadata(run)?, false);
        (format.extension, format.media_type, text)
    } else if let Some(format) = Format::find(REPORTS, asked) {
        let unwritten = || Error::new("the run has no report yet", "Let it finish, or stop it.");
        let (state, written) = last_report(view.ledger, run)?.ok_or_else(unwritten)?;
        let text = (format.render)(&state, &view.ledger.text(&written.text)?, &written.seal);
        (format.extension, format.media_type, text)
    } else {
        return Ok(missing());
    };
    let id = view.state.short_id().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    Ok(Reply::Download(format!("inquest-{id}.{ending}"), kind, text))
}
