//! A ledger may come from a stranger. What it says to open is opened only if this user
//! once named it, or confirms it now.

use inquest_core::policy::Policy;
use inquest_core::record::{Inputs, Request, Requester, sha256};
use inquest_core::state::State;
use inquest_search::pages::NAMED;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Besides the sensitive ones, the settings that say whom a run contacts or what it opens.
const OUTWARD: [&str; 5] =
    ["sources.", "llm.model", "llm.delegate_model", "team.prompts", "team.specialists"];

const FETCH: &str = "fetch ";

/// The files, pages and settings by which a run acts outside its ledger, one line each.
pub fn reach(inputs: &Inputs, policy: &Policy, pages: &[&str]) -> Vec<String> {
    let paths = inputs.corpus.iter().map(String::as_str).chain(inputs.labels());
    let pages = inputs.urls.iter().map(String::as_str).chain(pages.iter().copied());
    let changed =
        inquest_search::load_policy("default", &[]).map(|default| default.differences(policy));
    let outward = changed.into_iter().flatten().filter(|(key, ..)| {
        is_sensitive(key) || OUTWARD.iter().any(|start| key.starts_with(start))
    });
    let settings = outward.map(|(key, _, value)| format!("use {key} = {value}"));
    paths.map(read).chain(pages.map(fetch)).chain(settings).collect()
}

pub fn read(path: &str) -> String {
    format!("read {path}")
}

pub fn fetch(url: &str) -> String {
    format!("{FETCH}{}", inquest_common::text::one_line(url))
}

pub fn page_of(request: &Request) -> Option<&str> {
    match request {
        Request::Page { url, .. } => Some(url),
        _ => None,
    }
}

/// The links that a run holds as named, and not as found.
pub fn named_pages(state: &State) -> Vec<&str> {
    let queries =
        state.searches.values().map(|search| &search.query).filter(|query| query.provider == NAMED);
    let stubs = state
        .sources
        .values()
        .filter(|source| source.provider == NAMED)
        .filter_map(|it| it.meta.link.as_deref());
    let all = queries
        .map(|query| query.proposal.text.as_str())
        .chain(stubs)
        .chain(state.requests.iter().filter_map(|it| page_of(&it.request)));
    Vec::from_iter(all.collect::<BTreeSet<_>>())
}

/// Where it is noted that an item was named. An assistant's pages are noted apart, so that
/// they never pass for a person's.
fn marks(item: &str, by: Requester) -> [PathBuf; 2] {
    let apart =
        if by == Requester::Assistant && item.starts_with(FETCH) { ".assistant" } else { "" };
    [inquest_common::folders::data(), inquest_common::folders::cache()]
        .map(|folder| folder.join("trusted").join(sha256(item) + apart))
}

pub fn is_marked(item: &str, by: Requester) -> bool {
    marks(item, by).iter().any(|mark| mark.exists())
}

pub fn is_confirmed(item: &str) -> bool {
    is_marked(item, Requester::Person) || is_marked(item, Requester::Assistant)
}

/// Only such a page may be on a private network. An assistant may have been steered by
/// something that it read, and a name that was public when it was given may not be now.
pub fn is_named_by_person(url: &str) -> bool {
    is_marked(&fetch(url), Requester::Person)
}

/// If no mark can be written, the user is merely asked again later.
pub fn remember(items: &[String], by: Requester) {
    let write = |mark: &PathBuf| {
        mark.parent().is_some_and(|dir| inquest_common::private::folder(dir).is_ok())
            && inquest_common::private::write(mark, "").is_ok()
    };
    for item in items {
        marks(item, by).iter().any(write);
    }
}

/// Any other `net` setting says where requests may go.
const HARMLESS_NET: [&str; 5] =
    ["retry_seconds", "timeout_seconds", "patience_seconds", "max_megabytes", "contact"];

/// Whether a setting names a program or an address, loosens a guard, or prices a model.
pub fn is_sensitive(key: &str) -> bool {
    key.ends_with("_url")
        || ["llm.prices", "search.share_private", "search.public_sources"].contains(&key)
        || ["sources.command.", "llm.servers."].iter().any(|start| key.starts_with(start))
        || key.strip_prefix("net.").is_some_and(|rest| !HARMLESS_NET.contains(&rest))
}
