//! Finds the names in a passage that could take a question one hop further.

use super::cues;
use crate::question::{AnswerType, Need, ParsedQuestion, TextTerms};
use crate::read::relevance;
use crate::read::view::View;
use crate::read::weights::rounded;
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::{Lead, Span, Verdict};
use inquest_document::{names, words};

const MIN_TRUST: f64 = 0.25;
const MAX_SENTENCES: usize = 15;
const MAX_LEADS: usize = 8;
/// The cue of a document's own subject, when the question only describes it.
const OWN_SUBJECT: f64 = 0.5;

pub fn find(views: &[View], verdicts: &mut [Verdict]) {
    for (view, verdict) in
        views.iter().zip(verdicts).filter(|(_, verdict)| verdict.score >= MIN_TRUST)
    {
        let spans = view.passage.document.sentences(view.passage.reading.passage);
        let in_sentences = spans
            .iter()
            .take(MAX_SENTENCES)
            .flat_map(|&span| in_sentence(view, span, verdict.score));
        let mut leads: Vec<Lead> = in_sentences
            .chain(spans.first().and_then(|&span| own_subject(view, span, verdict.score)))
            .collect();
        leads.sort_by(|a, b| b.cue.total_cmp(&a.cue));
        let mut names = std::collections::HashSet::new();
        verdict.leads = leads
            .into_iter()
            .filter(|lead| names.insert(lead.name.clone()))
            .take(MAX_LEADS)
            .collect();
    }
}

fn lead(view: &View, name: &str, sentence: Span, ask: String, cue: f64, trust: f64) -> Lead {
    let hop = view.passage.lead.as_ref().map_or(2, |lead| lead.hop + 1);
    let source = view.passage.reading.source.clone();
    Lead {
        name: one_line(name),
        source,
        sentence,
        ask: one_line(&ask),
        cue: rounded(cue),
        resolves: false,
        trust,
        hop,
    }
}

fn in_sentence(view: &View, span: Span, trust: f64) -> Vec<Lead> {
    let (ask, sentence) = (view.ask, span.of(&view.passage.document.text));
    let seen = TextTerms::new(sentence);
    let subject = words::term_set(view.subject());
    let needs: Vec<(&Need, Vec<Span>)> =
        ask.needs.iter().map(|need| (need, cues::places(need, sentence))).collect();
    let is_wanted = |name: &Span| {
        let text = name.of(sentence);
        // A people or a language, as in "a German firm".
        let is_adjective =
            regex!(r"^(\p{Lu}\p{Ll}+-)?\p{Lu}\p{Ll}+(ian|can|man|ean|ish|ese|nch|tch)(-\w+)?$")
                .is_match(text);
        let is_subject =
            span.start == 0 && name.start < 3 || words::term_set(text).is_subset(&subject);
        !is_subject && !is_adjective
    };
    let found = |name: Span| {
        let closeness = |(need, places): &(&Need, Vec<Span>)| {
            cues::closeness(places, name, sentence) * need.weight
        };
        let nearest =
            needs.iter().filter(|(need, _)| !need.in_name).map(closeness).fold(0.0, f64::max);
        let cue = 0.5 * nearest + 0.5 * ask.coverage(&seen).sqrt();
        let (name, known) = (name.of(sentence), seen.with(&view.context));
        lead(view, name, span, remainder(name, ask, |need| !need.is_met(&known)), cue, trust)
    };
    cues::new_names(sentence, &ask.text).into_iter().filter(is_wanted).map(found).collect()
}

/// A passage can itself be what the question describes; others that name it tell the rest.
fn own_subject(view: &View, first: Span, trust: f64) -> Option<Lead> {
    let name = names::without_note(view.subject());
    let is_name = view.period.is_none() && (1..=6).contains(&name.split_whitespace().count());
    let ask = remainder(name, view.ask, |need| !need.is_met(&view.seen));
    (is_name && view.passage.lead.is_none() && relevance::named(view) < 0.5)
        .then(|| lead(view, name, first, ask, OWN_SUBJECT, trust))
}

fn remainder(name: &str, ask: &ParsedQuestion, is_left: impl Fn(&Need) -> bool) -> String {
    let kind = match ask.answer {
        AnswerType::Date => ", when?",
        AnswerType::Place => ", where?",
        AnswerType::Amount => ", how many?",
        _ => "?",
    };
    format!("{name}: {}{kind}", ask.words(is_left)).replace(": ,", ":")
}
