//! Splits text into sentences, as byte spans that can be quoted.
//!
//! sentencex judges each full stop. Its `segment` is not used, because that keeps a quotation or a
//! list item of several sentences in one piece, and a claim should be one sentence.

use crate::Span;
use crate::language::is_vietnamese;
use crate::words::{is_unspaced, listed};
use inquest_common::regex;
use sentencex::languages::{English, Language};

/// A longer stretch without a full stop is cut, so that it can still be quoted.
const MAX_BYTES: usize = 1200;
/// How much text on each side of a mark is looked at, which keeps the time linear.
const CONTEXT_BYTES: usize = 100;
/// Abbreviations of papers and reports that sentencex lacks.
const MORE_ABBREVIATIONS: &str = "approx eq est figs sp spp vol";
const LETTERED_NOUNS: &str = "class group hepatitis phase type vitamin";
/// Whole words that sentencex takes for abbreviations.
const NOT_ABBREVIATIONS: &str = "arc art ill may me ok ore ph";
const VIETNAMESE_ABBREVIATIONS: [&str; 12] =
    ["TP", "Tp", "TS", "ThS", "GS", "PGS", "GS.TS", "PGS.TS", "BS", "Dr", "Mr", "tr"];

pub fn split(text: &str, within: Span) -> Vec<Span> {
    let part = within.of(text);
    let mut spans = Vec::new();
    let mut start = 0;
    let breaks =
        regex!(r#"[.!?…]+["”’')\]]*\s+|[。｡！？।؟۔]+[」』”）]*\s*|[．!?][」』”）]*\s*|\n\s*"#);
    // Some exports lose the space before a section's label, as in "fell.Results:Rates".
    let glued = regex!(r"\.(?:Methods?|Results?|Conclusions?|Objectives?)[:A-Z]").find_iter(part);
    let mut marks: Vec<_> = breaks.find_iter(part).map(|found| found.range()).collect();
    marks.extend(glued.map(|found| found.start()..found.start() + 1));
    marks.sort_by_key(|mark| mark.start);
    for mark in marks {
        let from = part.floor_char_boundary(mark.start.saturating_sub(CONTEXT_BYTES)).max(start);
        let to = part.floor_char_boundary(mark.end + CONTEXT_BYTES);
        if ends_sentence(&part[from..to], Span::new(mark.start - from, mark.end - from)) {
            push(&mut spans, part, Span::new(start, mark.end));
            start = mark.end;
        }
    }
    push(&mut spans, part, Span::new(start, part.len()));
    spans.iter().map(|span| Span::new(within.start + span.start, within.start + span.end)).collect()
}

pub fn all(text: &str) -> Vec<Span> {
    split(text, Span::new(0, text.len()))
}

/// Whether a sentence ends at this punctuation or line break.
fn ends_sentence(text: &str, at: Span) -> bool {
    let (before, mark, after) = (&text[..at.start], at.of(text), &text[at.end..]);
    if mark.matches('\n').count() > 1 {
        return true;
    }
    if mark.starts_with(['。', '｡', '！', '？', '।', '؟', '۔']) {
        // In Japanese, the verb of a quotation follows it.
        return !(mark.ends_with(['」', '』']) && after.starts_with(['と', 'っ']));
    }
    // Japanese papers end sentences with a wide point, which also stands in numbers.
    if mark.starts_with('．') || !mark.ends_with(char::is_whitespace) && !mark.starts_with('.') {
        return before.ends_with(|c| is_unspaced(c) || c == '）');
    }
    if mark.contains('\n') && regex!(r"^([-*•+|#>]|\d{1,2}[.)])\s").is_match(after) {
        return true;
    }
    // Otherwise a lone line break is only a wrapped line.
    if mark.starts_with('\n') {
        return false;
    }
    let next = after.split(char::is_whitespace).next().unwrap_or_default();
    // "p53" and "mRNA" may open a sentence; "coli" may not.
    if next.starts_with(char::is_lowercase)
        && !next.contains(|c: char| c.is_uppercase() || c.is_ascii_digit())
    {
        return false;
    }
    if mark.trim_end() != "." {
        return true;
    }
    let is_list_number = before.len() <= 8 && before.trim().parse::<u8>().is_ok();
    // Without what opens the last word, so that "(Fig" is seen to be an abbreviation.
    let word = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '.');
    let last = &before[word.len()..];
    // Vietnamese words are as short as English abbreviations, and its own are in capitals.
    if text.chars().filter(|&c| is_vietnamese(c)).count() > 1 {
        let is_initial = last.chars().count() == 1 && last.starts_with(char::is_uppercase);
        return !is_list_number && !is_initial && !VIETNAMESE_ABBREVIATIONS.contains(&last);
    }
    // The letter in "vitamin D." or "mg/d." is no initial.
    let noun = word.split_whitespace().next_back().unwrap_or_default();
    let is_label = last.len() == 1 && (word.ends_with('/') || listed(LETTERED_NOUNS, noun));
    if (is_label || listed(NOT_ABBREVIATIONS, last)) && next.starts_with(char::is_uppercase) {
        return true;
    }
    let from = if word.ends_with(['(', '[', '"', '“']) { word.len() } else { 0 };
    !is_list_number
        && !listed(MORE_ABBREVIATIONS, last)
        && English {}.find_boundary(&text[from..], at.start - from, at.start + 1 - from).is_some()
}

