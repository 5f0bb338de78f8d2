//! Answers with the list that one document gives: its headings, bullets or a sentence's items.

use super::listing::{self, Head, Layout, Listing};
use super::outline::Entry;
use super::subject::{Subject, Subjects, about, cite};
use super::wanted::Wanted;
use crate::answer::{Candidate, CandidateItem, Judged, Outcome, parts};
use crate::question::{OPEN_WORDS, Shape};
use crate::read::rerank;
use crate::read::weights::{probability, signals};
use inquest_common::text::{count, one_line};
use inquest_core::record::{AnswerKind, Document, Failure, Span};
use inquest_document::structure::{Section, SectionRole};
use inquest_document::words;
use inquest_inference::Models;
use std::collections::BTreeSet;

/// The reranker sees this many of a document's lists, and this much of each.
const RERANKED: usize = 6;
const RERANKED_BYTES: usize = 300;
const MAX_ITEMS: usize = 80;
const TEXT_BYTES: usize = 280;
/// The share of a question's words that a list must account for.
const LEAST_WORDS: f64 = 0.6;

/// `None` if no source lists it, and other kinds of answer are worth a try.
pub fn answer(models: Option<&Models>, subjects: &Subjects) -> Result<Option<Outcome>, Failure> {
    let (wanted, named) = (&subjects.wanted, subjects.named());
    if !named.is_empty() {
        let read = |it: &&Subject| {
            Ok(of_company(models, it, wanted)?
                .map(|found| (it.company.unwrap_or_default().to_string(), found)))
        };
        let found: Option<Vec<_>> = named.iter().map(read).collect::<Result<_, Failure>>()?;
        return Ok(found.map(parts::side_by_side));
    }
    let likeliest = subjects.likeliest();
    let documents = likeliest.iter().filter_map(|it| it.document(wanted.period));
    if likeliest.len() == 1 {
        let found =
            documents.map(|it| read(models, it, wanted, &about(&it.passage.document))).next();
        return Ok(found.transpose()?.flatten().map(|it| Some(it).into()));
    }
    let is_pooled = wanted.theme().is_none_or(|it| it.pooled);
    if wanted.keys.is_empty()
        && likeliest.len() > 1
        && (!is_pooled || likeliest.iter().all(|it| it.company.is_some()))
    {
        let missing = "The question does not say which company or document it is about.";
        return Ok(Some(Outcome { missing: Some(missing.into()), ..Outcome::default() }));
    }
    if wanted.keys.is_empty() {
        return Ok(None);
    }
    // No title tells these apart, so a list must say itself what it is of.
    let mut found = Vec::new();
    for judged in documents {
        found.extend(read(None, judged, wanted, &BTreeSet::new())?);
    }
    Ok((found.len() == 1).then(|| found.pop().into()))
}

fn of_company(
    models: Option<&Models>,
    subject: &Subject,
    wanted: &Wanted,
) -> Result<Option<Outcome>, Failure> {
    let lacking = |missing| Some(Outcome { missing, ..Outcome::default() });
    let Some(judged) = subject.document(wanted.period) else {
        return Ok(lacking(wanted.period.map(|it| subject.lacks(it))));
    };
    let document = &judged.passage.document;
    let is_form = document.meta.filing.as_ref().is_some_and(|it| it.is_form());
    Ok(match (read(models, judged, wanted, &about(document))?, wanted.theme()) {
        (Some(found), _) => Some(Some(found).into()),
        // A form has a place for it, and what is said elsewhere only touches on it.
        (None, Some(theme)) if is_form && wanted.keys.is_empty() => lacking(Some(format!(
            "No list of {} was found in {}.",
            theme.name, document.meta.title
        ))),
        (None, _) => None,
    })
}

struct Match<'a> {
    listing: Listing<'a>,
    /// The share of the question's words that it accounts for.
    words: f64,
    /// How surely its place and layout make it the list that is wanted.
    fit: f64,
    rerank: f64,
}

