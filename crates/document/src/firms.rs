//! Firms' names: when two are one, and whose a document is.

use super::words::{self, listed};
use crate::Meta;

pub const LEGAL_FORMS: &str =
    "inc incorporated corp corporation co ltd limited llc llp plc gmbh ag sa nv bv";
/// Words that end many firms' names, and that their short names drop.
const TRADES: &str = "company group holding holdings international industries enterprises partners brands
    systems technologies technology platforms labs laboratories research networks software electronics instruments
    motor motors airlines airways pharmaceuticals pharma therapeutics bank financial insurance stores foods
    communications entertainment energy";

/// A firm's name without its legal form.
pub fn firm(name: &str) -> String {
    let name = name.trim_end_matches("'s").trim_end_matches("’s");
    let mut words: Vec<_> = name.split([' ', ',']).filter(|it| !it.is_empty()).collect();
    while words.len() > 1
        && words.last().is_some_and(|it| listed(LEGAL_FORMS, it.trim_end_matches('.')))
    {
        words.pop();
    }
    words.join(" ")
}

/// Whether one name goes on from the other, as "Norvik Marine" does from "Norvik". The longer
/// may be the firm's whole name, or that of its product or division.
pub fn same_firm(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(words::content_terms);
    !a.is_empty() && !b.is_empty() && (a.starts_with(&b) || b.starts_with(&a))
}

/// The terms that a firm cannot be named without: "Norvik" of "Norvik Systems Ltd".
pub fn short_name(name: &str) -> Vec<String> {
    let mut words = words::keywords(name);
    while words.len() > 1
        && words.last().is_some_and(|it| listed(TRADES, it) || listed(LEGAL_FORMS, it))
    {
        words.pop();
    }
    words.into_iter().map(words::term).collect()
}

/// Whether a firm is a document's publisher, or its name opens with that of the site.
pub fn publishes(firm: &str, meta: &Meta) -> bool {
    let url = meta.url.as_deref().and_then(|url| url::Url::parse(url).ok());
    let site = url.as_ref().and_then(|url| psl::domain_str(url.host_str()?)?.split('.').next());
    let is_site = |site: String| {
        let mut name = String::new();
        words::spans(firm).any(|word| {
            name += &words::fold(word.of(firm));
            name == site
        })
    };
    meta.publisher.as_deref().is_some_and(|it| same_firm(&self::firm(it), firm))
        || site.map(|it| it.replace('-', "")).is_some_and(is_site)
}