fn push(spans: &mut Vec<Span>, text: &str, mut span: Span) {
    loop {
        let rest = span.of(text).trim_start();
        span.start = span.end - rest.len();
        let mut cut = rest.floor_char_boundary(MAX_BYTES);
        if cut < rest.len() {
            let pause = [rest[..cut].rfind('\n'), rest[..cut].rfind("; "), rest[..cut].rfind(' ')];
            cut =
                pause.into_iter().flatten().find(|&at| at > MAX_BYTES / 4).map_or(cut, |at| at + 1);
        }
        let piece = rest[..cut].trim_end();
        if piece.is_empty() {
            return;
        }
        spans.push(Span::new(span.start, span.start + piece.len()));
        span.start += cut;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<&str> {
        all(text).iter().map(|span| span.of(text)).collect()
    }

    #[test]
    fn abbreviations_initials_and_decimals_end_nothing() {
        let text = "Dr. Harry L. Fraser gave 2.5 mg vs. approx. 5 mg (Fig. 2) of vitamin D. The rate fell in E. coli. p53 rose.";
        assert_eq!(
            texts(text),
            [
                "Dr. Harry L. Fraser gave 2.5 mg vs. approx. 5 mg (Fig. 2) of vitamin D.",
                "The rate fell in E. coli.",
                "p53 rose."
            ]
        );
    }

    #[test]
    fn quotations_and_list_items_are_split_into_their_sentences() {
        let text = "“Sales rose. Costs fell.” So said J.P. Holt.\n1. It grew. It shrank.";
        let wanted =
            ["“Sales rose.", "Costs fell.”", "So said J.P. Holt.", "1. It grew.", "It shrank."];
        assert_eq!(texts(text), wanted);
    }

    #[test]
    fn a_letter_that_labels_or_measures_ends_a_sentence() {
        let text = "They took vitamin D. Doses were 5 mg/d. Serum levels rose.";
        assert_eq!(
            texts(text),
            ["They took vitamin D.", "Doses were 5 mg/d.", "Serum levels rose."]
        );
    }

    #[test]
    fn a_word_that_looks_like_an_abbreviation_ends_a_sentence() {
        let text = "It was May. Rain lowered the pH. Art. 5 applies.";
        assert_eq!(texts(text), ["It was May.", "Rain lowered the pH.", "Art. 5 applies."]);
    }

    #[test]
    fn wrapped_lines_join_and_list_items_part() {
        assert_eq!(texts("One that\nwraps\n- two\n\nThree"), ["One that\nwraps", "- two", "Three"]);
        assert_eq!(texts("雨が降る。風が吹く。"), ["雨が降る。", "風が吹く。"]);
    }
}
