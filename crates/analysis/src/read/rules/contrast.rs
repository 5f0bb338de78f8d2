//! Reads a finding that sets two things against each other. The models take "similar in both
//! groups" for a yes, and hardly notice which side of "than" a thing stands on.

use super::polarity::{Polarity, denies, denies_change, point};
use inquest_common::regex;
use inquest_document::lexicon::LEXICON;
use inquest_document::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Contrast {
    /// It finds no difference where one is asked about, or the opposite one.
    Denies,
    /// It has the two things the other way round, and compares them by some other measure.
    Reversed,
}

/// `question` may also be a statement.
pub fn of(question: &str, sentence: &str) -> Option<Contrast> {
    let question = &point(question);
    if denies(question) {
        return None;
    }
    is_null_result(question, sentence)
        .then_some(Contrast::Denies)
        .or_else(|| order(question, sentence))
}

fn is_null_result(question: &str, sentence: &str) -> bool {
    let sameness = regex!(
        r"(?i)\b(similar|comparable|equivalent|equal(ly)?|the same|as (effective|good|safe) as|non-?inferior)\b"
    );
    let no_difference = regex!(
        r"(?i)\bno (\w+ ){0,2}differences?\b|\bnot (\w+ly ){0,2}differ|\bp ?(> ?0?\.05|= ?0?\.(0[6-9]|[1-9]))"
    );
    let difference = regex!(r"(?i)\b(than\b|superior|significantly|p ?<)");
    let compares = regex!(r"(?i)\b(than|differ\w*|superior)\b").is_match(question);
    let asked = Polarity::of(question);
    if sameness.is_match(question) || !(compares || asked.has_direction()) {
        return false;
    }
    let terms = words::content_terms(question);
    let shared = |clause: &&str| {
        let own = words::term_set(clause);
        terms.iter().filter(|term| own.contains(*term)).count()
    };
    let joint = regex!(r"(?i);|, with |,? \b(but|while|whereas|although|despite)\b");
    // Reversed, so that the first of equals wins.
    let best = Vec::from_iter(joint.split(sentence)).into_iter().rev().max_by_key(shared);
    best.is_some_and(|clause| {
        // "Both doses gave a similar fall" says that there was a fall.
        let found = Polarity::of(clause);
        let has_effect = !compares && (asked.up && found.up || asked.down && found.down);
        let is_alike = sameness.is_match(clause) && !found.denies && !has_effect;
        let differs = difference.is_match(&no_difference.replace_all(clause, ""));
        // In "pain fell and did not rise again", the denial is of another change.
        let before = regex!(r"(?i)\b(not|no)\b").split(clause).next().unwrap_or_default();
        let is_denied = denies_change(clause) && !(has_effect && is_change_in(before));
        is_denied || !differs && (is_alike || no_difference.is_match(clause))
    })
}

/// Whether the opening of a clause is a whole finding, to which "and" joins another.
fn is_change_in(opening: &str) -> bool {
    opening.rsplit_once(" and ").is_some_and(|it| Polarity::of(it.0).has_direction())
}

/// "A is more X than B", in its parts.
struct Comparative {
    first: Vec<String>,
    second: Vec<String>,
    /// The term of X, and whether the first thing has more of it.
    measure: Option<(String, bool)>,
}

fn comparative(text: &str) -> Option<Comparative> {
    let pivot = regex!(r"(?i)\b(than|(sup|inf)erior to|compared (with|to))\b").find(text)?;
    let degree = regex!(r"(?i)\b(?:(more|less) (\w+)|better|superior|worse|inferior)\b");
    let measure = degree.captures_iter(&text[..pivot.end()]).last().map(|found| {
        let term = found.get(2).map(|word| words::term(word.as_str()));
        let is_less = regex!(r"(?i)^(less|worse|inferior)").is_match(&found[0]);
        // All the words for "better" are one measure.
        (term.filter(|it| !LEXICON.better.contains(it)).unwrap_or_default(), !is_less)
    });
    let (first, second) = (&text[..pivot.start()], &text[pivot.end()..]);
    Some(Comparative {
        first: words::content_terms(first),
        second: words::content_terms(second),
        measure,
    })
}

fn order(question: &str, sentence: &str) -> Option<Contrast> {
    let (asked, found) = (comparative(question)?, comparative(sentence)?);
    let is_first = |term: &String| {
        let sides = (found.first.contains(term), found.second.contains(term));
        (sides.0 != sides.1).then_some(sides.0)
    };
    let subject = asked.first.first().and_then(is_first)?;
    if asked.second.first().and_then(is_first)? == subject || denies(sentence) {
        return None;
    }
    match asked.measure.zip(found.measure).filter(|(asked, found)| asked.0 == found.0) {
        Some((asked, found)) => ((asked.1 == found.1) != subject).then_some(Contrast::Denies),
        None => (!subject).then_some(Contrast::Reversed),
    }
}

#[cfg(test)]
mod tests {
    use super::Contrast::*;

    #[test]
    fn no_difference_and_the_opposite_difference_deny() {
        // Invented.
        let (better, lowers) = ("Is zorvatin better than melbrax?", "Does zorvatin lower pain?");
        let of_a_case = "In a man with gout and no other illness, does zorvatin improve sleep?";
        for (question, sentence, expected) in [
            (better, "Zorvatin and melbrax were equally effective.", Some(Denies)),
            (better, "Melbrax was superior to zorvatin.", Some(Denies)),
            (better, "Zorvatin was less effective than melbrax.", Some(Denies)),
            (better, "Melbrax was less effective than zorvatin.", None),
            (better, "Melbrax left more pain than zorvatin.", Some(Reversed)),
            (better, "Zorvatin beat melbrax, with similar side effects.", None),
            (lowers, "Pain on zorvatin was 4.1 and on placebo 4.2 (p = 0.61).", Some(Denies)),
            (lowers, "Both doses of zorvatin gave a similar reduction in pain.", None),
            (lowers, "Zorvatin lowered pain and did not increase nausea.", None),
            (of_a_case, "Zorvatin did not significantly improve sleep.", Some(Denies)),
            (of_a_case, "Zorvatin improved sleep, but did not reduce pain.", None),
            ("Is zorvatin as good as melbrax?", "The two were equally effective.", None),
        ] {
            assert_eq!(super::of(question, sentence), expected, "{sentence}");
        }
    }
}
