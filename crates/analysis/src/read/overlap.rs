//! How many terms two texts share, from 0 to 1.

use inquest_document::words;
use std::collections::BTreeSet;

pub fn jaccard(a: &[String], b: &[String]) -> f64 {
    let (a, b) = (BTreeSet::from_iter(a), BTreeSet::from_iter(b));
    a.intersection(&b).count() as f64 / a.union(&b).count().max(1) as f64
}

pub fn f1(a: &str, b: &str) -> f64 {
    let (a, b) = (words::term_set(a), words::term_set(b));
    2.0 * a.intersection(&b).count() as f64 / (a.len() + b.len()).max(1) as f64
}
