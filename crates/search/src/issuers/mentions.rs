//! The words of a question that may name a company.

use super::index::{Issuers, Meaning, Part, parts};
use super::vocabulary::{COMPANIES, ends_a_name, is_cue, is_generic, is_legal, is_term};
use inquest_common::regex;
use inquest_document::words::{self, is_stop_word, listed};
use inquest_document::{Span, english, periods};

const MAX_NAME_WORDS: usize = 8;

pub struct Mention {
    pub span: Span,
    pub meaning: Meaning,
    pub is_known: bool,
    /// Whether its words alone show that it is a company. If not, its place must.
    pub is_plain: bool,
    /// Whether it has a possessive.
    pub owns: bool,
}

pub fn find(issuers: &Issuers, text: &str) -> Vec<Mention> {
    let spans = regex!(r"[\p{L}\p{N}]+").find_iter(text).map(|it| Span::new(it.start(), it.end()));
    let spans = Vec::from_iter(spans);
    let (mut found, mut end) = (Vec::new(), 0);
    for (at, word) in spans.iter().enumerate() {
        if word.start < end || text[..word.start].ends_with(['\'', '’']) && word.len() == 1 {
            continue;
        }
        let mention = named(issuers, text, &spans[at..])
            .or_else(|| ticker(issuers, text, *word))
            .or_else(|| unlisted(text, *word));
        let Some(mention) = mention else { continue };
        end = mention.span.end;
        let key = parts(mention.span.of(text)).concat();
        if !COMPANIES.brands.iter().any(|it| parts(it).concat() == key) {
            found.push(mention);
        }
    }
    found
}

fn is_possessive(after: &str) -> bool {
    regex!(r"^\.?['’]s?(?:\W|$)").is_match(after)
}

fn is_time(word: &str) -> bool {
    periods::years(word).next().is_some() || !periods::quarters(word).is_empty()
}

/// Whether a word about a company's affairs is among the next few, with no preposition before it.
pub fn leads_to_cue(after: &str, reach: usize) -> bool {
    let after = regex!(r"^\.?['’]s?").replace(after, "");
    let next = words::spans(&after).map(|it| it.of(&after)).filter(|it| !is_time(it));
    next.take(reach).take_while(|it| !is_stop_word(it)).any(is_cue)
}

fn has_article(before: &str) -> bool {
    regex!(r"(?i)(?:\b(?:an?|the|its|their|our|per|each|any) |\w-)$").is_match(before)
}

/// The longest name that starts with the first of these words.
fn named(issuers: &Issuers, text: &str, spans: &[Span]) -> Option<Mention> {
    let (first, mut key, mut best) = (*spans.first()?, String::new(), None);
    for (at, span) in spans.iter().enumerate().take(MAX_NAME_WORDS) {
        let word = words::fold(span.of(text));
        let gap = if at == 0 { "" } else { &text[spans[at - 1].end..span.start] };
        if !regex!(r"^[ &.,'’!‐‑–-]{0,3}$").is_match(gap) || at == 0 && listed("the and", &word)
        {
            break;
        }
        if listed("the and", &word) {
            continue;
        }
        // "Lund's" may be the filer "LUNDS", but "AI's" is not "AIS".
        let is_mark = word == "s" && gap.contains(['\'', '’']);
        if is_mark && !spans[at - 1].of(text).contains(char::is_lowercase) {
            break;
        }
        key += &word;
        let next = spans.get(at + 1).map_or("", |it| it.of(text));
        let is_exact = is_legal(next) && next.starts_with(char::is_uppercase);
        let known = issuers.known_name(&key).map(|it| (it.clone(), Part::Whole, true));
        let found = known.or_else(|| issuers.name(&key, is_exact).map(|it| (it.0, it.1, false)));
        // "Norvik's" is no start of "Norvik Shipping", and "Bank of" is no name.
        let is_cut = |part: Part| part == Part::Start && (word.len() < 2 || is_stop_word(&word));
        if let Some(found) = found.filter(|it| !is_cut(it.1)) {
            best = Some((Span::new(first.start, span.end), found));
        }
    }
    let (mut span, (meaning, part, is_known)) = best?;
    let (typed, before) = (span.of(text), &text[..span.start]);
    let is_one_word = !typed.contains([' ', '&', '-', '.']);
    let form =
        regex!(r"^(?:\.com|,? (?:& )?(?:Inc|Corp|Corporation|Company|Co|Ltd|plc|PLC|SE|AG|NV)\b)+");
    let form = form.find(&text[span.end..]).map_or(0, |it| it.end());
    span.end += form;
    let after = &text[span.end..];
    let owns = is_possessive(after) || regex!(r"['’]s$").is_match(typed);
    let rest = regex!(r"^(?: \p{Lu}\p{Ll}\p{L}*)+").find(after).map_or("", |it| it.as_str());
    let rest_words = || rest.split_whitespace().take_while(|it| !is_cue(it) && !is_stop_word(it));
    let goes_on = !owns && rest_words().any(|it| !is_generic(it));
    let is_part_of_another = goes_on
        && (!is_known || rest_words().any(ends_a_name) || is_possessive(&after[rest.len()..]))
        || regex!(r"^-\w").is_match(after);
    let is_abbreviation = is_one_word && !typed.contains(char::is_lowercase) && typed.len() < 5;
    if is_part_of_another || is_abbreviation && !is_known && (is_term(typed) || part != Part::Whole)
    {
        return None;
    }
    let is_common = words::spans(typed)
        .map(|it| it.of(typed))
        .all(|word| english::is_word(word) || word.len() < 3 || word.starts_with(char::is_numeric));
    let has_capital = typed.contains(char::is_uppercase);
    let opens = opens_sentence(before);
    let is_placed = owns || leads_to_cue(after, 1);
    let is_name = match (has_capital, is_common) {
        _ if form > 0 => true,
        (true, true) if is_one_word && (is_stop_word(typed) || is_cue(typed) && !owns) => false,
        (true, _) => is_placed || !is_one_word || !has_article(before),
        (false, false) => is_known || part != Part::Start && is_placed,
        // "target" is a word, unless the whole question is in lower case and uses it as a name.
        (false, true) => {
            let is_careless = !text.chars().skip(1).any(char::is_uppercase);
            is_known && !has_article(before) && (owns || is_careless && (is_placed || !is_one_word))
        }
    };
    let is_listed = matches!(meaning, Meaning::One(_));
    let is_plain = form > 0
        || is_known && !(opens && is_common && is_one_word && !is_placed)
        || is_listed && !is_common && !is_abbreviation;
    let is_verb = opens && is_common && !is_known && is_one_word && !is_placed;
    (is_name && !is_verb).then_some(Mention { span, meaning, is_known, is_plain, owns })
}

