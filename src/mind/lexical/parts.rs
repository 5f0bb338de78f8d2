//! Finds the parts of a request: numbered items, or several questions.

use super::split::capital;
use crate::evidence::{one_line, regex, sentences, words};
use crate::record::Span;

/// What stands before the parts, and the parts.
pub fn find(question: &str) -> (String, Vec<String>) {
    let tidy = |text: &str| one_line(regex!(r"[;,:]?\s*(\band)?\s*$").replace(text, "").as_ref());
    let mut markers: Vec<Span> = Vec::new();
    // Markers must count up from one, so that "type 2) …" is none.
    for found in
        regex!(r"(?m)(?:^|\s)\(?([0-9]{1,2}|[a-z])[.)]\s|^\s*([-*•])\s").captures_iter(question)
    {
        let next = markers.len() + 1;
        let is_next = |label: &str| {
            label.parse() == Ok(next) || label.bytes().map(usize::from).eq([96 + next])
        };
        if found.get(1).is_none_or(|label| is_next(label.as_str())) {
            markers.extend(found.get(0).map(|whole| Span::new(whole.start(), whole.end())));
        }
    }
    if markers.len() > 1 {
        let ends = markers.iter().skip(1).map(|marker| marker.start).chain([question.len()]);
        let parts = markers.iter().zip(ends).map(|(marker, end)| tidy(&question[marker.end..end]));
        return (
            tidy(&question[..markers[0].start]),
            parts.filter(|part| !words::keywords(part).is_empty()).collect(),
        );
    }
    let sentences: Vec<_> =
        sentences::all(question).iter().map(|span| one_line(span.of(question))).collect();
    let opens_question = regex!(
        r"(?i)^(and )?(who|what|which|when|where|why|how|is|are|was|were|do|does|did|can|has|have|will|should)\b"
    );
    let (asked, told): (Vec<_>, Vec<_>) =
        sentences.into_iter().partition(|it| it.ends_with('?') && opens_question.is_match(it));
    if asked.len() > 1 {
        return (told.join(" "), asked);
    }
    match regex!(r"(?s)^((?i:who|what|which|when|where|why|how|is|are|do|does|did)\b.{12,}?), and ((?:why|how|what|who|when|where)\b.*)").captures(question) {
        Some(found) => (String::new(), vec![format!("{}?", tidy(&found[1])), capital(&tidy(&found[2]))]),
        None => Default::default(),
    }
}
