//! Words a claim's opposite. The entailment model calls most texts on another subject a
//! contradiction; a true one also bears out the opposite.

use inquest_common::regex;
use inquest_document::words;
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Deserialize)]
struct File {
    verbs: String,
    others: String,
}

static OPPOSITES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let file: File = toml::from_str(include_str!("../../../opposites.toml"))
        .expect("the built-in opposites are valid");
    let mut all = HashMap::new();
    for (list, count) in [(&file.verbs, 4), (&file.others, 1)] {
        for (one, other) in list.split(',').filter_map(|pair| pair.trim().split_once(' ')) {
            for (one, other) in forms(one).into_iter().zip(forms(other)).take(count) {
                all.entry(one.clone()).or_insert(other.clone());
                all.entry(other).or_insert(one);
            }
        }
    }
    // Far more often a comparative than a verb.
    all.insert("lower".into(), "higher".into());
    all
});

fn forms(verb: &str) -> [String; 4] {
    let stem = verb.trim_end_matches('e');
    let third = if verb.ends_with(['s', 'h']) { "es" } else { "s" };
    [verb.into(), format!("{verb}{third}"), format!("{stem}ed"), format!("{stem}ing")]
}

/// Without its denial, or else with a direction reversed, or else denied.
pub fn of(claim: &str) -> String {
    let denial = regex!(r"\b(?:(can)not|not|no|never)\b ?|n['’]t\b ?");
    if let Some(found) = denial.captures(claim) {
        let kept = if found.get(1).is_some() { "can " } else { " " };
        return denial.replace(claim, kept).replace("  ", " ");
    }
    let known = words::spans(claim)
        .filter_map(|span| Some((span, OPPOSITES.get(&span.of(claim).to_lowercase())?)));
    // The main verb if it can be told, and otherwise the word nearest to the outcome.
    if let Some((span, other)) = known.max_by_key(|it| it.0.of(claim).ends_with('s')) {
        return format!("{}{other}{}", &claim[..span.start], &claim[span.end..]);
    }
    match regex!(r"\b(is|are|was|were|can|will|does|do)\b").find(claim) {
        Some(verb) => format!("{} not{}", &claim[..verb.end()], &claim[verb.end()..]),
        None => format!("It is not true that {claim}"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_claim_is_reversed_once() {
        // Invented.
        for (claim, opposite) in [
            ("Increased salt reduces bean yield.", "Increased salt increases bean yield."),
            ("Salt does not reduce yield.", "Salt does reduce yield."),
            ("Yield is lower on salt.", "Yield is higher on salt."),
            ("Salt is stored in roots.", "Salt is not stored in roots."),
        ] {
            assert_eq!(super::of(claim), opposite);
        }
    }
}
