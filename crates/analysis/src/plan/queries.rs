//! Builds the query for each kind of search.

use super::concepts::kept_terms;
use crate::question::{Description, Need, ParsedQuestion, is_generic};
use inquest_core::policy::Search;
use inquest_core::record::{Claim, Follow, Form, Lead, Proposal, Purpose, Role, Source, Topic};
use inquest_document::lexicon::LEXICON;
use inquest_document::{names, periods, words};
use std::collections::{BTreeMap, BTreeSet};

/// A question about change wants a value from many documents.
const TREND_DEPTH: usize = 4;
const EXPANSION_WORDS: usize = 4;

pub fn opening(topic: &Topic, settings: &Search) -> Proposal {
    if let Some(lead) = &topic.raised_by {
        return self::lead(lead, settings);
    }
    let ask = ParsedQuestion::with_form(&topic.ask, topic.form);
    let side = topic.question.iter().flat_map(|it| &it.subjects).next();
    let side = side.filter(|name| topic.form == Form::Fact || ask.text.starts_with(*name));
    let text = match (side.filter(|_| topic.role == Role::Side), &ask.description) {
        (Some(name), _) | (_, Some(Description { name, .. })) => about(name, &ask),
        _ => super::effect::opening(topic)
            .unwrap_or_else(|| [own_words(topic, &ask, |_| true), topic.cues.join(" ")].join(" ")),
    };
    // A question made only of common words is searched as it stands.
    let text =
        if text.trim().is_empty() { format!("\"{}\"", topic.ask) } else { dated(&text, &ask) };
    let limit = match (topic.form, topic.role) {
        // No model reads these, and a report whose cover was not read must be among them.
        _ if topic.is_calculated() => settings.results * TREND_DEPTH,
        (Form::Trend, _) => settings.results * TREND_DEPTH,
        (Form::Fact, Role::Side) => settings.results.div_ceil(2),
        _ => settings.results,
    };
    let why = "the subquestion's own words";
    Proposal { any_of: topic.cues.clone(), ..Proposal::new(Purpose::Opening, text, why, limit) }
}

/// The words of the needs that pass `keep`, and those that a word list calls vague although they
/// are part of a concept: the "lead" of "lead exposure", or the "face" of "face masks".
pub fn own_words(topic: &Topic, ask: &ParsedQuestion, keep: impl Fn(&Need) -> bool) -> String {
    let mut spans = Vec::from_iter(ask.needs.iter().filter(|it| keep(it)).map(|it| it.span));
    // A filing's measures have a vocabulary of their own.
    let mut lacking = if topic.is_calculated() { BTreeSet::new() } else { kept_terms(topic) };
    lacking.retain(|term| {
        is_generic(term) && !ask.needs.iter().any(|it| it.term == *term && keep(it))
    });
    let periods = periods::find(&ask.text);
    let all = words::words(&ask.text).into_iter();
    let all = all.filter(|word| !periods.iter().any(|it| it.1.contains(word.span.start)));
    spans.extend(all.filter(|it| !it.is_stop && lacking.remove(&it.term)).map(|it| it.span));
    spans.sort();
    Vec::from_iter(spans.iter().map(|span| span.of(&ask.text))).join(" ")
}

fn dated(text: &str, ask: &ParsedQuestion) -> String {
    let period = ask.period.filter(|_| !ask.since).map(|period| period.to_string());
    format!("{} {}", text.trim(), period.unwrap_or_default()).trim().into()
}

/// A name as a phrase, with the rest of what is asked.
fn about(name: &str, ask: &ParsedQuestion) -> String {
    let own = words::term_set(name);
    let note = &name[names::without_note(name).len()..];
    let rest = ask.words(|need| !own.contains(&need.term));
    inquest_common::text::one_line(&format!(
        "\"{}\" {} {rest}",
        names::without_note(name).replace('"', ""),
        note.replace(['(', ')'], "")
    ))
}

pub fn lead(lead: &Lead, settings: &Search) -> Proposal {
    let text = about(&lead.name, &ParsedQuestion::with_form(&lead.ask, Form::Fact));
    let why = format!("{} names {}, which the question does not", lead.source, lead.name);
    // One more, because the passage that raised the name is usually among the results.
    let limit = settings.lead_results + 1;
    // A hop has one search, which must reach past the name's namesakes.
    let limit = if lead.resolves { limit.max(settings.results.div_ceil(2)) } else { limit };
    Proposal { lead: Some(lead.clone()), ..Proposal::new(Purpose::Lead, text, why, limit) }
}

