//! A market that is spoken of by its goods: what buyers spent on them, or what sellers took.

use super::amounts::Amount;
use super::links;
use super::phrases::{self, bare};
use super::sentence::Sentence;
use super::vocabulary::{WORDS, any_of};
use inquest_common::pattern;
use inquest_core::record::Span;
use inquest_document::words::listed;

const HEDGES: &str = "(?: +(?:a|an|total|record|of|estimated|combined|about|around|roughly|nearly|almost|some|just|over|under|more|less|than))* *$";

/// The goods whose market an amount is the size of, and where the words that lead to it start.
/// A quantity in tonnes is none, nor is the trade in one firm's goods.
pub fn sized(sentence: &Sentence, amount: &Amount) -> Option<(String, usize)> {
    let before = sentence.between(0, amount.span.start);
    if sentence.context.issuer.is_some() || !amount.is_money() || !amount.is_scaled() {
        return None;
    }
    let flow = pattern!(
        r"(?:^[ ,]*|, +|\b(?:that|shows?|showed|puts?) +)(?:(?:the|global|world|worldwide|total|annual|consumer|household) +)*(?:demand +for|(?:value +of +)?(?:shipments|purchases|deliveries) +of|(?:outlays|expenditure|spend) +on) "
    );
    if let Some(found) = flow.find(before) {
        let thing = phrases::after(&sentence.plain, found.end());
        let is_own = sentence.names.iter().any(|it| it.start < amount.span.start);
        if !is_own && links::joins(sentence.between(thing.end, amount.span.start)) {
            return Some((name(sentence, thing)?, thing.end));
        }
    }
    let has_firm =
        !sentence.names.is_empty() || before.split(' ').any(|it| listed("its their", it));
    let thing = traded(sentence, amount).filter(|_| !has_firm)?;
    Some((name(sentence, thing)?, amount.span.start))
}

/// The goods in a clause whose verb is one of buying or selling.
fn traded(sentence: &Sentence, amount: &Amount) -> Option<Span> {
    let (before, after) = (sentence.between(0, amount.span.start), sentence.after(amount.span.end));
    let spent = pattern!(format!(
        r"\b(?:{}|{}) +(?:(?:have|had|together|collectively|will) +)*(?:spent|spend|paid|bought|sold|shipped){HEDGES}",
        any_of(&WORDS.buyers),
        any_of(&WORDS.sellers)
    ));
    let object = pattern!(r"^(?:['’]s?)? +(?:on|for|buying|(?:worth +)?of) ").find(after);
    if let Some(object) = object {
        let thing = phrases::after(&sentence.plain, amount.span.end + object.end());
        let passive = pattern!(r"^ +(?:(?:were|was|had been) +)?(?:sold|shipped|bought)\b");
        let is_sold = passive.is_match(sentence.after(thing.end))
            || thing.of(&sentence.plain_lower).ends_with(" sold");
        if spent.is_match(before) || is_sold {
            return Some(thing);
        }
    }
    let took = pattern!(format!(
        r" (?:together +)?(?:(brought +in|grossed|fetched)|generated|earned|booked|made|had|rang +up|took +in|racked +up|posted|recorded)((?: +[a-z]+){{0,2}} +(?:sales|revenues?))?{HEDGES}"
    ));
    let verb = took.captures(before)?;
    let says_sales =
        verb.get(2).is_some() || pattern!(r"^ +(?:in|of) +(?:sales|revenue)").is_match(after);
    let subject = phrases::before(&sentence.plain, verb.get(0)?.start());
    let words = subject.of(&sentence.plain_lower).trim_end();
    let ahead = sentence.between(0, subject.start);
    let sellers_of = pattern!(format!(r"\b{} +of +$", any_of(&WORDS.sellers)));
    let is_subject = pattern!(r"(?:^|,|\b(?:that|shows?|showed)) *$").is_match(ahead);
    let is_clear = says_sales || verb.get(1).is_some() && words.contains(' ');
    (is_clear && words.ends_with('s') && (is_subject || sellers_of.is_match(ahead)))
        .then_some(subject)
}

/// A market's name, unless the phrase is only people or one firm's goods.
fn name(sentence: &Sentence, thing: Span) -> Option<String> {
    let words = thing.of(&sentence.plain_lower);
    let is_own = words.split_whitespace().next().is_some_and(|it| listed("our its", it));
    let bare = bare(words);
    let mut words = Vec::from_iter(bare.split_whitespace());
    let is_people = words.last().is_some_and(|it| listed(&WORDS.buyers, it));
    let is_extra = |word: &&str| {
        [&*WORDS.sellers, &*WORDS.evidence, &*WORDS.empty, "sold shipped bought"]
            .iter()
            .any(|list| listed(list, word))
    };
    while words.last().is_some_and(is_extra) {
        words.pop();
    }
    (!is_own && !is_people && !words.is_empty()).then(|| words.join(" "))
}

/// The goods that a sentence or a title is about, for a later "the market".
pub fn topic(sentence: &Sentence) -> Option<String> {
    let (text, lower) = (&sentence.plain, &sentence.plain_lower);
    let owner = pattern!(format!(
        r"\b(?:{}|{}|sales|shipments|demand|spending) +(?:of|for|on) ",
        any_of(&WORDS.evidence),
        any_of(&WORDS.sellers)
    ));
    let head = pattern!(format!(
        r" (?:{}|{}|sales|shipments|demand)\b",
        any_of(&WORDS.evidence),
        any_of(&WORDS.sellers)
    ));
    let of = owner.find_iter(lower).map(|it| phrases::after(text, it.end()));
    let fronts = head.find_iter(lower).map(|it| phrases::before(text, it.start()));
    let start = if lower.starts_with("for ") { "for ".len() } else { 0 };
    let opening = Some(phrases::after(text, start)).filter(|it| it.of(lower).ends_with('s'));
    // One word before "audit" is more likely its kind than its subject.
    let compounds = fronts.chain(opening).filter(|it| it.of(lower).trim().contains(' '));
    let is_named = |thing: &Span| sentence.names.iter().any(|it| thing.contains(it.start));
    of.chain(compounds).filter(|it| !is_named(it)).find_map(|it| name(sentence, it))
}
