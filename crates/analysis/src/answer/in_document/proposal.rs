//! Turns the words that a reader points to into a whole answer of the type that is wanted.

use super::cell_value::Value;
use super::sentences::Sentence;
use super::series;
use crate::question::look_up::{Ask, VOCABULARY, Wanted, terms, wanted};
use inquest_common::regex;
use inquest_document::{Document, Span, words};

const MAX_WORDS: usize = 25;

/// Words that a reader proposed, as an answer of the type that is wanted.
pub struct Proposal<'a> {
    pub sentence: &'a Sentence<'a>,
    /// In the document.
    pub words: Span,
    pub value: Value,
    /// It is one of a list, or of one arm, and the question does not say which.
    pub is_doubtful: bool,
}

impl Proposal<'_> {
    pub fn is_same(&self, other: &Self) -> bool {
        let overlaps = self.words.start < other.words.end && other.words.start < self.words.end;
        self.value.is_same(&other.value) || overlaps && self.value.amount.is_none()
    }
}

/// `own` is a span of the sentence.
pub fn of<'a>(
    document: &Document,
    sentence: &'a Sentence<'a>,
    own: Span,
    ask: &Ask,
) -> Option<Proposal<'a>> {
    let text = sentence.span.of(&document.text);
    let placed = |it: Span| Span::new(sentence.span.start + it.start, sentence.span.start + it.end);
    let all = wanted::amounts_in(text);
    let is_new = |span: Span| !terms::has(&ask.terms, &terms::of(span.of(text)));
    let inside = all.iter().position(|it| {
        it.span.start < own.end && own.start < it.span.end && ask.wanted.fits(it) && is_new(it.span)
    });
    let is_range = regex!(r"[0-9]\s?(?:–|-|to|and)\s?[0-9]").is_match(own.of(text))
        && !text.contains("respectively");
    let is_figure = |at: &usize| {
        ask.wanted.is_amount()
            || ask.wanted == Wanted::Anything
                && all[*at].span.start <= own.start + 4
                && !is_range
                && own.end.saturating_sub(all[*at].span.end) <= 16
    };
    if let Some(at) = inside.filter(is_figure) {
        let (amount, is_listed) = series::resolve(text, &all, at, ask);
        // "13 388" is neither 13 nor 388.
        let mut spaced = regex!(r"\b[0-9]{1,3}(?:\p{Zs}[0-9]{3})+\b").find_iter(text);
        if spaced.any(|it| {
            let Span { start, end } = amount.span;
            it.start() < end && start < it.end() && (it.start() < start || end < it.end())
        }) {
            return None;
        }
        // A filing's prose gives sums for many parts and years in the same words. Its tables say which.
        let is_sum = document.meta.filing.is_some() && amount.currency.is_some();
        if is_sum && terms::has_any(&ask.terms, &VOCABULARY.figures.0) {
            return None;
        }
        let is_doubtful = is_listed || is_sum || is_of_one_arm(text, amount.span, ask);
        let mut value = Value::of(&amount, text);
        // "6 to 8 weeks" is neither 6 nor 8.
        let span =
            regex!(r"[0-9]+(?:[.,][0-9]+)*\s?(?:–|-|to)\s?[0-9]+(?:[.,][0-9]+)*(?: ?[\p{L}%]+)?")
                .find_iter(text)
                .find(|it| it.start() < amount.span.end && amount.span.start < it.end());
        if let Some(range) = span.filter(|it| own.start <= it.start()) {
            if ask.is_of_average() {
                return None;
            }
            value = Value::words(range.as_str());
        }
        return Some(Proposal { sentence, words: placed(amount.span), value, is_doubtful });
    }
    let own = trimmed(text, completed(text, own, ask.wanted));
    let said = own.of(text);
    let is_telling = |word: &str| {
        let term = terms::term(word);
        !words::is_stop_word(word)
            && !ask.terms.contains(&term)
            && !ask.topics.iter().any(|it| it.said.0.iter().flatten().any(|it| *it == term))
            && (ask.wanted == Wanted::Name || !VOCABULARY.frame.has(&term))
    };
    let count = terms::spans(said).len();
    let fits = match ask.wanted {
        Wanted::Frequency => {
            let near = Span::new(text.floor_char_boundary(own.start.saturating_sub(8)), own.end);
            terms::has_any(&terms::of(near.of(text)), &VOCABULARY.frequency.0)
        }
        Wanted::Identifier => regex!(r"[0-9]{4}").is_match(said),
        Wanted::Date => said.contains(|c: char| c.is_ascii_digit()) || count > 1,
        // Whoever holds an office has a name, and another title is none.
        Wanted::Name
            if regex!(r"(?i)^\W*who is\b").is_match(&ask.text)
                && document.meta.filing.is_some() =>
        {
            said.contains(char::is_uppercase)
        }
        Wanted::Name | Wanted::Place => {
            said.contains(char::is_alphabetic)
                && !regex!(r"(?i)^(double|single|triple)\b").is_match(said)
        }
        // A statistic about a thing is not its name.
        Wanted::Words if ask.says("which") => !regex!(r"\b0\.[0-9]").is_match(said),
        wanted => !wanted.is_amount(),
    };
    let is_answer =
        fits && count <= MAX_WORDS && terms::spans(said).iter().any(|it| is_telling(it.of(said)));
    // Those who were studied are no answer to who did something.
    let is_doubtful = regex!(r"(?i)^\W*who (did|performed|carried|generated|conducted)\b")
        .is_match(&ask.text)
        && terms::of(said).iter().take(2).any(|it| VOCABULARY.people.has(it));
    is_answer.then(|| Proposal {
        sentence,
        words: placed(own),
        value: Value::words(said),
        is_doubtful,
    })
}

