//! Verdicts that no reader reached, and the sentence to quote for them.

use crate::read::roles::{self, Role, Sentence};
use inquest_common::regex;
use inquest_core::record::*;
use inquest_document::words;

/// A yes or a no, with no degree to it.
pub fn given(judge: &str, relevant: bool, reason: impl Into<String>) -> Verdict {
    let (score, reason) = (f64::from(relevant), reason.into());
    Verdict { relevant, score, reason, judge: judge.into(), ..Verdict::default() }
}

pub fn known() -> Verdict {
    given("human", true, "known to belong")
}

/// A study's conclusion, or else its main result. A record that states neither gives its
/// best other sentence, as nearby work.
pub fn finding(document: &Document, question: &str) -> Quote {
    let text = &document.text;
    let whole = Span::new(0, text.len());
    let sentences = roles::sentences(document, whole);
    let asked = words::content_terms(&format!("{question} {}", document.meta.title));
    let merit = |at: usize, sentence: &Sentence| {
        let said = sentence.span.of(text);
        let role = match sentence.role {
            role if role.asserts() && is_side_note(said, &document.meta.title) => 1.5,
            Role::Conclusion => 4.0,
            Role::Result | Role::Statement => 2.5,
            Role::Other => -2.0,
            _ => 0.0,
        };
        let terms = words::term_set(said);
        let shared = asked.iter().filter(|term| terms.contains(*term)).count();
        let is_first = at == 0 || sentences[at - 1].role != sentence.role;
        // A conclusion opens with its point; results build up to theirs.
        let place = match sentence.role {
            Role::Conclusion => 0.5 * f64::from(is_first),
            _ => 0.6 * at as f64 / sentences.len() as f64,
        };
        let is_aside = regex!(
            r"(?i)©|\bcopyright\b|rights reserved|abstract truncated|\b(further|more|future|additional) (\w+ ){0,2}(research|studies|trials|work)\b"
        );
        role + place + shared as f64 / asked.len().max(1) as f64
            - 2.0 * f64::from(is_aside.is_match(said))
    };
    let scored = sentences.iter().enumerate().map(|(at, it)| (merit(at, it), it));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1);
    match best.filter(|_| *text != document.meta.title) {
        Some(it) if it.role.asserts() => Quote::new(it.span, Stance::Support, 1.0),
        other => Quote::new(other.map_or(whole, |it| it.span), Stance::Nearby, 0.5),
    }
}

/// A trial's abstract often ends by listing side effects, which is its finding only if the
/// title says that they were its subject.
fn is_side_note(sentence: &str, title: &str) -> bool {
    regex!(r"(?i)\b(adverse (events?|effects?|reactions?)|side[- ]effects?)\b").is_match(sentence)
        && !regex!(r"(?i)\b(effective|efficac|superior|improv|benefi|reduc|relie)")
            .is_match(sentence)
        && !regex!(r"(?i)\b(adverse|side[- ]effect|safe|tolera|harm|toxic|risk)").is_match(title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn side_effects_are_the_finding_only_of_a_study_of_them() {
        // Invented.
        let (relief, harms) = (
            "More patients were free of pain on zorvatin than on placebo (43% vs 20%).",
            "The most common adverse events with zorvatin were dizziness and nausea.",
        );
        let text = format!("We enrolled 90 patients with migraine. {relief} {harms}");
        for (title, expected) in [("Zorvatin in migraine", relief), ("Safety of zorvatin", harms)] {
            let meta = Meta { title: title.into(), ..Meta::default() };
            let document = Document { text: text.clone(), meta, ..Document::default() };
            let quote = finding(&document, "What are the benefits and adverse events of zorvatin?");
            assert_eq!((quote.span.of(&text), quote.stance), (expected, Stance::Support));
        }
    }
}
