//! Which amount in a sentence is the one asked for. Unlike `companies::figures` it needs no
//! known measure: nearness to the question's words decides.

use super::cues;
use crate::read::view::{Candidate, View};
use inquest_common::regex;
use inquest_core::record::Span;
use inquest_document::amounts::{self, Amount, Notation};
use inquest_document::words;

/// How close an amount must stand to the words that it is an amount of.
const NEAR_AMOUNT: f64 = 0.4;
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];
const TIME_UNITS: &str = "(?:second|minute|hour|day|week|month|year)";

/// The amount that a sentence gives for what is asked: the nearest, with money first.
pub fn value(view: &View, candidate: &Candidate) -> Option<Span> {
    let text = candidate.text;
    let places = cues::topic_places(view.ask, text);
    let closeness = |amount: &Span| {
        if places.is_empty() { 1.0 } else { cues::closeness(&places, *amount, text) }
    };
    let worth = |amount: &Span| closeness(amount) + f64::from(amount.of(text).contains(CURRENCIES));
    // "How many" asks for a count and "revenue" for a sum, and a share or a time is neither.
    let asks = |pattern: &regex::Regex| pattern.is_match(&view.ask.text);
    let counts = asks(regex!(r"(?i)\bhow many\b"));
    let sums = asks(regex!(
        r"(?i)\b(revenues?|sales|spending|expenditures?|capex|income|profits?|cash flow|price|cost)\b"
    )) && !asks(regex!(
        r"(?i)%|\b(percent\w*|share|margin|rate|grow\w*|grew|increase|decrease|rise|fall|fast|proportion)\b"
    ));
    let counts_time =
        || asks(regex!(&format!(r"(?i)\bhow many (?:[a-z]+[ -]){{0,2}}{TIME_UNITS}s\b")));
    let fits = |amount: &Span| {
        let is_time =
            regex!(&format!(r"^(?: (?:(?:full|whole|consecutive|calendar|fiscal|business|working) )?{TIME_UNITS}s|-{TIME_UNITS})\b")).is_match(&text[amount.end..]);
        if is_time && (counts || sums) && !counts_time() {
            return false;
        }
        let is_share =
            regex!(r"%|cent").is_match(amount.of(text)) || text[amount.end..].starts_with(")%");
        !(is_share && (counts || sums) || counts && amount.of(text).contains(CURRENCIES))
    };
    let near = quantities(text).filter(|amount| closeness(amount) >= NEAR_AMOUNT && fits(amount));
    near.max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

/// Whether a sentence speaks of the very thing asked for, and not of a part of it, as
/// "online revenue" is of "revenue".
pub fn is_unqualified(view: &View, candidate: &Candidate) -> bool {
    let (needs, text) = (&view.ask.needs, candidate.text);
    let words = words::words(text);
    let is_asked = |word: &words::Word| needs.iter().any(|need| need.is(&word.term));
    let qualifies = |before: &words::Word, word: &words::Word| {
        // A verb, or a word for the whole or for the period, leaves the thing what it is.
        let is_whole = regex!(r"(?i)^(total|net|overall|record|annual|quarter(ly)?|year(ly)?|global|world(wide)?|company|\w+(ed|ly|s)|[0-9]+|q[1-4]|fy[0-9]+)$").is_match(before.span.of(text));
        before.span.end + 1 == word.span.start && !before.is_stop && !is_whole && !is_asked(before)
    };
    let is_topic = |word: &words::Word| view.ask.topics().any(|need| need.is(&word.term));
    let first = words.iter().position(is_topic);
    let is_measure =
        |word: &words::Word| regex!(r"^(revenu|sale|incom|profit|margin)$").is_match(&word.term);
    // In "14% of sales" the sales are only what something else is measured against.
    let is_base = |at: usize| {
        regex!(r"(%|percent(age)?) of (\w+ )?$").is_match(&text[..words[at].span.start])
    };
    let is_part =
        |at: usize| at > 0 && is_measure(&words[at]) && qualifies(&words[at - 1], &words[at]);
    first.is_none_or(|at| !is_part(at) && !is_base(at))
}

/// The quantities in a sentence: not years, times gone by, or digits in a name.
fn quantities(text: &str) -> impl Iterator<Item = Span> {
    amounts::find(text).into_iter().filter_map(move |amount| {
        let span = number_span(text, amount);
        let (before, words, after) = (&text[..span.start], span.of(text), &text[span.end..]);
        let is_count = match amount.notation {
            Notation::Digits => !after.starts_with(|c: char| c.is_ascii_alphanumeric()),
            Notation::Ordinal => false,
            // "One" is more often a pronoun, and "Seven" part of a name.
            Notation::Words => {
                amount.value() > 1.0
                    && words.starts_with(char::is_lowercase)
                    && !after.starts_with("fold")
            }
        };
        let in_name = words.parse::<u32>().is_ok() && regex!(r"\w \p{Lu}\w*[ -]$").is_match(before);
        let is_year = regex!(r"^(1[5-9]|20)[0-9]{2}$").is_match(words);
        (is_count && !in_name && !is_year && !regex!(r"^ \w+ ago\b").is_match(after))
            .then_some(span)
    })
}

/// An amount without its brackets, and with no unit after it but a percentage.
fn number_span(text: &str, amount: Amount) -> Span {
    let bare = amount.without_suffix();
    if let Some((digits, _)) =
        bare.span.of(text).strip_prefix('(').and_then(|it| it.split_once(')'))
    {
        return Span::new(bare.span.start + 1, bare.span.start + 1 + digits.len());
    }
    match amount.with_scale_letter(text) {
        Some(scaled) if text[bare.span.end..].starts_with('m') => scaled.span,
        _ if amount.unit == Some("%") => amount.span,
        _ => bare.span,
    }
}
