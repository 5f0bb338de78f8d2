//! The button that fetches a review's open full texts, in the background.

use crate::web::layout::alert;
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_common::progress::Progress;
use inquest_common::text::count;
use inquest_core::state::State;
use inquest_engine::open_copies::{self, Catalogue, Plan};
use inquest_engine::threads;
use inquest_ledger::Ledger;
use maud::{Markup, html};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

enum Status {
    Working(String),
    /// With how many were attached, and whether a page has said so yet.
    Ended(Result<usize>, bool),
}

/// Each review's latest fetch.
#[derive(Default, Clone)]
pub struct Fetches(Arc<Mutex<HashMap<String, Status>>>);

struct Reporter {
    fetches: Fetches,
    run: String,
}

impl Progress for Reporter {
    fn working(&self, line: &str) {
        self.fetches.all().insert(self.run.clone(), Status::Working(line.into()));
    }
}

impl Fetches {
    fn all(&self) -> MutexGuard<'_, HashMap<String, Status>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `told` is the number of records that the page said would be disclosed.
    pub fn start(&self, mut ledger: Ledger, state: &State, told: &str) -> Result<()> {
        let plan = Plan::new(state, &Catalogue::ALL, &[])?;
        let mut all = self.all();
        if matches!(all.get(&state.run), Some(Status::Working(_))) {
            return Ok(());
        }
        if told != plan.records.len().to_string() {
            let cause = "the missing records have changed since the page was shown";
            return Err(Error::new(cause, "Nothing was sent. This is how it stands now."));
        }
        let reporter = Reporter { fetches: self.clone(), run: state.run.clone() };
        threads::spawn(move || {
            let made = threads::block_on(plan.fetch(&mut ledger, &reporter));
            let Reporter { fetches, run } = reporter;
            fetches.all().insert(run, Status::Ended(made.map(|it| it.len()), false));
        })?;
        all.insert(state.run.clone(), Status::Working("Fetching".into()));
        Ok(())
    }

    pub fn form(&self, view: &View, action: &str) -> Markup {
        let missing = open_copies::missing(view.state).len();
        let outcome = match self.all().get_mut(&view.state.run) {
            Some(Status::Working(line)) => {
                return html! { p data-live role="status" { (line) "…" } };
            }
            Some(Status::Ended(ending, was_shown)) => {
                // This page's state may be from before the last records were stored.
                let may_be_stale = !std::mem::replace(was_shown, true);
                html! {
                    div data-live[may_be_stale] {
                        @match &*ending {
                            Ok(made) => p role="status" { "The fetch attached " (count(*made, "full text")) "." },
                            Err(error) => (alert(error)),
                        }
                    }
                }
            }
            None => html! {},
        };
        html! {
            (outcome)
            @if missing > 0 {
                form method="post" action=(action) {
                    input type="hidden" name="records" value=(missing);
                    p.muted { (open_copies::disclosure(&Catalogue::ALL, missing)) }
                    p { button name="do" value="fetch" { "Fetch open full texts" } }
                }
            }
        }
    }
}
