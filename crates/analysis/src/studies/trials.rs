//! Searches a trial registry for a question, and links its registrations to papers.

use super::effects;
use crate::question::{ParsedQuestion, TextTerms, pico};
use inquest_core::record::{Document, Form, Kind, Meta, Pico, Proposal, Purpose, Topic};
use inquest_document::{identifiers, paper, words};
use std::collections::BTreeSet;

const RESULTS: usize = 50;
/// A text that names more trials than this discusses them, and is the report of none.
const MAX_NAMED: usize = 3;
/// The share of a question with no intervention that a registration must have.
const LEAST_COVERAGE: f64 = 0.75;

/// Whether a topic asks what an intervention does, and not to animals.
pub fn is_about_intervention(topic: &Topic) -> bool {
    topic.pico().is_some() && !pico::names_animals(&topic.ask)
}

/// `as_sent` rewords each part. The search's text holds every word that is sent.
pub fn search(topic: &Topic, as_sent: impl Fn(&str) -> String) -> Proposal {
    let sought = topic.pico().map(|it| {
        let [intervention, outcome, population] =
            [&it.intervention, &it.outcome, &it.population].map(|slot| as_sent(slot));
        effects::trial_search(&Pico { intervention, outcome, population, ..Pico::default() })
    });
    let trials = sought.filter(|it| !it.intervention.is_empty());
    let text = match &trials {
        Some(it) => [&it.intervention[..], &it.outcome, &it.population].concat().join(" "),
        None => ParsedQuestion::with_form(&as_sent(&topic.ask), Form::Open).words(|it| it.is_key()),
    };
    let search = Proposal::new(Purpose::Opening, text, "looks for registered trials", RESULTS);
    Proposal { kind: Kind::Registry, trials, ..search }
}

pub fn is_relevant(topic: &Topic, registration: &Document) -> bool {
    let Document { meta, text, .. } = registration;
    let is_trial = meta.trial.as_ref().is_some_and(|it| !it.is_observational);
    let has_words = || {
        let seen = TextTerms { terms: words::term_set(&format!("{} {text}", meta.title)) };
        ParsedQuestion::with_form(&topic.ask, Form::Open).coverage(&seen) >= LEAST_COVERAGE
    };
    is_trial && topic.pico().map_or_else(has_words, |it| effects::is_trial_of(it, registration))
}

/// The registration numbers that a paper gives as its own.
pub fn numbers(document: &Document) -> BTreeSet<String> {
    let mut named = BTreeSet::from_iter(paper::registrations(&document.text));
    named.extend(document.meta.paper.registrations.iter().cloned());
    if named.len() <= MAX_NAMED {
        return named;
    }
    // A full text also names the trials that it compares itself with.
    let own = &document.meta.paper.registrations;
    own.iter().filter(|_| own.len() <= MAX_NAMED).cloned().collect()
}

/// Whether a registration lists this paper among its reports.
pub fn lists(registration: &Meta, paper: &Meta) -> bool {
    let doi = paper.doi.as_deref().and_then(identifiers::doi);
    let mut listed = registration.trial.iter().flat_map(|it| &it.publications);
    listed.any(|it| it.pmid.is_some() && it.pmid == paper.pmid || doi.is_some() && it.doi == doi)
}
