//! Words a fact as a document of one sentence, so that it can be quoted and checked.

use super::facts::{Fact, Filer};
use crate::Found;
use crate::services::found;
use inquest_core::record::Meta;
use url::Url;

pub fn document(filer: &Filer, fact: &Fact, archive: &Url, score: f64) -> Option<Found> {
    let Filer { cik, name, .. } = filer;
    let Fact { measure, concept, period, end, form, filed, accession, .. } = fact;
    let when = match period.quarter {
        Some(quarter) => {
            let (_, nth) =
                (1..).zip(["first", "second", "third", "fourth"]).find(|it| it.0 == quarter)?;
            format!("the {nth} quarter of fiscal {}", period.year)
        }
        None => format!("fiscal year {}", period.year),
    };
    let what = if fact.value < 0.0 { measure.negative } else { measure.name };
    let amount = amount(fact.value.abs(), &fact.currency);
    let text = format!(
        "{name} reported {what} of {amount} for {when}, which ended {end} ({form}, filed {filed})."
    );
    // One filing holds many facts, and sources with one address would be merged.
    let fact = format!("{concept}-{}", period.to_string().replace(' ', ""));
    let archive = archive.as_str().trim_end_matches('/');
    let meta = Meta {
        key: format!("CIK{cik:010}/{fact}"),
        title: format!("{name}: {} for {when}, worded from XBRL data", measure.name),
        published: Some(filed.to_string()),
        publisher: Some(name.clone()),
        url: Some(format!("{archive}/{cik}/{}/?fact={fact}", accession.replace('-', ""))),
        ..Meta::default()
    };
    found(meta, &text, score)
}

/// Exactly as filed: in millions only if that loses nothing.
fn amount(value: f64, currency: &str) -> String {
    let (value, scale) =
        if value >= 1e6 && value % 1e6 == 0.0 { (value / 1e6, " million") } else { (value, "") };
    let mut digits = value.to_string();
    let whole = digits.find('.').unwrap_or(digits.len());
    for at in (1..whole).rev().filter(|at| (whole - at) % 3 == 0) {
        digits.insert(at, ',');
    }
    match currency {
        "USD" => format!("${digits}{scale}"),
        _ => format!("{currency} {digits}{scale}"),
    }
}
