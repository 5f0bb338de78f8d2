//! Tells a company's totals from its segments and products, in its own report.

use super::context::Scope;
use super::links;
use super::phrases::{self, bare};
use super::sentence::Sentence;
use super::subject::Subject;
use inquest_common::pattern;
use inquest_core::record::Metric;
use inquest_document::words::listed;

/// The words that narrow a measure, empty for a total. `None` if that cannot be told.
pub fn of(sentence: &Sentence, subject: &Subject, issuer: &str, narrow: &str) -> Option<String> {
    let issuer = issuer.to_lowercase();
    let rest = narrow.strip_prefix(&issuer).filter(|it| !it.trim().starts_with(char::is_numeric));
    let narrow = rest.unwrap_or(narrow).trim();
    let (mention, lead) = (subject.mention, sentence.between(0, subject.span.start));
    // "Excluding the change in estimate, margin rose" is another measure, with no short name.
    let is_adjusted =
        pattern!(r"\b(?:excluding|adjust(?:ed|ing) for|without|exclusive of)\b").is_match(lead);
    if is_adjusted || narrow.split(' ').any(is_stray) {
        return None;
    }
    // "ARR" is a run rate to some firms and recurring revenue to others.
    if mention.span.of(&sentence.lower) == "arr"
        && !pattern!(r"(?i-u)recurring revenue").is_match(&sentence.context.document.text)
    {
        return None;
    }
    let is_named = sentence
        .names
        .iter()
        .any(|it| subject.span.start <= it.start && it.start < subject.span.end);
    // "Monthly active users" are those of some product that is named elsewhere.
    if mention.metric == Metric::Adoption && !is_named {
        return None;
    }
    let has_segments = matches!(mention.metric, Metric::Revenue | Metric::Margin)
        || mention.metric != Metric::CashFlow
            && listed("gross operating cost selling,", mention.measure.split(' ').next()?);
    let is_whole =
        pattern!(r"\b(?:company|consolidated)\b").is_match(sentence.between(0, mention.span.start));
    if !narrow.is_empty() || !has_segments || is_whole {
        return Some(narrow.into());
    }
    let opening = pattern!(
        r"^[ ,]*(?:(?:and|now|next|finally|first),? +)?(?:in|for|within|at) ([a-z][^,]{1,50}?)(?: business| segment)?(?:,| we )"
    );
    let opening = opening.captures(lead).map(|it| bare(&it[1]));
    let opening = opening
        .filter(|it| !listed("addition fact total particular summary", it) && !it.is_empty());
    match (opening, sentence.context.scope(&sentence.lower)) {
        (Some(name), _) => {
            Some(name).filter(|it| !it.starts_with("first time") && !it.split(' ').any(is_stray))
        }
        _ if !opens_plainly(sentence, subject, &issuer) => None,
        (_, Scope::Company) if goes_on_with_part(sentence, subject, &issuer) => None,
        (_, Scope::Company) => Some(String::new()),
        (_, Scope::Segment(name)) => Some(name),
        (_, Scope::Unclear) => None,
    }
}

/// Whether a sentence opens with a bare measure, straight after one about a product or a
/// business: "Harbor has many new users. Revenue grew 40%."
fn goes_on_with_part(sentence: &Sentence, subject: &Subject, issuer: &str) -> bool {
    let context = sentence.context;
    let is_bare = matches!(sentence.lower[..subject.mention.span.start].trim(), "" | "and");
    let before = context.earlier().next().filter(|_| is_bare && !context.paragraph().is_empty());
    let Some(text) = before.map(|it| it.of(&context.document.text)) else { return false };
    let before = Sentence::new(text, &super::amounts::find(text), context);
    if pattern!(r"\b(?:company|consolidated|results|thank)").is_match(&before.lower) {
        return false;
    }
    let is_part = |name: &str| !name.is_empty() && !name.contains(issuer);
    match before.mentions.iter().find(|it| matches!(it.metric, Metric::Revenue | Metric::Margin)) {
        Some(it) => is_part(&bare(phrases::before(&before.plain, it.span.start).of(&before.plain))),
        None => {
            subject.mention.metric == Metric::Revenue
                && before.names.iter().any(|it| is_part(it.of(&before.lower)))
        }
    }
}

/// A verb or the like, which shows that the phrase was cut from a longer clause.
fn is_stray(word: &str) -> bool {
    word.ends_with("ed")
        && !listed(
            "unearned deferred adjusted annualized annualised managed installed registered",
            word,
        )
        || word.starts_with('-')
        || listed(
            "impact exclude excludes provides even alone plus same example seeing seen high quarter results this currency",
            word,
        )
}

/// Whether a sentence brings up no product or business before a measure that names none.
fn opens_plainly(sentence: &Sentence, subject: &Subject, issuer: &str) -> bool {
    let first = sentence.mentions.first().map(|it| Subject::new(sentence, *it));
    let Some(first) = first else { return true };
    let fillers = pattern!(
        r"[^ ]*[0-9][^ ]*|\b(?:[mb]illion|dollars|our|delivered|delivering|therefore|result|all-up|finally|next|segment|level|strong|results|continue)\b"
    );
    let lead = sentence
        .between(0, first.mention.span.start)
        .replace(issuer, "")
        .replace("'s", "")
        .replace("’s", "");
    let is_milestone = pattern!(r"\b(?:it|which|surpassed)\b").is_match(&lead);
    let has_name = sentence.names.iter().any(|it| {
        first.span.end <= it.start
            && it.end <= subject.span.start
            && !it.of(&sentence.lower).starts_with(issuer)
    });
    links::joins(&fillers.replace_all(&lead, "")) && !is_milestone && !has_name
}
