//! Tells the user which services and models will see what.

use super::routing::privacy;
use crate::context::Context;
use inquest_core::record::*;
use inquest_search::{corpus, pages};

pub fn disclose(cx: &Context) {
    let state = cx.state();
    let is_remote = |it: &&ProviderInfo| {
        ![corpus::NAME, pages::NAMED, "ledger"].contains(&it.name.as_str())
            && cx.resources.providers.contains_key(&it.name)
    };
    let has_private = state.setup.providers.iter().any(|it| !state.is_outside(&it.name));
    let remote = state.setup.providers.iter().filter(is_remote);
    let (restricted, trusted): (Vec<_>, Vec<_>) =
        remote.partition(|it| !has_private || privacy::is_restricted(state, &it.name));
    for (providers, origin) in [(restricted, "public"), (trusted, "private and public")] {
        let labels = Vec::from_iter(providers.iter().map(|it| it.label.as_str())).join(", ");
        if let Some(draft) = state.draft().filter(|_| !labels.is_empty()) {
            cx.progress.say(&format!(
                "These will see the words of each factual sentence of {}: {labels}.",
                draft.name
            ));
        } else if !labels.is_empty() {
            cx.progress.say(&format!(
                "These will see the question's words: {labels}. They will also see your steering, and words from {origin} sources."
            ));
        }
    }
    let has_results = |it: &ProviderInfo| is_remote(&it) && state.is_outside(&it.name);
    if state.policy.read.full_text && state.setup.providers.iter().any(has_results) {
        cx.progress.say(
            "The sites that hold their results, such as a publisher, Europe PMC or arXiv, will see requests for those. To make none: --set read.full_text=false",
        );
    }
    let checkers = Vec::from_iter(state.retraction_services().map(|it| it.label.as_str()));
    if !checkers.is_empty() {
        cx.progress.say(&format!(
            "These will see the DOIs of quoted records from your files, to check for retractions: {}. To send none: --set search.check_retractions=false",
            checkers.join(", ")
        ));
    }
    if let Some(team) = &cx.resources.team {
        let models = Vec::from_iter(team.models()).join(", ");
        let asked = if state.draft().is_some() { "draft's sentences" } else { "question" };
        cx.progress.say(&format!("These will see the {asked} and the passages read: {models}"));
    }
}
