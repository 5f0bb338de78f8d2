//! What every page has, and the controls that several share.

use super::routes::Ask;
use super::runs::Board;
use inquest_common::error::Error;
use inquest_common::text::grouped;
use inquest_core::record::{Claim, ClaimId, SourceId, name_of};
use inquest_core::state::{Phase, State};
use inquest_engine::{ProgressSnapshot, Status};
use inquest_ledger::Ledger;
use inquest_report::html::{Element, Html, badge, document, el};

const PAGE: usize = 50;
const TABS: [(&str, &str); 7] = [
    ("", "Report"),
    ("graph", "Graph"),
    ("stop", "Stop review"),
    ("searches", "Searches"),
    ("sources", "Sources"),
    ("messages", "Messages"),
    ("figures", "Figures"),
];

/// One request's look at one run.
pub struct View<'a> {
    pub ledger: &'a Ledger,
    pub state: &'a State,
    pub board: &'a Board,
    pub glance: ProgressSnapshot,
    pub ask: &'a Ask,
}

/// `bar` goes beside the name. The script fills the panel with a quote in its source.
pub fn frame(title: &str, bar: impl IntoIterator<Item = Element>, main: Element) -> String {
    let head = [
        el("link").attr("rel", "stylesheet").attr("href", "/app.css"),
        el("link").attr("rel", "icon").attr("href", "/icon.svg"),
        el("script").attr("src", "/app.js").attr("defer", ""),
    ];
    let panel = el("aside")
        .attr("id", "panel")
        .attr("hidden", "")
        .attr("tabindex", -1)
        .attr("aria-label", "The source");
    let body = el("body")
        .with(link("#main", "Skip to the content").class("skip"))
        .with(el("header").attr("id", "bar").with(link("/", "Inquest").class("brand")).all(bar))
        .with(el("div").class("columns").with(main.attr("id", "main")).with(panel));
    document(&format!("{title} · Inquest"), head, body)
}

pub fn alert(Error { cause, next }: &Error) -> Element {
    let cause = el("strong").with(format!("Not done: {}.", cause.trim_end_matches('.')));
    el("p").class("note bad").attr("role", "alert").with(cause).with(format!(" {next}"))
}

pub fn trouble(error: &Error) -> String {
    frame("Not done", [], el("main").with(alert(error)).with(el("p").with(link("/", "All runs"))))
}

pub fn link(to: impl ToString, text: impl Into<Html>) -> Element {
    el("a").attr("href", to).with(text)
}

pub fn button(text: &str) -> Element {
    el("button").with(text)
}

pub fn hidden(name: &str, value: impl ToString) -> Element {
    el("input").attr("type", "hidden").attr("name", name).attr("value", value)
}

pub fn field(label: &str, control: Element) -> Element {
    el("label").with(el("span").with(label)).with(control)
}

pub fn muted(text: impl Into<Html>) -> Element {
    el("p").class("muted").with(text)
}

/// The page of a list that the request asks for, and the links to its neighbours.
pub fn paged<T>(ask: &Ask, mut items: Vec<T>) -> (Vec<T>, Element) {
    let (all, last) = (items.len(), items.len().div_ceil(PAGE).max(1));
    let page = ask.get("page").and_then(|it| it.parse().ok()).unwrap_or(1_usize).clamp(1, last);
    let shown = Vec::from_iter(items.drain((page - 1) * PAGE..).take(PAGE));
    let to = |page: usize, text: &str, rel: &str| {
        let kept = ask.fields.iter().filter(|it| ["show", "find"].contains(&&*it.0));
        let mut query = url::form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(kept).append_pair("page", &page.to_string());
        link(format!("?{}", query.finish()), text).attr("rel", rel)
    };
    let place = match all {
        0 => "Nothing here.".into(),
        _ => format!(
            "{} to {} of {}",
            grouped((page - 1) * PAGE + 1),
            grouped((page * PAGE).min(all)),
            grouped(all)
        ),
    };
    let pager = el("nav")
        .class("pager")
        .attr("aria-label", "Pages")
        .all((page > 1).then(|| to(page - 1, "← Previous", "prev")))
        .with(el("span").class("muted").with(place))
        .all((page < last).then(|| to(page + 1, "Next →", "next")));
    (shown, pager)
}

/// Links that set `show`, each with how many it would show. The first is the default.
pub fn filters(ask: &Ask, choices: &[(&str, usize)]) -> Element {
    let shown = ask.get("show").or(choices.first().map(|it| it.0));
    let choice = |&(name, number): &(&str, usize)| {
        let text = format!("{name} {}", grouped(number));
        link(format!("?show={name}"), text).attr_if(shown == Some(name), "aria-current", "true")
    };
    el("nav").class("filters").attr("aria-label", "Filter").all(choices.iter().map(choice))
}

pub fn run_url(run: &str, rest: &str) -> String {
    let run = String::from_iter(url::form_urlencoded::byte_serialize(run.as_bytes()));
    format!("/runs/{run}/{rest}")
}

impl View<'_> {
    pub fn url(&self, rest: &str) -> String {
        run_url(&self.state.run, rest)
    }

    pub fn quote_url(&self, claim: ClaimId) -> String {
        self.url(&format!("quotes/{claim}"))
    }

    /// Each with its stance, and a link to it in its source.
    pub fn quotes<'a>(&self, claims: impl Iterator<Item = &'a Claim>) -> Element {
        let item = |claim: &Claim| {
            let cite = link(self.quote_url(claim.id), claim.id.to_string()).class("cite");
            el("li")
                .with(badge(&name_of(claim.stance)))
                .with(format!(" “{}” ", claim.quote))
                .with(cite)
        };
        el("ul").class("plain").all(claims.map(item))
    }

    /// It opens in the panel.
    pub fn source_link(&self, id: &SourceId) -> Element {
        let title = self.state.sources.get(id).map_or("", |source| source.label());
        link(self.url(&format!("sources/{id}")), title).class("peek")
    }

    pub fn form(&self, action: &str) -> Element {
        el("form").attr("method", "post").attr("action", self.url(action))
    }

    /// Whether this server or another process drives the run.
    pub fn is_running(&self) -> bool {
        let is_open = self.state.phase != Phase::Done && !self.state.paused;
        self.glance.is_running || is_open && self.ledger.is_driven(&self.state.run)
    }

    pub fn has_report(&self) -> bool {
        self.state.phase == Phase::Done && !self.glance.is_running
    }

    pub fn page(&self, tab: &str, content: Html) -> String {
        let state = self.state;
        let is_running = self.is_running();
        let rule = state.stopped_by().filter(|_| !is_running);
        let status = rule.map_or_else(|| name_of(Status::of(state, is_running)), name_of);
        let tabs = TABS.map(|(path, name)| {
            let name = if path.is_empty() && !self.has_report() { "Progress" } else { name };
            link(self.url(path), name).attr_if(path == tab, "aria-current", "page")
        });
        let bar = [
            el("span").class("asked").with(&state.start.question),
            el("span").class("muted").all(rule.map(|_| "stopped by ")).with(badge(&status)),
            el("nav").class("tabs").attr("aria-label", "This run").all(tabs),
        ];
        // A page that waits for a person's key must not change under them.
        let is_live = is_running && self.glance.card.is_none();
        let main =
            el("main").attr_if(is_live, "data-live", "").all(self.glance.error.as_ref().map(alert));
        frame(&state.start.question, bar, main.with(content))
    }
}
