//! Finds the lists in running text: bullets, and sentences that enumerate.

use crate::question::ends_phrase;
use inquest_common::{pattern, regex};
use inquest_core::record::Span;
use inquest_document::{firms, words};

/// A longer stretch before its verb is no sentence's subject.
const MAX_LEAD_BYTES: usize = 220;

/// The paragraphs of a range. A bullet starts one even without a blank line.
pub fn paragraphs(text: &str, within: Span) -> Vec<Span> {
    let (mut found, mut at, mut is_open) = (Vec::<Span>::new(), within.start, false);
    for line in within.of(text).split_inclusive('\n') {
        let span = trimmed(text, Span::new(at, at + line.len()), &[]);
        at += line.len();
        match found.last_mut() {
            _ if span.is_empty() => {}
            Some(last) if is_open && bullet(text, span).is_none() => last.end = span.end,
            _ => found.push(span),
        }
        is_open = !span.is_empty();
    }
    found
}

/// A paragraph without its bullet or number, if it has one.
pub fn bullet(text: &str, paragraph: Span) -> Option<Span> {
    let marker = regex!(r"^(?:[•●◦▪■·・]\s*|(?:[-*+–]|\(?(?:[0-9]{1,2}|[a-z]|[ivx]{2,4})[.)])\s+)");
    let start = paragraph.start + marker.find(paragraph.of(text))?.end();
    Some(item(text, Span::new(start, paragraph.end))).filter(|it| !it.is_empty())
}

/// The bullets that these paragraphs start with.
pub fn bullets(text: &str, paragraphs: &[Span]) -> Vec<Span> {
    let marked = Vec::from_iter(paragraphs.iter().map_while(|it| bullet(text, *it)));
    // Pages and Markdown are stored without their bullets, which leaves short, unfinished lines.
    let is_bare =
        |it: &&Span| it.len() <= MAX_LEAD_BYTES && !it.of(text).ends_with(['.', ':', '。']);
    let bare = paragraphs.iter().take_while(is_bare).map(|it| item(text, *it));
    if marked.is_empty() { bare.filter(|it| !it.is_empty()).collect() } else { marked }
}

fn trimmed(text: &str, span: Span, marks: &[char]) -> Span {
    let is_edge = |c: char| c.is_whitespace() || marks.contains(&c);
    let rest = span.of(text).trim_start_matches(is_edge);
    let start = span.end - rest.len();
    Span::new(start, start + rest.trim_end_matches(is_edge).len())
}

/// Without the words and marks that join it to its neighbours.
fn item(text: &str, span: Span) -> Span {
    let mut span = trimmed(text, span, &[',', ';', ':']);
    span.start +=
        regex!(r"^(?:and/or|and|or|as well as) ").find(span.of(text)).map_or(0, |it| it.len());
    span.end -= regex!(r"[,;] (?:and|or)$").find(span.of(text)).map_or(0, |it| it.len());
    let is_abbreviated = regex!(r"\b(?:[A-Z]|Inc|Ltd|Co|Corp|etc)\.$").is_match(span.of(text));
    if is_abbreviated { span } else { trimmed(text, span, &['.']) }
}

/// A sentence that names its items after a lead: "Our rivals include A, B and C."
pub struct Enumeration {
    pub lead: Span,
    pub items: Vec<Span>,
}

/// `mentions` are the places in the sentence that name what is wanted. One must head the lead.
pub fn in_sentence(text: &str, sentence: Span, mentions: &[Span]) -> Option<Enumeration> {
    let opener = pattern!(
        r"(?:\b(?:includes?|included|comprises?|comprised(?: of)?|consist(?:s|ed)? of|such as|including|namely|(?<be>are|were|is|was|if))\b(?:,? but (?:are|were|is) not limited to,?)?(?: as follows| the following)?:?|:) "
    );
    let said = sentence.of(text);
    let is_head = |it: &&Span| {
        let after = &said[it.end..];
        let is_object = pattern!(r"\b(?:of|by|from|to|than|with|on) (?:our|its|the|their)? ?$")
            .is_match(&said[..it.start]);
        !is_object && (ends_phrase(after) || opener.find(after).is_some_and(|it| it.start() <= 1))
    };
    let head = mentions.iter().filter(is_head).min()?;
    let is_main = |found: &regex::Captures| {
        let at = found.get_match().start();
        at >= head.end && !pattern!(r"\b(?:who|that|which) $").is_match(&said[..at])
    };
    // "We compete with A and B" needs no other opener.
    let is_open = pattern!(r"\b(?:with|against|from|if)$").is_match(head.of(said));
    let (lead_end, start, is_copula) = match opener.captures_iter(said).find(is_main) {
        _ if is_open => (head.end, head.end, false),
        Some(found) => {
            let whole = found.get_match();
            let colon = said[whole.start()..].find(": ").map(|at| whole.start() + at);
            let colon = colon.filter(|&at| !said[whole.end().min(at)..at].contains([',', ';']));
            let is_copula =
                found.name("be").is_some_and(|it| it.as_str() != "if") && colon.is_none();
            (whole.start(), colon.map_or(whole.end(), |at| at + 2), is_copula)
        }
        None => return None,
    };
    let lead = &said[..lead_end];
    // What follows "were" may say what became of them, and not what they are.
    let is_predicate = regex!(
        r"^(?:\w+ed|\w+ly|not|no|also|all|mild|rare|similar|common|comparable|more|less|few|low|lower|high|higher|able|shown|given|seen|in|on|at|to|of|for|subject|transient|minor|infrequent|uncommon)\b"
    );
    let is_denied = pattern!(r"(?i)\b(?:no|not|none|neither|never|if|may|could)\b")
        .is_match(&said[..head.start])
        || pattern!(r"\bnot $").is_match(lead);
    if is_denied
        || lead.len() > MAX_LEAD_BYTES
        || is_copula && is_predicate.is_match(&said[start..])
    {
        return None;
    }
    let items = split(text, Span::new(sentence.start + start, sentence.end));
    let lead = trimmed(text, Span::new(sentence.start, sentence.start + lead_end), &[',']);
    // A verb among the items is the sentence's own, so the series was only an aside.
    let has_verb = |it: &Span| {
        regex!(r"^(?:is|are|was|were|has|have|had|may|can|could|will|would) ").is_match(it.of(text))
    };
    // "The Marine segment includes" tells of one, unless it is the primary one.
    let is_one = !head.of(said).ends_with('s')
        && regex!(r"^ (?:\w+ ){0,4}(?:is|was|includes|comprises|consists) ")
            .is_match(&said[head.end..])
        && !pattern!(r"(?i)\b(?:primary|secondary|main|principal|only)\b")
            .is_match(&said[..head.start]);
    (!items.is_empty() && !is_one && !items.iter().any(has_verb))
        .then_some(Enumeration { lead, items })
}

