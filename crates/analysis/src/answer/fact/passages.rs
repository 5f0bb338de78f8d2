//! Chooses the passages that a fact is read from.

use crate::answer::{Cite, Evidence, Finding, Judged};
use crate::question::{ParsedQuestion, TextTerms, subjects};
use crate::read::overlap::jaccard;
use inquest_core::record::{Form, Quote, Span, Stance};
use inquest_document::{names, words};

/// From this likeness of its title to a name on, a document is about that thing.
pub const ABOUT: f64 = 0.6;
const CLOSEST: usize = 2;

/// How much a document's title is this name, from 0 to 1. Notes in brackets only break ties.
pub fn aboutness(judged: &Judged, name: &str) -> f64 {
    let document = &judged.passage.document;
    let (title, bare) = (&document.meta.title, names::without_note(name));
    // An article often opens with a fuller name than its title has.
    let opening = words::terms(&document.text[..document.text.floor_char_boundary(80)]);
    let terms = words::terms(bare);
    let opens_with_it = terms.len() > 1
        && opening.iter().take(2).any(|it| *it == terms[0])
        && terms.iter().all(|term| opening.iter().take(terms.len() + 3).any(|it| it == term));
    let is_fuller = terms.len() > 1 && words::terms(title).starts_with(&terms);
    // Words may be left out of a name, but not swapped: Otto II of Marn is not Otto III of Marn.
    let titled = words::terms(names::without_note(title));
    let is_swapped = titled.iter().any(|it| !terms.contains(it))
        && terms.iter().any(|it| !titled.contains(it) && !opening.contains(it));
    let own = jaccard(&titled, &terms) * f64::from(!is_swapped);
    let own = own.max(0.7 * f64::from(opens_with_it || is_fuller));
    0.9 * own + 0.1 * jaccard(&words::terms(title), &words::terms(name))
}

/// The passage that is most about a name, and how much.
pub fn about<'a>(passages: &'a [Judged], name: &str) -> Option<(&'a Judged, f64)> {
    about_in_context(passages, name, None).map(|it| (it.judged, it.aboutness))
}

pub struct About<'a> {
    pub judged: &'a Judged,
    pub aboutness: f64,
    /// Whether a namesake fits nearly as well.
    pub is_ambiguous: bool,
}

/// Of namesakes, the one that has most in common with the passage that gave the name.
pub fn about_in_context<'a>(
    passages: &'a [Judged],
    name: &str,
    context: Option<&Judged>,
) -> Option<About<'a>> {
    let capitalised = |it: &Judged| {
        let text = format!("{} {}", it.passage.document.meta.title, it.passage.text());
        let mut own = words::keywords(&text);
        own.retain(|word| word.starts_with(char::is_uppercase));
        &words::term_set(&own.join(" ")) - &words::term_set(name)
    };
    let known = context.map(capitalised).unwrap_or_default();
    let worth = |judged: &Judged, aboutness: f64| {
        let shared = capitalised(judged).intersection(&known).count().min(6);
        aboutness + 0.12 * judged.verdict.score + 0.06 * shared as f64
    };
    let others = passages.iter().filter(|it| {
        context.is_none_or(|context| context.passage.reading.source != it.passage.reading.source)
    });
    let scored = others.map(|it| (it, aboutness(it, name))).filter(|it| it.1 >= ABOUT);
    let mut ranked = Vec::from_iter(scored.map(|(it, about)| (worth(it, about), it, about)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let &(best, judged, aboutness) = ranked.first()?;
    let title = |it: &'a Judged| &it.passage.document.meta.title;
    let is_ambiguous = ranked.iter().any(|it| title(it.1) != title(judged) && best - it.0 < 0.1);
    Some(About { judged, aboutness, is_ambiguous })
}

/// Whether a passage or its title has a name: its words together, and with a capital.
pub fn has_name(judged: &Judged, name: &str) -> bool {
    let wanted = words::content_terms(names::without_note(name));
    let text = format!("{} {}", judged.passage.document.meta.title, judged.passage.text());
    let all = Vec::from_iter(words::words(&text).into_iter().filter(|word| !word.is_stop));
    let is_name = |at: usize| {
        let near = || all[at..].iter().take(wanted.len() + 2);
        let is_written = |word: &words::Word| !word.span.of(&text).starts_with(char::is_lowercase);
        wanted.iter().all(|term| near().any(|word| word.term == *term && is_written(word)))
    };
    (0..all.len()).any(is_name)
}

/// The one name that a subquestion is about, if it has just one.
pub fn subject(evidence: &Evidence) -> Option<&str> {
    let ask = &evidence.topic.ask;
    match (&evidence.topic.raised_by, &subjects::find(ask)[..]) {
        (Some(lead), _) => Some(&lead.name),
        (None, [name]) => Some(name.of(ask)),
        _ => None,
    }
}

/// The best passages, each once. Stale ones come last.
pub fn best<'a>(passages: impl IntoIterator<Item = &'a Judged>, most: usize) -> Vec<&'a Judged> {
    let mut best: Vec<&Judged> = Vec::new();
    for judged in passages {
        let place = |it: &Judged| (it.passage.reading.source.clone(), it.passage.reading.passage);
        if best.iter().all(|it| place(it) != place(judged)) {
            best.push(judged);
        }
    }
    best.sort_by_key(|it| it.is_stale);
    best.truncate(most);
    best
}