/// Adding "not" does nothing to BM25, so this uses the words that opposing findings use.
pub fn opposing(topic: &Topic, settings: &Search) -> Proposal {
    let ask = ParsedQuestion::with_form(&topic.ask, topic.form);
    let has = |list: &BTreeSet<String>| ask.needs.iter().any(|need| list.contains(&need.term));
    let against = match topic.form {
        Form::Fact | Form::Trend => "disputed corrected revised",
        _ if has(&LEXICON.down) => "increased higher unchanged ineffective absence benefit failed",
        _ if has(&LEXICON.up) => "decreased lower unchanged unrelated absence failed",
        _ => "ineffective unchanged unrelated absence failed contrary",
    };
    let limit = if matches!(topic.form, Form::Fact | Form::Trend) {
        settings.lead_results
    } else {
        settings.results
    };
    let text = dated(&format!("{} {against}", own_words(topic, &ask, Need::is_key)), &ask);
    let why = "looks for opposite and null results";
    Proposal {
        any_of: against.split(' ').map(String::from).collect(),
        ..Proposal::new(Purpose::Opposing, text, why, limit)
    }
}

/// A good source's references, and the works that cite it.
pub fn citations(topic: &Topic, source: &Source, settings: &Search) -> [Proposal; 2] {
    [false, true].map(|citing| {
        let (key, doi) = (source.meta.key.clone(), source.meta.doi.clone());
        let why = format!(
            "{} “{}”",
            if citing { "works that cite" } else { "the references of" },
            source.label()
        );
        let text =
            own_words(topic, &ParsedQuestion::with_form(&topic.ask, topic.form), Need::is_key);
        let follow = Some(Follow { provider: source.provider.clone(), key, doi, citing });
        Proposal { follow, ..Proposal::new(Purpose::Citations, text, why, settings.results) }
    })
}

/// For a gap: other words for the same things, and no generic ones.
pub fn rephrase(topic: &Topic, settings: &Search) -> Option<Proposal> {
    let ask = ParsedQuestion::with_form(&topic.ask, topic.form);
    let own = own_words(topic, &ask, Need::is_key);
    let other = |word| {
        let need = ask.needs.iter().find(|need| need.is_key() && ask.word(need) == word);
        need.filter(|it| !it.in_name).and_then(|it| LEXICON.other_word(&it.term)).unwrap_or(word)
    };
    let text = own.split(' ').map(other).collect::<Vec<_>>().join(" ");
    let why = "the first wording left a gap";
    (!text.is_empty())
        .then(|| Proposal::new(Purpose::Rephrase, dated(&text, &ask), why, settings.results))
}

/// Adds the words that accepted sources share and rejected ones lack.
pub fn expansion(
    topic: &Topic,
    accepted: &[(&Claim, &str)],
    rejected: &[&str],
    settings: &Search,
) -> Option<Proposal> {
    let ask = ParsedQuestion::with_form(&topic.ask, topic.form);
    let mut counts: BTreeMap<String, (f64, String)> = BTreeMap::new();
    for (claim, title) in accepted {
        // Dated reports share their titles' words, which say nothing of the topic.
        let text = format!("{} {}", if claim.period.is_some() { "" } else { title }, claim.quote);
        for word in words::keywords(&text) {
            let term = words::term(word);
            let is_new = !ask.needs.iter().any(|need| need.term == term) && !is_generic(&term);
            if is_new && word.len() > 3 && word.starts_with(char::is_alphabetic) {
                counts.entry(term).or_insert((0.0, word.to_lowercase())).0 += 1.0;
            }
        }
    }
    counts.retain(|_, (count, _)| *count > 1.0);
    for term in rejected.iter().flat_map(|title| words::term_set(title)) {
        counts
            .entry(term)
            .and_modify(|(count, _)| *count -= accepted.len() as f64 / rejected.len() as f64);
    }
    let mut learnt: Vec<_> = counts.into_values().filter(|(count, _)| *count > 1.0).collect();
    learnt.sort_by(|a, b| b.0.total_cmp(&a.0));
    let learnt: Vec<String> =
        learnt.into_iter().take(EXPANSION_WORDS).map(|(_, word)| word).collect();
    let text =
        dated(&format!("{} {}", own_words(topic, &ask, Need::is_key), learnt.join(" ")), &ask);
    let why = format!("accepted sources share the words: {}", learnt.join(", "));
    let limit = settings.results * if topic.form == Form::Trend { TREND_DEPTH } else { 1 };
    (!learnt.is_empty())
        .then(|| Proposal { any_of: learnt, ..Proposal::new(Purpose::Expansion, text, why, limit) })
}