/// Many tickers are words of some trade, so one needs more than its letters.
fn ticker(issuers: &Issuers, text: &str, span: Span) -> Option<Mention> {
    let (typed, before, after) = (span.of(text), &text[..span.start], &text[span.end..]);
    let symbol = typed.to_uppercase();
    let known = issuers.known_ticker(&symbol);
    let meaning = issuers.ticker(&symbol).or(known.cloned())?;
    let (owns, is_upper, is_known) = (is_possessive(after), typed == symbol, known.is_some());
    let is_marked = regex!(r"(?i)(?:\$|\b(?:ticker|symbol|nyse|nasdaq):? ?)$").is_match(before);
    let is_word = english::is_word(typed) || is_stop_word(typed) || is_term(typed);
    let is_plain = is_marked && is_upper
        || is_upper && owns && typed.len() > 1 && leads_to_cue(after, 3)
        || is_known && !is_word && typed.len() > if is_upper { 2 } else { 3 };
    let is_likely = is_upper && !is_word && (typed.len() > 3 || is_known && typed.len() > 1);
    let is_bound = has_article(before) || regex!(r"^-\w").is_match(after);
    (!is_bound && (is_plain || is_likely)).then_some(Mention {
        span,
        meaning,
        is_known: is_known && is_plain,
        is_plain,
        owns,
    })
}

/// Any other name, which keeps the companies after it from being taken for the subject.
fn unlisted(text: &str, word: Span) -> Option<Mention> {
    let (typed, before) = (word.of(text), &text[..word.start]);
    let opens = opens_sentence(before);
    let run =
        regex!(r"^\p{Lu}\p{Ll}[\p{L}\p{N}]*(?: \p{Lu}\p{Ll}\p{L}*)*").find(&text[word.start..])?;
    let own = run.as_str().split(' ').take_while(|it| !is_cue(it) && !is_stop_word(it));
    let length = own.map(|it| it.len() + 1).sum::<usize>().checked_sub(1)?;
    let span = Span::new(word.start, word.start + length);
    let owns = is_possessive(&text[span.end..]);
    let is_verb = opens && english::is_word(typed) && !(owns && span == word);
    let meaning = Meaning::Unlisted;
    (!is_verb && !is_time(typed)).then_some(Mention {
        span,
        meaning,
        is_known: false,
        is_plain: false,
        owns,
    })
}

fn opens_sentence(before: &str) -> bool {
    regex!(r"(?:^|[.?!:]\s)\W*$").is_match(before)
}
