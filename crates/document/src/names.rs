//! Finds names by their capitals.

use super::lexicon::LEXICON;
use super::words::{self, listed};
use crate::{Span, months};

/// Lower-case words that may stand inside a name.
const PARTICLES: &str =
    "of the de del della der den di da do dos du la le el al van von zu y ibn bin af av for";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// The names in one sentence. `loose` lets a name run on over commas, colons and
/// brackets, as a title in a question does.
pub fn find(sentence: &str, loose: bool) -> Vec<Span> {
    let spans: Vec<Span> = words::spans(sentence).collect();
    let word = |at: usize| spans[at].of(sentence);
    let is_capital = |at: usize| word(at).starts_with(char::is_uppercase);
    let is_number = |at: usize| word(at).starts_with(|c: char| c.is_ascii_digit());
    let gap = |at: usize| sentence.get(spans[at - 1].end..spans[at].start).unwrap_or_default();
    let joins = |at: usize| match gap(at).trim() {
        "" | "-" | "'" | "’" | "&" | "/" => true,
        "." => word(at - 1).chars().count() <= 2,
        "," if !loose => is_style(word(at)),
        gap => loose && gap.chars().all(|c| ",:(!.'’–".contains(c)),
    };
    let mut names = Vec::new();
    let mut at = 0;
    while at < spans.len() {
        let opens_with_number = is_number(at)
            && at + 1 < spans.len()
            && is_capital(at + 1)
            && loose
            && gap(at + 1) == " ";
        if !(is_capital(at) || opens_with_number) || at == 0 && is_common(word(0)) {
            at += 1;
            continue;
        }
        let (first, mut last) = (at, at);
        at += 1;
        while at < spans.len() && joins(at) {
            let in_word = matches!(gap(at), "-" | "'" | "’") && word(at) != "s";
            if is_capital(at)
                || is_number(at) && (loose || word(at).len() < 3 || is_style(word(at)))
                || in_word && last + 1 == at
            {
                last = at;
            } else if !(listed(PARTICLES, word(at)) || word(at) == "s") {
                break;
            }
            at += 1;
        }
        at = last + 1;
        // A sentence's first word has a capital anyway.
        let is_plain_opening = last == 0 && !word(0).chars().skip(1).any(char::is_uppercase);
        let is_empty = (first..=last).all(|at| {
            words::is_stop_word(word(at))
                || months::is_name(word(at))
                || listed(WEEKDAYS, word(at))
                || is_number(at)
        });
        if !is_plain_opening && !is_empty {
            let mut end = spans[last].end;
            if sentence[spans[first].start..end].contains('(') && sentence[end..].starts_with(')') {
                end += 1;
            }
            names.push(Span::new(spans[first].start, end));
        }
    }
    names
}

/// A word whose capital, at the start of a sentence, is no sign of a name.
fn is_common(word: &str) -> bool {
    let is_known = || LEXICON.synonyms(&words::term(word)).next().is_some();
    word != "The" && (words::is_stop_word(word) || is_known())
}

/// A word that, after a comma, goes on with a person's name.
fn is_style(word: &str) -> bool {
    listed(
        "Jr Sr Count Countess Duke Duchess Earl Baron Baroness Prince Princess King Queen Lord Marquess Viscount Elector Margrave Landgrave 1st 2nd 3rd 4th 5th 6th 7th 8th 9th",
        word,
    )
}

/// A title without a trailing note such as "(1940 film)".
pub fn without_note(title: &str) -> &str {
    match title.rfind('(') {
        Some(at) if at > 0 && title.trim_end().ends_with(')') => title[..at].trim_end(),
        _ => title,
    }
}

#[cfg(test)]
mod tests {
    fn names(text: &str, loose: bool) -> Vec<&str> {
        super::find(text, loose).iter().map(|span| span.of(text)).collect()
    }

    #[test]
    fn names_keep_their_particles_and_initials() {
        let text =
            "Built in May by Ada L. van Holt, it passed to Otto II, Duke of Marn, and Norvik Ltd.";
        assert_eq!(names(text, false), ["Ada L. van Holt", "Otto II, Duke of Marn", "Norvik Ltd"]);
    }

    #[test]
    fn titles_in_a_question_run_on() {
        let text = "Which is older, Salt: A History (Film) or Norvik's mill?";
        assert_eq!(names(text, true), ["Salt: A History (Film)", "Norvik"]);
    }
}
