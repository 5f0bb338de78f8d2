//! Spells out a quote's abbreviations from its own source, so that it can be read alone.

use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::words;
use std::collections::BTreeMap;

pub fn of(quote: &str, text: &str) -> BTreeMap<String, String> {
    let short_forms =
        regex!(r"\b[A-Z][A-Za-z0-9]{0,5}[A-Z]\b").find_iter(quote).map(|found| found.as_str());
    let unexplained = short_forms.filter(|short| {
        !quote.contains(&format!("({short}")) && !quote.contains(&format!("[{short}"))
    });
    unexplained.filter_map(|short| Some((short.into(), long_form(short, text)?))).collect()
}

/// The words before "(CHD)" whose letters spell it.
fn long_form(short: &str, text: &str) -> Option<String> {
    let at = text.find(&format!("({short})")).or_else(|| text.find(&format!("({short}s)")))?;
    let before = text[text.floor_char_boundary(at.saturating_sub(120))..at].trim_end();
    let before = before.rsplit(['.', ',', ';', ':', '(', ')']).next()?;
    let letters = short.to_lowercase();
    let starts: Vec<usize> = words::spans(before).map(|span| span.start).collect();
    let spells = |long: &&str| {
        let lower = long.to_lowercase();
        let mut rest = lower.chars();
        lower.starts_with(&letters[..1]) && letters.chars().all(|letter| rest.any(|c| c == letter))
    };
    starts
        .iter()
        .rev()
        .take(short.len() + 2)
        .map(|&start| &before[start..])
        .find(spells)
        .map(one_line)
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