/// `context` has the terms that are true of the whole document.
fn read(
    models: Option<&Models>,
    judged: &Judged,
    wanted: &Wanted,
    context: &BTreeSet<String>,
) -> Result<Option<Candidate>, Failure> {
    let document = &*judged.passage.document;
    let whole = [Section { span: Span::new(0, document.text.len()), ..Section::default() }];
    let sections = &document.structure.sections[..];
    let head = Head::new(wanted, document);
    let listings =
        listing::find(document, if sections.is_empty() { &whole } else { sections }, &head);
    let mut found = Vec::from_iter(
        listings.into_iter().filter_map(|it| weigh(it, document, wanted, &head, context)),
    );
    let most = found.iter().map(|it| it.words).fold(0.0, f64::max);
    found.retain(|it| it.words == most);
    found.sort_by(|a, b| b.fit.total_cmp(&a.fit));
    found.truncate(RERANKED);
    if let Some(models) = models {
        let text = |it: &Match| preview(&it.listing, document);
        rerank::sort(models.reranker(), &wanted.question, &mut found, text, |it, score| {
            it.rerank = score;
            it.fit + 0.3 * probability(score / 3.0)
        })?;
    }
    Ok(found.first().map(|best| candidate(judged, best, &found)))
}

fn weigh<'a>(
    mut listing: Listing<'a>,
    document: &Document,
    wanted: &Wanted,
    head: &Head,
    context: &BTreeSet<String>,
) -> Option<Match<'a>> {
    let (lead, section) = (listing.lead, listing.section);
    let heading = section.path.last().map_or("", String::as_str);
    let own = words::term_set(&format!("{heading} {lead}"));
    let mut seen = context | &own;
    if listing.layout == Layout::Outline {
        // "Cyber risks" are those of the list that say so.
        let narrowing = Vec::from_iter(wanted.keys.iter().filter(|key| !key.is_in(&seen)));
        listing.entries.retain(|entry| {
            let terms = words::term_set(entry.text.of(&document.text));
            narrowing.iter().all(|key| key.is_in(&terms))
        });
        seen.extend(listing.entries.iter().flat_map(|it| words::terms(it.text.of(&document.text))));
    }
    // An abstract may say "secondary" of anything, so a word beside the theme must be the list's own.
    let qualifies = |key: &&super::wanted::Key| {
        let after = wanted.rest.split_once(&format!("{} ", key.word)).map_or("", |it| it.1);
        head.theme.is_some() && head.mentions(after).first().is_some_and(|it| it.start == 0)
    };
    let title = words::term_set(&document.meta.title);
    let is_other = listing.layout != Layout::Outline
        && wanted.keys.iter().filter(qualifies).any(|key| !key.is_in(&own) && !key.is_in(&title));
    let (words, entries) = (wanted.share(&seen), &listing.entries);
    if words < LEAST_WORDS || is_other || !wanted.has_names(&seen) || entries.is_empty() {
        return None;
    }
    let shape = head.theme.map_or(Shape::List, |it| it.shape);
    let names =
        entries.iter().filter(|it| it.text.of(&document.text).starts_with(char::is_uppercase));
    let named = names.count() as f64 / entries.len() as f64;
    // In "they compete with Norvik", the company is not its own rival.
    let is_own = |it: &Entry| {
        let first = words::terms(it.text.of(&document.text)).into_iter().next();
        let company = document.meta.filing.as_ref().map(|it| words::terms(&it.company));
        company.is_some_and(|it| it.first() == first.as_ref())
    };
    if shape == Shape::Names && entries.iter().any(is_own) {
        return None;
    }
    let layout = match listing.layout {
        Layout::Outline => return Some(Match { listing, words, fit: 1.0, rerank: 0.0 }),
        Layout::Bullets => 0.7,
        Layout::Headings => 0.6,
        Layout::Series if shape == Shape::Names && named == 0.0 && entries.len() == 1 => {
            return None;
        }
        Layout::Series if shape == Shape::Names => 0.2 + 0.5 * named,
        Layout::Series if entries.len() == 1 && shape != Shape::Prose => return None,
        Layout::Series => 0.35 + 0.08 * entries.len().min(4) as f64,
        Layout::Sentences => 0.5,
    };
    // Each further word of the lead makes it a list of something narrower.
    let mentions = head.mentions(lead);
    let is_further = |word: &words::Word| {
        !word.is_stop
            && !OPEN_WORDS.filler.has(&word.term)
            && !mentions.iter().any(|it| it.contains(word.span.start))
            && !title.contains(&word.term)
            && !wanted.keys.iter().any(|key| key.is(&word.term))
    };
    let further = words::words(lead).into_iter().filter(is_further).count().min(10);
    let usual = head.theme.and_then(|it| it.roles.first()).unwrap_or(&SectionRole::Business);
    let is_headed = !head.mentions(heading).is_empty();
    let fit = layout + 0.2 * f64::from(section.role == *usual) + 0.1 * f64::from(is_headed)
        - 0.04 * further as f64;
    Some(Match { listing, words, fit, rerank: 0.0 })
}

