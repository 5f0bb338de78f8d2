//! The forms that add a row or a column.

use super::address::url;
use crate::web::app::App;
use crate::web::layout::alert;
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_core::record::{GridRequest, SubId};
use inquest_engine::additions::{self, MAX_LABEL_CHARS};
use maud::{Markup, html};

/// Returns the address to go on from.
pub fn add(app: &App, view: &View) -> Result<String> {
    let typed = |what| {
        let is_sent = view.request.get("add") == Some(what);
        Vec::from_iter(is_sent.then(|| view.request.get(what).unwrap_or_default().to_string()))
    };
    let requests = additions::requests(view.state, &typed("row"), &typed("column"))?;
    if requests.is_empty() {
        return Err(Error::new("that is neither a row nor a column", "Use the page's buttons."));
    }
    app.manager.extend(&view.state.run, requests)?;
    Ok(url(view, view.request.get("cell").and_then(|it| it.parse().ok())))
}

/// Whether the request came from one of the forms that this grid has.
pub fn is_sent(view: &View, grid: &GridRequest) -> bool {
    let sent = view.request.get("add");
    sent == Some("column") || sent == Some("row") && !grid.rows.is_empty()
}

pub fn forms(
    view: &View,
    grid: &GridRequest,
    open: Option<SubId>,
    refusal: Option<&Error>,
) -> Markup {
    let form = |what: &str, hint: &str| {
        let refusal = refusal.filter(|_| view.request.get("add") == Some(what));
        // A live update leaves the element with this id in place.
        let reason = refusal.map(|_| "refusal");
        html! {
            form id={ "add-" (what) } method="post" action=(url(view, open)) {
                input type="hidden" name="add" value=(what);
                div.inline {
                    label {
                        span { "New " (what) }
                        input id={ "new-" (what) } name=(what) value=[refusal.and(view.request.get(what))]
                            placeholder=(hint) required maxlength=(MAX_LABEL_CHARS) autocomplete="off"
                            aria-invalid=[refusal.map(|_| "true")] aria-describedby=[reason];
                    }
                    button { "Add " (what) }
                }
                @if let Some(error) = refusal { div id=[reason] { (alert(error)) } }
            }
        }
    };
    let is_named = !grid.rows.is_empty();
    html! {
        div.pair id="additions" {
            @if is_named { (form("row", "A name")) }
            (form("column", if is_named { "net margin, or a question" } else { "Who funded it?" }))
        }
    }
}
