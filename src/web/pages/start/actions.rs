//! What the start form's buttons do.

use super::check::check;
use super::fields::{Fields, hidden};
use super::problems::{Problems, WHOLE, plain};
use super::read::typed_path;
use super::{files, form, preview};
use crate::web::app::App;
use crate::web::collections::Collection;
use crate::web::layout::{frame, run_url};
use crate::web::reply::{Reply, not_found};
use crate::web::request::Request;
use axum::http::StatusCode;
use inquest_common::error::Error;
use inquest_common::text::count;
use inquest_core::record::{Event, sha256};
use inquest_ledger::Ledger;
use maud::html;
use std::path::Path;
use std::sync::PoisonError;

fn refused(app: &App, form: &Request, problems: &Problems) -> Reply {
    Reply::Page(StatusCode::BAD_REQUEST, form::page(app, form, problems))
}

/// Every button but Start.
pub fn act(app: &App, form: &Request) -> Reply {
    let unchanged = || form::page(app, form, &Problems::default());
    let page = match (form.get("do"), form.get("forget").map(|id| app.collections.find(id))) {
        (Some("change"), _) | (_, Some(None)) => Ok(unchanged()),
        (Some("forget"), Some(Some(collection))) => forget(app, &collection).map(|()| unchanged()),
        (_, Some(Some(collection))) => Ok(confirmation(form, &collection)),
        (_, None) => check(app, form).map(|checked| preview::page(form, &checked)),
    };
    page.map_or_else(|it| refused(app, form, &it), |it| Reply::Page(StatusCode::OK, it))
}

/// A preview's `once` decides the run's id, so sending it again leads to the same run, even after
/// a restart.
pub fn start(app: &App, form: &Request) -> Reply {
    let id = form.get("once").map(|once| sha256(once)[..16].to_string());
    let is_begun = |id: &&String| app.manager.monitor(id).is_some() || app.find(id).is_ok();
    let begun = || id.as_ref().filter(is_begun).map(|id| Reply::Redirect(run_url(id, "")));
    if let Some(reply) = begun() {
        return reply;
    }
    let mut config = match check(app, form) {
        Ok(checked) => checked.config,
        Err(problems) => return refused(app, form, &problems),
    };
    let mut forms = app.start_forms.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(reply) = begun() {
        return reply;
    }
    config.id = id.clone().unwrap_or(config.id);
    match app.manager.start_checked(config) {
        Ok(run) => {
            form.lines("corpus").iter().for_each(|it| app.collections.remember(&typed_path(it)));
            forms.insert(run.clone(), form.clone());
            Reply::Redirect(run_url(&run, ""))
        }
        Err(error) => refused(app, form, &Problems::one(WHOLE, plain(&error))),
    }
}

/// The form of a run that failed as it opened, if it was started from one.
pub fn failed(app: &App, run: &str, error: &Error) -> Option<String> {
    let form = app.start_forms.lock().unwrap_or_else(PoisonError::into_inner).get(run).cloned()?;
    let whole = || Problems::one(WHOLE, format!("The run could not start. {}", plain(error)));
    Some(form::page(app, &form, &check(app, &form).err().unwrap_or_else(whole)))
}

/// A collection's line of the form, ticked, for the script to add after an upload.
pub fn collection(app: &App, id: &str) -> Reply {
    let Some(collection) = app.collections.find(id) else { return not_found() };
    let form = Request::of(&[("collection", id), ("draft_file", id)]);
    let item = files::item(&Fields { form: &form, problems: &Problems::default() }, &collection);
    Reply::Page(StatusCode::OK, item.into_string())
}

fn confirmation(form: &Request, collection: &Collection) -> String {
    let main = html! {
        main id="main" {
            h1 { "Forget “" (collection.name()) "”?" }
            form.card.start method="post" action="/" {
                (hidden(form))
                input type="hidden" name="forget" value=(collection.id);
                @if collection.is_uploaded {
                    p {
                        "This removes the app's copy of " (count(collection.files().count(), "file"))
                        ", and leaves your originals alone. Runs keep the text that they read, "
                        "but can no longer search these files."
                    }
                } @else {
                    p { "It leaves the list. Nothing in " (collection.root.display()) " is touched." }
                }
                p.onward {
                    button.primary name="do" value="forget" { "Forget it" }
                    button name="do" value="change" autofocus { "Keep it" }
                }
            }
        }
    };
    frame("Forget a collection", html! {}, main)
}

fn forget(app: &App, collection: &Collection) -> Result<(), Problems> {
    let field = if collection.is_draft() { "draft" } else { "corpus" };
    if collection.is_uploaded && is_in_use(app, &collection.root) {
        let problem =
            format!("A run is searching “{}”. Let it finish, or stop it.", collection.name());
        return Err(Problems::one(field, problem));
    }
    app.collections.forget(collection).map_err(|error| Problems::one(field, plain(&error)))
}

fn is_in_use(app: &App, root: &Path) -> bool {
    let (Ok(ledger), Ok(root)) = (Ledger::open(&app.manager.ledger), root.canonicalize()) else {
        return false;
    };
    let reads =
        |run: &String| match ledger.last_of_kind(run, "run").ok().flatten().map(|it| it.event) {
            Some(Event::Start(start)) => start.inputs.corpus.iter().any(|it| Path::new(it) == root),
            _ => false,
        };
    ledger.runs().unwrap_or_default().iter().any(|run| ledger.is_driven(run) && reads(run))
}
