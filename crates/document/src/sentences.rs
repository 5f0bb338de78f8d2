//! Splits text into sentences, as byte spans that can be quoted.

use crate::Span;
use inquest_common::regex;

/// A longer stretch without a full stop is cut, so that it can still be quoted.
const MAX_BYTES: usize = 1200;
const ABBREVIATIONS: &str = "al approx ave c ca capt cf co col corp dept dr e.g eq est fig figs gen gov hon i.e inc jr
    lt ltd messrs mr mrs ms mt no nos p ph.d pp prof ref rep rev sen sgt sp spp sr st u.k u.s v viz vol vs
    jan feb mar apr jun jul aug sep sept oct nov dec";

pub fn split(text: &str, within: Span) -> Vec<Span> {
    let part = within.of(text);
    let mut spans = Vec::new();
    let mut start = 0;
    let breaks = regex!(r#"[.!?…]+["”’')\]]*\s+|[。！？]+[」』”）]*\s*|\n\s*"#);
    // Some exports lose the space before a section's label, as in "fell.Results:Rates".
    let glued = regex!(r"\.(?:Methods?|Results?|Conclusions?|Objectives?)[:A-Z]").find_iter(part);
    let mut marks: Vec<_> = breaks.find_iter(part).map(|found| found.range()).collect();
    marks.extend(glued.map(|found| found.start()..found.start() + 1));
    marks.sort_by_key(|mark| mark.start);
    for mark in marks {
        if ends_sentence(&part[start..mark.start], &part[mark.clone()], &part[mark.end..]) {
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

fn ends_sentence(before: &str, mark: &str, after: &str) -> bool {
    if mark.matches('\n').count() > 1 || mark.starts_with(['。', '！', '？']) {
        return true;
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
    let mut recent = before.rsplit(|c: char| !c.is_alphanumeric() && c != '.' && c != '&');
    let last = recent.next().unwrap_or_default();
    if last.chars().count() == 1 && last.starts_with(char::is_uppercase) {
        // An initial, unless it is a label as in "vitamin D." or a new sentence plainly starts.
        let word = next.trim_end_matches(',');
        return word.len() > 1 && super::words::is_stop_word(word)
            || recent.next().is_some_and(|word| {
                regex!(r"(?i)^(vitamin|type|group|phase|class|hepatitis)$").is_match(word)
            });
    }
    let last = last.to_lowercase();
    let is_list_number = before.trim().len() <= 2 && before.trim().parse::<u8>().is_ok();
    !is_list_number && !ABBREVIATIONS.split_whitespace().any(|known| known == last)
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
        let text = "Dr. Harry L. Fraser gave 2.5 mg vs. 5 mg of vitamin D. Rates fell in E. coli. p53 rose.";
        assert_eq!(
            texts(text),
            [
                "Dr. Harry L. Fraser gave 2.5 mg vs. 5 mg of vitamin D.",
                "Rates fell in E. coli.",
                "p53 rose."
            ]
        );
    }

    #[test]
    fn wrapped_lines_join_and_list_items_part() {
        assert_eq!(texts("One that\nwraps\n- two\n\nThree"), ["One that\nwraps", "- two", "Three"]);
        assert_eq!(texts("雨が降る。風が吹く。"), ["雨が降る。", "風が吹く。"]);
    }
}