/// Without a bracket that it leaves open, or marks at its ends.
fn trimmed(text: &str, span: Span) -> Span {
    let own = span.of(text);
    let open = own.rfind('(').filter(|&at| at > 0 && !own[at..].contains(')'));
    let closes = open.is_some() && text[span.end..].starts_with(')');
    let own = if closes { &text[span.start..=span.end] } else { &own[..open.unwrap_or(own.len())] };
    let own = own.trim_end_matches([' ', ',', ';', ':', '\n']);
    let rest = own.trim_start_matches("/s/").trim_start();
    Span::new(span.start + own.len() - rest.len(), span.start + own.len())
}

/// Whether a count is that of one group, when the question names none.
fn is_of_one_arm(sentence: &str, amount: Span, ask: &Ask) -> bool {
    let of_group = regex!(
        r"^[^0-9,;.]{0,40}\b(?:(?:each|per) (?:group|arm)|(?:in|to) the [\w -]{1,30} (?:group|arm)\b)"
    );
    let sizes = regex!(r"\b[nN]\s?=\s?").find_iter(sentence);
    let ends = Vec::from_iter(sizes.map(|it| it.end()));
    let names_group =
        ["group", "arm", "each"].iter().any(|it| ask.says(it)) || ask.keys().any(|it| !it.is_topic);
    ask.wanted == Wanted::Count
        && !names_group
        && (of_group.is_match(&sentence[amount.end..])
            || regex!(r"(?i)\beach (group|arm)\b[^0-9]*$").is_match(&sentence[..amount.start])
            || ends.len() > 1 && ends.contains(&amount.start))
}

/// The readers stop early in a list, and in a phrase such as "change from baseline in pain".
fn completed(text: &str, span: Span, wanted: Wanted) -> Span {
    let rest = match wanted {
        Wanted::Name => regex!(
            r"^((?:,(?: [\w-]+){1,3})*,? and(?: [\w-]+){1,3}?) (?:was|were|remained)\b|^( and (?:the )?\p{Lu}[\w&-]*(?: (?:of |for )?\p{Lu}[\w&-]*)*)"
        ),
        Wanted::Words => regex!(r"^( (?:in|of)(?: [\w-]+){1,6})\.$"),
        _ => return span,
    };
    let found = rest.captures(&text[span.end..]);
    let added = found.and_then(|it| it.get(1).or(it.get(2))).map_or(0, |it| it.end());
    Span::new(span.start, span.end + added)
}
