//! The named things in a question, each with all of its title.

use inquest_common::regex;
use inquest_core::record::Span;
use inquest_document::names;

/// Names that only small words or marks part are one title, as in "Letters to Marn".
pub fn find(text: &str) -> Vec<Span> {
    let joint = regex!(r"^(?:[^\w]{0,4}| (?:(?:to|in|on|at|for|with|a|an|the|of) ){1,2})$");
    let mut found: Vec<Span> = Vec::new();
    // A title may be all common words, and then only its capitals show it.
    let capitals = regex!(r"\s(\p{Lu}[\w'’]*|[0-9]+ \(\p{Lu}\w*\))").captures_iter(text);
    let capitals = capitals.filter_map(|it| it.get(1)).filter(|it| it.as_str() != "I");
    let mut all = names::find(text, true);
    all.extend(capitals.map(|it| {
        let word = it.as_str().trim_end_matches("'s").trim_end_matches("’s");
        Span::new(it.start(), it.start() + word.len())
    }));
    all.sort();
    for name in all {
        match found.last_mut() {
            Some(last) if name.start <= last.end || joint.is_match(&text[last.end..name.start]) => {
                last.end = last.end.max(name.end);
            }
            _ => found.push(name),
        }
    }
    for name in &mut found {
        let is_open = name.of(text).matches('(').count() > name.of(text).matches(')').count();
        let rest = &text[name.end..];
        let note = match is_open {
            true => rest.find(')').map(|at| at + 1),
            false => regex!(r"^ \([^()]{1,30}\)").find(rest).map(|it| it.len()),
        };
        name.end += note.unwrap_or(0);
    }
    found.dedup_by(|next, last| next.start < last.end);
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_keeps_its_small_words_and_its_note() {
        let text = "Which is older, Letters to Marn (1931 play) or As It Was?";
        let found = Vec::from_iter(super::find(text).iter().map(|it| it.of(text)));
        assert_eq!(found, ["Letters to Marn (1931 play)", "As It Was"]);
    }
}