/// Parts a series at its numbers, else at its semicolons, else at its commas.
fn split(text: &str, series: Span) -> Vec<Span> {
    let said = series.of(text);
    let numbers = regex!(r"(?:^|\s)\(?(?:[0-9]{1,2}|[a-h]|[ivx]{1,4})\) ").find_iter(said);
    let numbers = Vec::from_iter(numbers.map(|it| (it.start(), it.end())));
    let at = |mark: &str| {
        let outside = said.match_indices(mark).filter(|it| is_outside_brackets(&said[..it.0]));
        Vec::from_iter(outside.map(|(at, _)| (at, at + mark.len())))
    };
    let mut cuts = at("; ");
    if numbers.len() > 1 && numbers[0].0 == 0 {
        cuts = numbers;
    } else if cuts.is_empty() {
        // With no "and", commas part adjectives.
        cuts = if pattern!(r"\b(?:and|or|etc)\b").is_match(said) { at(", ") } else { Vec::new() };
        // An aside ends the series.
        let aside = regex!(
            r"^(?:which|who|where|while|but|with|some of|each of|all of|including|such as|respectively)\b"
        );
        cuts.truncate(cuts.iter().take_while(|it| !aside.is_match(&said[it.1..])).count());
        cuts.retain(|it| !continues_name(&said[it.1..]));
        let last = cuts.last().map_or(0, |it| it.1);
        let joints = Vec::from_iter(at(" and ").into_iter().filter(|it| it.0 > last));
        let is_joined = regex!(r"^(?:and|or|and/or|as well as) ").is_match(&said[last..]);
        if let ([joint], false) = (&joints[..], is_joined)
            && (!cuts.is_empty() || said.starts_with(char::is_uppercase))
        {
            cuts.push(*joint);
        }
    }
    let starts = [0].into_iter().chain(cuts.iter().map(|it| it.1));
    let ends = cuts.iter().map(|it| it.0).chain([said.len()]);
    let spans =
        starts.zip(ends).map(|(start, end)| Span::new(series.start + start, series.start + end));
    spans.map(|it| item(text, it)).filter(|it| !it.is_empty()).collect()
}

fn is_outside_brackets(before: &str) -> bool {
    before.matches(['(', '[']).count() <= before.matches([')', ']']).count()
}

/// "Inc." in "Norvik, Inc.", or the short name in "Norvik Marine, or NM, and Alder".
fn continues_name(after: &str) -> bool {
    let word = after.split([' ', ',']).next().unwrap_or_default().replace('.', "");
    words::listed(firms::LEGAL_FORMS, &word) || regex!(r"^or \p{Lu}\w*,").is_match(after)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items<'a>(text: &'a str, head: &str) -> Option<Vec<&'a str>> {
        let at = text.find(head).unwrap();
        let found = in_sentence(text, Span::new(0, text.len()), &[Span::new(at, at + head.len())]);
        Some(found?.items.iter().map(|it| it.of(text)).collect())
    }

    #[test]
    fn a_series_is_parted_by_its_outermost_marks() {
        let text = "Our rivals include Norvik, Inc., Alder (nets, ropes) and Birch.";
        assert_eq!(
            items(text, "rivals").unwrap(),
            ["Norvik, Inc.", "Alder (nets, ropes)", "Birch"]
        );
        let text = "The criteria were as follows: (1) age, or weight; and (2) consent.";
        assert_eq!(items(text, "criteria").unwrap(), ["age, or weight", "consent"]);
    }

    #[test]
    fn what_is_said_of_things_does_not_list_them() {
        assert_eq!(items("Side effects were recorded at one, two and six weeks.", "effects"), None);
        assert_eq!(items("The boats of our rivals include ferries and tugs.", "rivals"), None);
        assert_eq!(items("Our rivals do not include Alder and Birch.", "rivals"), None);
    }
}
