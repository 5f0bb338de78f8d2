//! Spells out a quote's abbreviations from its own source, so that it can be read alone.

use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::{abbreviations, words};
use std::collections::BTreeMap;

pub fn of(quote: &str, text: &str) -> BTreeMap<String, String> {
    let short_forms =
        regex!(r"\b[A-Z][A-Za-z0-9&]{0,5}[A-Z]\b").find_iter(quote).map(|found| found.as_str());
    let unexplained = short_forms.filter(|short| {
        !quote.contains(&format!("({short}")) && !quote.contains(&format!("[{short}"))
    });
    let spelled_out = |short: &str| {
        let found = abbreviations::defined(text).find(|it| it.short.of(text) == short)?;
        Some((short.into(), one_line(found.long.of(text))))
    };
    unexplained.filter_map(spelled_out).collect()
}

/// An excerpt of `text`, with the abbreviations spelled out that the question has in full.
pub fn in_words_of(question: &str, mut excerpt: String, text: &str) -> String {
    let asked = words::term_set(question);
    for (short, long) in of(&excerpt, text) {
        let is_asked = words::content_terms(&long).iter().any(|term| asked.contains(term));
        let first = words::spans(&excerpt).find(|word| word.of(&excerpt) == short);
        if let Some(word) = first.filter(|_| is_asked && !asked.contains(&words::term(&short))) {
            excerpt.replace_range(word.start..word.end, &format!("{long} ({short})"));
        }
    }
    excerpt
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_the_source_defines_is_spelled_out() {
        let found = super::of(
            "CHD and DNA fell.",
            "We studied coronary heart disease (CHD) in twins (DNA).",
        );
        assert_eq!(Vec::from_iter(found), [("CHD".into(), "coronary heart disease".into())]);
    }
}