/// The terms of a span of a passage's document, and of its title.
pub fn terms(judged: &Judged, span: Span) -> TextTerms {
    let document = &judged.passage.document;
    TextTerms::new(&format!("{} {}", document.meta.title, span.of(&document.text)))
}

/// A passage's first sentence.
pub fn opening(judged: &Judged) -> Option<&str> {
    let document = &judged.passage.document;
    Some(document.sentences(judged.passage.reading.passage).first()?.of(&document.text))
}

pub fn cite(judged: &Judged, sentence: Span, stance: Stance) -> Cite {
    let quote = Quote::new(sentence, stance, 0.8 * judged.verdict.score);
    Cite::Finding(Finding { reading: judged.passage.reading.clone(), quote })
}

/// A passage's sentence with most of a question's words, or else its first.
pub fn best_sentence(judged: &Judged, ask: &ParsedQuestion) -> Option<Span> {
    let sentences = judged.passage.document.sentences(judged.passage.reading.passage);
    let coverage = |span: &Span| ask.coverage(&terms(judged, *span));
    sentences.into_iter().rev().max_by(|a, b| coverage(a).total_cmp(&coverage(b)))
}

/// What to show when there is no answer.
pub fn closest(evidence: &Evidence) -> Vec<Cite> {
    let ask = ParsedQuestion::with_form(&evidence.topic.ask, Form::Fact);
    let relevant = best(evidence.passages.iter().filter(|it| it.verdict.relevant), CLOSEST);
    let cite = |it: &Judged| Some(cite(it, best_sentence(it, &ask)?, Stance::Nearby));
    relevant.into_iter().filter_map(cite).collect()
}

/// Says which names no passage has, or else that none of them answers.
pub fn missing(evidence: &Evidence) -> String {
    let ask = &evidence.topic.ask;
    let is_mentioned = |name: &&str| {
        let name = words::content_terms(names::without_note(name));
        evidence.passages.iter().any(|it| {
            let seen = terms(it, it.passage.reading.passage).terms;
            name.iter().filter(|term| seen.contains(*term)).count() * 3 > name.len() * 2
        })
    };
    let names = subjects::find(ask).into_iter().map(|it| it.of(ask));
    match Vec::from_iter(names.filter(|it| !is_mentioned(it))) {
        absent if absent.is_empty() => "No passage that was read answers it.".into(),
        absent => format!("No passage that was read mentions {}.", absent.join(" or ")),
    }
}
