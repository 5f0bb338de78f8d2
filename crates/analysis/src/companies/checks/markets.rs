//! Whether two names are of one market, however they are spelled or shortened.

use crate::companies::figures::WORDS;
use inquest_document::words;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

/// In order, each in the wording that the first word of its group has.
fn terms(name: &str) -> Vec<String> {
    static USUAL: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let groups = WORDS.same.iter().map(|group| words::terms(group));
        let pairs = groups
            .flat_map(|all| Vec::from_iter(all.iter().map(|term| (term.clone(), all[0].clone()))));
        pairs.collect()
    });
    let own = words::words(name).into_iter();
    let own = own.filter(|it| !it.is_stop && !words::listed(&WORDS.empty, it.span.of(name)));
    own.map(|it| USUAL.get(&it.term).cloned().unwrap_or(it.term)).collect()
}

/// With "ev" written out, if the other name has "electric vehicle".
fn spelled_out(own: &[String], other: &[String]) -> BTreeSet<String> {
    let long = |short: &String| {
        let is_its =
            |run: &&[String]| run.iter().filter_map(|it| it.chars().next()).eq(short.chars());
        let may_be_short = (2..=4).contains(&short.len()) && !other.contains(short);
        let run = may_be_short.then(|| other.windows(short.len()).find(is_its)).flatten();
        run.map_or_else(|| vec![short.clone()], <[String]>::to_vec)
    };
    own.iter().flat_map(long).collect()
}

pub fn is_same(a: &str, b: &str) -> bool {
    if a == b {
        return true;
    }
    let joined = |name: &str| words::term(&name.replace([' ', '-'], ""));
    let (own, other) = (terms(a), terms(b));
    !own.is_empty() && spelled_out(&own, &other) == spelled_out(&other, &own)
        || joined(a) == joined(b)
}
