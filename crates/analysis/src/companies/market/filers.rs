//! Annual reports in a brief: whether one is about the market, and which competitors it names.

use super::cues::CUES;
use crate::companies::names;
use inquest_common::{pattern, regex};
use inquest_core::record::{Document, Meta, Span};
use inquest_document::structure::{Section, SectionRole};
use inquest_document::{Structure, firms, words};

/// A company says what it does within this many bytes of its description.
const OPENING_BYTES: usize = 2500;
/// Further on, a word that comes less often than this is a passing mention.
const MENTIONS: usize = 3;
const WORD: &str = r"(?:(?:\p{Lu}\.){2,}|\p{Ll}?\p{Lu}[\w&/’'-]*(?:\.com)?)";
const FORM: &str = r"(?:Inc|Ltd|LLC|plc|Co|Corp|L\.P|S\.A|N\.V)\b";

/// By its cover, or by its sections where the cover could not be read.
pub fn is_annual_report(meta: &Meta, structure: &Structure) -> bool {
    let has = |role| structure.sections.iter().any(|it| it.role == role);
    match &meta.filing {
        Some(filing) => ["10-K", "20-F", "40-F"].iter().any(|it| filing.form.starts_with(it)),
        None => has(SectionRole::Business) && has(SectionRole::RiskFactors),
    }
}

fn business(document: &Document) -> impl Iterator<Item = &Section> {
    document.structure.sections.iter().filter(|it| it.role == SectionRole::Business)
}

fn is_competition(section: &Section) -> bool {
    section.path.iter().any(|it| CUES.filings.competition.is_match(it))
}

/// A market's last two terms, since the rest is often a region.
fn market_terms(market: &str) -> Vec<String> {
    let mut terms = words::content_terms(market);
    terms.split_off(terms.len().saturating_sub(2))
}

/// The sentence that shows a company to be in a market: one that names it where the company says
/// what it does, or further on if the description dwells on it.
pub fn in_market(document: &Document, market: &str) -> Option<Span> {
    let wanted = market_terms(market);
    let opening = business(document).next()?.span.start + OPENING_BYTES;
    let (mut counts, mut contested, mut passing) = (vec![0; wanted.len()], None, None);
    for section in business(document).filter(|it| !CUES.filings.is_aside(it)) {
        for sentence in document.sentences(section.span) {
            let terms = words::term_set(sentence.of(&document.text));
            for (count, term) in counts.iter_mut().zip(&wanted) {
                *count += usize::from(terms.contains(term));
            }
            if wanted.is_empty() || !wanted.iter().all(|it| terms.contains(it)) {
                continue;
            }
            if sentence.start < opening {
                return Some(sentence);
            }
            let slot = if is_competition(section) { &mut contested } else { &mut passing };
            slot.get_or_insert(sentence);
        }
    }
    // Once alone, even under Competition, it may be a substitute for what the company sells.
    let is_frequent = |count: &usize| *count >= MENTIONS;
    let contested = contested.filter(|_| counts.last().is_some_and(is_frequent));
    contested.or(passing.filter(|_| counts.iter().all(is_frequent)))
}

/// A company of several trades has a section on competition for each. Those that speak of the
/// market count, if any does.
fn competition<'a>(document: &'a Document, market: &str) -> Vec<&'a Section> {
    let all = Vec::from_iter(business(document).filter(|it| is_competition(it)));
    let wanted = market_terms(market);
    let is_own = |it: &&Section| {
        wanted.last().is_some_and(|term| words::term_set(it.span.of(&document.text)).contains(term))
    };
    let is_heading =
        |it: &&&Section| it.path.last().is_some_and(|it| CUES.filings.competition.is_match(it));
    let own = Vec::from_iter(all.iter().copied().filter(is_own));
    if all.iter().filter(is_heading).count() > 1 && !own.is_empty() { own } else { all }
}

#[derive(Clone)]
pub struct Named {
    /// Without its legal form.
    pub name: String,
    /// What the text goes on to call it: "Norvik Marine Ltd, or NM".
    pub short: Option<String>,
    /// Whether it has a legal form, or is a well-known company's.
    is_certain: bool,
}

impl Named {
    pub fn is(&self, other: &str) -> bool {
        let mut own = self.short.iter().chain([&self.name]);
        own.any(|it| names::is_same(it, other) || firms::same_firm(it, other))
    }

    pub fn label(&self) -> String {
        match self.short.as_ref().filter(|it| !self.name.starts_with(*it)) {
            Some(short) => format!("{} ({short})", self.name),
            None => self.name.clone(),
        }
    }
}