fn preview(listing: &Listing, document: &Document) -> String {
    let items =
        Vec::from_iter(listing.entries.iter().map(|it| it.text.of(&document.text))).join(", ");
    let text = format!("{}: {items}", listing.lead.trim_end_matches(':'));
    format!("{}. {}", document.meta.title, &text[..text.floor_char_boundary(RERANKED_BYTES)])
}

fn candidate(judged: &Judged, best: &Match, all: &[Match]) -> Candidate {
    let (document, listing) = (&judged.passage.document, &best.listing);
    // One list may take several sentences: "The primary outcome was … Secondary outcomes were …".
    let parent = |it: &Listing| {
        it.section.path.first().filter(|_| it.section.role == SectionRole::Methods).cloned()
    };
    let is_part = |it: &&Match| {
        let is_near = it.listing.section == listing.section
            || parent(listing).is_some() && parent(&it.listing) == parent(listing);
        std::ptr::eq(*it, best)
            || [it.listing.layout, listing.layout] == [Layout::Series; 2]
                && is_near
                && it.fit >= best.fit - 0.45
    };
    let mut parts = Vec::from_iter(all.iter().filter(is_part).map(|it| &it.listing));
    parts.sort_by_key(|it| it.entries[0].text);
    let (mut items, mut seen) = (Vec::new(), BTreeSet::new());
    for part in &parts {
        let item = |entry: &Entry| CandidateItem {
            label: entry.label.clone().or_else(|| (parts.len() > 1).then(|| one_line(part.lead))),
            text: one_line(entry.text.of(&document.text)),
            cites: vec![cite(judged, entry.quote, best.fit.clamp(0.5, 1.0))],
        };
        items.extend(part.entries.iter().map(item).filter(|it| seen.insert(it.text.clone())));
    }
    let signals =
        signals([("fit", best.fit), ("lacks", 1.0 - best.words), ("rerank", best.rerank / 10.0)]);
    let mut found = Candidate::new(AnswerKind::List, &short_form(&items), "list", signals);
    let cut = (items.len() > MAX_ITEMS)
        .then(|| format!("These are the first {MAX_ITEMS} of {}.", items.len()));
    let place = (listing.layout == Layout::Outline).then(|| {
        format!(
            "{} under “{}” in {}.",
            count(items.len(), "heading"),
            listing.lead,
            document.meta.title
        )
    });
    found.answer.working = place.into_iter().chain(cut).reduce(|a, b| format!("{a} {b}"));
    items.truncate(MAX_ITEMS);
    Candidate { items, ..found }
}

/// The items if they fit, else their groups, else the first of them.
fn short_form(items: &[CandidateItem]) -> String {
    let texts = Vec::from_iter(items.iter().map(|it| it.text.as_str()));
    let mut labels = Vec::from_iter(items.iter().filter_map(|it| it.label.as_deref()));
    labels.dedup();
    let joint = if texts.iter().all(|it| it.ends_with('.')) { " " } else { "; " };
    let fitting = (1..=texts.len())
        .take_while(|&end| texts[..end].join(joint).len() <= TEXT_BYTES)
        .count()
        .max(1);
    match texts.len().saturating_sub(fitting) {
        0 => texts.join(joint),
        _ if labels.len() > 2 => labels.join("; "),
        more => format!("{} (and {more} more)", texts[..fitting].join(joint)),
    }
}
