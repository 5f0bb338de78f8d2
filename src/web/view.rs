//! One request's view of one run, and the frame of that run's pages.

use super::layout::{alert, frame, run_url};
use super::request::Request;
use super::runs::History;
use inquest_core::record::{Claim, ClaimId, SourceId, name_of};
use inquest_core::state::{Phase, State};
use inquest_engine::{ProgressSnapshot, Status};
use inquest_ledger::Ledger;
use inquest_report::html::badge;
use maud::{Markup, html};

const TABS: [(&str, &str); 7] = [
    ("", "Report"),
    ("graph", "Graph"),
    ("stop", "Stop review"),
    ("searches", "Searches"),
    ("sources", "Sources"),
    ("messages", "Messages"),
    ("figures", "Figures"),
];

pub struct View<'a> {
    pub ledger: &'a Ledger,
    pub state: &'a State,
    pub history: &'a History,
    pub progress: ProgressSnapshot,
    pub request: &'a Request,
}

impl View<'_> {
    pub fn url(&self, rest: &str) -> String {
        run_url(&self.state.run, rest)
    }

    pub fn quote_url(&self, claim: ClaimId) -> String {
        self.url(&format!("quotes/{claim}"))
    }

    pub fn source_url(&self, id: &SourceId) -> String {
        self.url(&format!("sources/{id}"))
    }

    pub fn source_title(&self, id: &SourceId) -> &str {
        self.state.sources.get(id).map_or("", |source| source.label())
    }

    /// Each with its stance, and a link to it in its source.
    pub fn quotes<'a>(&self, claims: impl Iterator<Item = &'a Claim>) -> Markup {
        html! {
            ul.plain {
                @for claim in claims {
                    li {
                        (badge(&name_of(claim.stance))) " “" (claim.quote) "” "
                        a.cite href=(self.quote_url(claim.id)) { (claim.id) }
                    }
                }
            }
        }
    }

    /// Whether this server or another process drives the run.
    pub fn is_running(&self) -> bool {
        let is_open = self.state.phase != Phase::Done && !self.state.paused;
        self.progress.is_running || is_open && self.ledger.is_driven(&self.state.run)
    }

    pub fn has_report(&self) -> bool {
        self.state.phase == Phase::Done && !self.progress.is_running
    }

    pub fn page(&self, tab: &str, content: Markup) -> String {
        let state = self.state;
        let is_running = self.is_running();
        let rule = state.stopped_by().filter(|_| !is_running);
        let status = rule.map_or_else(|| name_of(Status::of(state, is_running)), name_of);
        let bar = html! {
            span.asked { (state.start.question) }
            span.muted { @if rule.is_some() { "stopped by " } (badge(&status)) }
            nav.tabs aria-label="This run" {
                @for (path, name) in TABS {
                    a href=(self.url(path)) aria-current=[(path == tab).then_some("page")] {
                        @if path.is_empty() && !self.has_report() { "Progress" } @else { (name) }
                    }
                }
            }
        };
        // A page that waits for a person's key must not change under them.
        let is_live = is_running && self.progress.card.is_none();
        let main = html! {
            main id="main" data-live[is_live] {
                @if let Some(error) = &self.progress.error { (alert(error)) }
                (content)
            }
        };
        frame(&state.start.question, bar, main)
    }
}