/// The sentences in which a report names its competitors, with those that each names.
pub fn competitors(document: &Document, market: &str) -> Vec<(Span, Vec<Named>)> {
    let text = &document.text;
    let own = document.meta.filing.as_ref().map_or("", |it| &it.company);
    let sections = competition(document, market);
    let has_section = !sections.is_empty();
    let mut found = Vec::new();
    for section in if has_section { sections } else { business(document).collect() } {
        let mut is_in_list = false;
        for sentence in sentences(document, section.span) {
            let said = sentence.of(text);
            let line = text[..sentence.start].rsplit('\n').next().unwrap_or_default();
            let is_bullet = regex!(r"^\s*[•●◦▪■·*–-]").is_match(&format!("{line}{said}"));
            let is_cued = CUES.filings.rivalry.is_match(said);
            is_in_list = is_in_list && is_bullet;
            let mut named =
                if is_cued || is_in_list || has_section { named_in(said) } else { Vec::new() };
            if is_in_list && named.is_empty() {
                named = series(said.trim_start_matches(|c: char| !c.is_alphanumeric()));
            }
            is_in_list |= is_cued && said.ends_with(':');
            named.retain(|it| !it.is(own));
            found.extend((!named.is_empty()).then_some((sentence, named)));
        }
    }
    found
}

/// The full stop in "Norvik Co. Ltd." ends none.
fn sentences(document: &Document, within: Span) -> Vec<Span> {
    let mut all = document.sentences(within);
    all.dedup_by(|next, last| {
        let goes_on = pattern!(&format!("^{FORM}")).is_match(next.of(&document.text));
        last.end = if goes_on { next.end } else { last.end };
        goes_on
    });
    all
}

/// The companies in a sentence about competitors: its subject, and the names that it lists.
pub fn named_in(sentence: &str) -> Vec<Named> {
    let cues = &CUES.filings;
    let subject = cues.is_rival.find(sentence).into_iter().flat_map(|cue| {
        let before = sentence[..cue.start()].trim_end();
        let starts = [0].into_iter().chain(before.match_indices(", ").map(|it| it.0 + 2));
        let whole = regex!(&format!(r"^(?:(?:{WORD}|{FORM}|&|and)[.,]* ?)+$"));
        starts.map(|at| &before[at..]).find(|it| whole.is_match(it)).map(series).unwrap_or_default()
    });
    let list = |opener: regex::Match| {
        let (before, mut named) = (&sentence[..opener.start()], series(&sentence[opener.end()..]));
        // Products and standards are listed too, so the lead or one of the names must show a company.
        let are_companies = cues.of_companies.is_match(&sentence[..opener.end()])
            || named.iter().any(|it| it.is_certain);
        let is_source = opener.as_str() == "from" && !cues.rivalry.is_match(before);
        named.retain(|_| are_companies && !is_source && !cues.not_rivals.is_match(before));
        named
    };
    subject.chain(cues.opens_names.find_iter(sentence).flat_map(list)).collect()
}

/// The names in "A, Inc., B Ltd, or B, and C", where a text opens with such a list.
fn series(text: &str) -> Vec<Named> {
    let item = regex!(&format!(
        r"^(?<name>{WORD}(?: (?:& )?{WORD})*(?:\.?,? {FORM})*)(?<stop>\.)?(?: \([^()]*\))?(?:, or (?<short>{WORD}))?"
    ));
    // In "Norwegian yards", the capital is an adjective's.
    let ends = regex!(r"^(?:[,;:.]|$| (?:and|or|as well|among|in|for|which)\b)");
    let (mut found, mut rest) = (Vec::new(), text.trim_start());
    while let Some(it) = item.captures(rest) {
        rest = &rest[it.get_match().end()..];
        let name = firms::firm(&it["name"]);
        let is_thing = regex!(r"^\w*\p{Lu}s$|['’]s ").is_match(&name) || names::is_brand(&name);
        let is_whole = it.name("stop").is_some() || ends.is_match(rest);
        if is_whole && !is_thing && !words::keywords(&name).is_empty() {
            let is_certain = name != it["name"] || !names::find(&name, []).is_empty();
            found.push(Named {
                name,
                short: it.name("short").map(|it| it.as_str().into()),
                is_certain,
            });
        }
        let Some(joint) = regex!(r"^(?:[,;]? and |[,;] )").find(rest) else { break };
        rest = &rest[joint.end()..];
    }
    found
}
