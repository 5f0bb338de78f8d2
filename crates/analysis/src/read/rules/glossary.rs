//! Spells out a quote's abbreviations from its own source, so that it can be read alone.

use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::abbreviations;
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
