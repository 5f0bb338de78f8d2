//! One request's view of one run, and the frame of that run's pages.

use super::downloads;
use super::layout::{alert, frame, query, run_url};
use super::request::Request;
use super::runs::History;
use super::summaries::status;
use inquest_core::Workflow;
use inquest_core::record::{Claim, ClaimId, FactCheck, SourceId, name_of};
use inquest_core::state::{Phase, State};
use inquest_engine::ProgressSnapshot;
use inquest_ledger::Ledger;
use inquest_report::html::badge;
use maud::{Markup, html};

/// What most people need comes first.
const TABS: [(&str, &str); 8] = [
    ("table", "Table"),
    ("", "Report"),
    ("sources", "Sources"),
    ("figures", "Figures"),
    ("stop", "Stop review"),
    ("graph", "Subquestions"),
    ("searches", "Searches"),
    ("messages", "Activity"),
];

const REVIEW_TABS: [(&str, &str); 10] = [
    ("overview", "Overview"),
    ("duplicates", "Duplicates"),
    ("screen", "Screen"),
    ("conflicts", "Conflicts"),
    ("full-text", "Full texts"),
    ("table", "Extraction"),
    ("report", "Report"),
    ("sources", "Sources"),
    ("stop", "Stop review"),
    ("searches", "Searches"),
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

    /// With a query, which also keeps the name of the screener who is looking.
    pub fn link(&self, rest: &str, pairs: &[(&str, &str)]) -> String {
        let name = self.screener().filter(|_| self.is_review()).unwrap_or_default();
        self.url(rest) + &query(&[&[("as", name)], pairs].concat())
    }

    /// Who is looking. It is in the address, so that each tab has its own. `None` until one of
    /// several is chosen.
    pub fn screener(&self) -> Option<&str> {
        match self.state.screeners().as_slice() {
            [only] => Some(*only),
            names => names.iter().copied().find(|it| Some(*it) == self.request.get("as")),
        }
    }

    pub fn is_review(&self) -> bool {
        self.state.workflow() == Workflow::Review
    }

    pub fn is_team(&self) -> bool {
        self.state.policy.review.screeners.len() > 1
    }

    /// Whether its judgments are answers that a vote changes, and no program's scores.
    pub fn has_votes(&self) -> bool {
        self.is_review() && !self.state.is_first_look()
    }

    /// A judgment in a word. A program's first look rules nothing out.
    pub fn relevance(&self, is_relevant: bool) -> &'static str {
        match (is_relevant, self.state.is_first_look()) {
            (true, true) => "picked",
            (false, true) => "passed over",
            (true, _) => "relevant",
            (false, _) => "irrelevant",
        }
    }

    pub fn report_tab(&self) -> &'static str {
        if self.is_review() || self.state.grid().is_some() { "report" } else { "" }
    }

    pub fn quote_url(&self, claim: ClaimId) -> String {
        self.url(&format!("quotes/{claim}"))
    }

    pub fn source_url(&self, id: &SourceId) -> String {
        self.link(&format!("sources/{id}"), &[])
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
                        a.cite href=(self.quote_url(claim.id)) { "[source]" }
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

    /// For a page that is long to work out, and shows only what is in the run's events.
    pub fn cached(&self, render: impl FnOnce(&Self) -> Markup) -> Markup {
        let key = format!("{:?}", (&self.request.path, &self.request.fields, self.is_running()));
        self.history.cached(key, || render(self))
    }

    pub fn page(&self, tab: &str, content: Markup) -> String {
        let state = self.state;
        let is_running = self.is_running();
        let by_people = state.is_screened_by_people();
        let tabs = if self.is_review() { &REVIEW_TABS[..] } else { &TABS[..] };
        let tabs = tabs.iter().filter(|it| it.0 != "conflicts" || self.is_team());
        let tabs = tabs.filter(|it| it.0 != "table" || self.is_review() || state.grid().is_some());
        let FactCheck { checks, calculations, .. } = &state.fact_check;
        let has_figures = tab == "figures" || !checks.is_empty() || !calculations.is_empty();
        let tabs = tabs.filter(|it| it.0 != "figures" || has_figures);
        let bar = html! {
            span.asked { (state.start.question) }
            span.status { (badge(status(state, self.history, is_running))) }
            (downloads::menu(self))
            nav.tabs aria-label="This run" {
                @for &(path, name) in tabs {
                    @let to = if path.is_empty() { self.report_tab() } else { path };
                    a href=(self.link(to, &[])) aria-current=[(to == tab).then_some("page")] {
                        @if path.is_empty() && !self.has_report() { "Progress" } @else { (name) }
                    }
                }
            }
        };
        // A page that waits for a person's key must not change under them.
        let is_live = is_running && self.progress.card.is_none() && !by_people;
        // The reply to a form cannot be asked for again.
        let can_renew = !self.request.is_post && self.progress.card.is_none();
        let check = can_renew.then(|| self.url(&format!("changed?since={}", self.history.length)));
        let main = html! {
            main id="main" data-live[is_live] data-check=[check] {
                @if let Some(error) = &self.progress.error { (alert(error)) }
                (content)
            }
        };
        frame(&state.start.question, bar, main)
    }
}
