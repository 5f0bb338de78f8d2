//! What came back empty, failed, could not be read, or was changed by a person.

use super::blocks::{Line, Page};
use super::composer::Composer;
use super::phrases::reviewed;
use inquest_common::text::count;
use inquest_core::record::name_of;
use inquest_core::state::{Deferred, Search, State};
use std::collections::{BTreeMap, BTreeSet};

const MAX_LISTED: usize = 20;

impl Composer<'_> {
    pub fn failures(&mut self) {
        let kinds = [held_back, empty, failed, set_aside, deferred, unfetched, steered, unread];
        self.bullets(kinds.iter().flat_map(|kind| kind(self.state)).collect());
    }
}

fn held_back(state: &State) -> Vec<Line> {
    let labels = BTreeSet::from_iter(state.held_back().map(|it| it.proposal.label()));
    if labels.is_empty() {
        return Vec::new();
    }
    let rest = labels.len().saturating_sub(MAX_LISTED);
    let more = if rest > 0 { format!(", and {rest} more") } else { String::new() };
    let line = Line::new()
        .text("Held back from outside services, because private text helped to word them: ")
        .codes(labels.into_iter().take(MAX_LISTED))
        .text(format!("{more}. "))
        .text("To allow such searches, run or resume with ")
        .code("--set search.share_private=true")
        .or_link(2, Page::Searches, "See the searches");
    vec![line.text(".")]
}

fn empty(state: &State) -> Vec<Line> {
    // An empty search is no failure, and a short report lists no search terms.
    if super::composer::is_short(state) {
        return Vec::new();
    }
    let is_empty = |search: &&Search| {
        search.succeeded()
            && search.query.proposal.page == 0
            && search.outcome.iter().all(|it| it.hits.is_empty())
    };
    let labels = state.searches.values().filter(is_empty).map(|it| it.query.proposal.label());
    let labels = BTreeSet::from_iter(labels);
    let line = Line::new().text("Searches for which a provider returned nothing: ");
    if labels.is_empty() { Vec::new() } else { vec![line.codes(labels).text(".")] }
}

fn failed(state: &State) -> Vec<Line> {
    let mut failures: BTreeMap<_, usize> = BTreeMap::new();
    for search in state.searches.values() {
        let Some(failure) = search.failure() else { continue };
        *failures.entry((&search.query.provider, &failure.message)).or_default() += 1;
    }
    let lines = failures.into_iter().map(|((provider, message), times)| {
        let line = Line::new().text(format!("{} of ", count(times, "search")));
        line.code(provider).message(format!(" failed: {message}."))
    });
    lines.collect()
}

fn set_aside(state: &State) -> Vec<Line> {
    let names = state.setup.providers.iter().map(|provider| &provider.name);
    let lines = names.filter(|name| state.is_given_up(name, &state.policy)).map(|name| {
        let is_unmade = |it: &&Search| {
            let is_waiting = it.outcome.is_none() && it.query.repeats.is_none() && !it.query.held;
            it.query.provider == *name && is_waiting
        };
        let unmade = state.searches.values().filter(is_unmade).take(MAX_LISTED);
        Line::new()
            .code(name)
            .text(" was set aside, and got no later searches. Not searched there: ")
            .codes(unmade.map(|it| it.query.proposal.label()))
            .text(".")
    });
    lines.collect()
}

fn deferred(state: &State) -> Vec<Line> {
    let lines = state.deferrals.iter().filter_map(|(name, Deferred { deferral, .. })| {
        let unmade = state.deferred().filter(|it| it.provider == *name);
        let labels = BTreeSet::from_iter(unmade.map(|it| it.proposal.label()));
        let rest = labels.len().saturating_sub(MAX_LISTED);
        let more = if rest > 0 { format!(", and {rest} more") } else { String::new() };
        let line = Line::new().code(name).text(format!(" {deferral}. Not searched there: "));
        (!labels.is_empty()).then(|| {
            line.codes(labels.into_iter().take(MAX_LISTED))
                .text(format!("{more}.{} To go on after the pause: ", deferral.advice()))
                .code(format!("inquest resume {}", state.short_id()))
                .text(".")
        })
    });
    lines.collect()
}

fn unfetched(state: &State) -> Vec<Line> {
    let lines = state.fetches.values().filter_map(|fetch| {
        let miss = fetch.miss.as_ref()?;
        let line = Line::new().text(format!("Page not read ({}): ", name_of(miss.kind)));
        Some(line.code(&fetch.url).text(format!(" ({}).", miss.reason)))
    });
    let log = format!("inquest log {}", state.short_id());
    capped(
        lines.collect(),
        "more pages",
        Line::new().command(log, Page::Searches, "the page of searches"),
    )
}

fn unread(state: &State) -> Vec<Line> {
    let unread = state.setup.providers.iter().flat_map(|provider| &provider.unread);
    let lines = unread.map(|it| {
        Line::new().text("Not read: ").code(&it.path).message(format!(" ({}).", it.reason))
    });
    let show = format!("inquest show e1 --run {}", state.short_id());
    capped(
        lines.collect(),
        "more",
        Line::new().command(show, Page::Appendix, "the search appendix"),
    )
}

/// The first of a list of what was not read, and the command that lists the rest.
fn capped(mut lines: Vec<Line>, more: &str, command: Line) -> Vec<Line> {
    if lines.len() > MAX_LISTED {
        let rest = Line::new().text(format!("{} {more} were not read: ", lines.len() - MAX_LISTED));
        lines.truncate(MAX_LISTED);
        lines.push(rest.then(command).text(" lists them."));
    }
    lines
}

fn steered(state: &State) -> Vec<Line> {
    let texts = state.reviews.iter().map(reviewed).chain(super::steering::corrections(state));
    texts.map(|text| Line::new().text(text)).collect()
}
