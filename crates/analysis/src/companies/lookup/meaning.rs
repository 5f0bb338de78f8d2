//! Finds the row label that means what a free label does, when none has its words.

use super::candidate::Source;
use super::target::tidy;
use crate::companies::measures::{CUES, Words};
use inquest_core::record::Failure;
use inquest_inference::Models;

/// Below this cosine, labels are of related things and not of the same one.
const LEAST_SIMILARITY: f32 = 0.8;
/// The best label must lead the next by this much.
const LEAST_LEAD: f32 = 0.04;
const MAX_LABELS: usize = 40;

/// The label, and how well it fits.
pub fn nearest(
    models: &Models,
    sources: &[Source],
    label: &str,
) -> Result<Option<(String, f64)>, Failure> {
    let wanted = Words::of(label).without_any(&CUES.plain);
    let mut labels: Vec<(usize, String, Words)> = Vec::new();
    for (table, sheet) in sources.iter().flat_map(Source::sheets) {
        for (row, line) in table.rows.iter().zip(&sheet.lines) {
            let lacking = wanted.without(line.label());
            if lacking.terms().len() == wanted.terms().len() {
                continue;
            }
            let words = line.label().without_any(&CUES.plain);
            let added = words.without(&wanted);
            // A row that only lacks a word is of something wider.
            let differs = added.is_empty() || [&added, &lacking].into_iter().any(changes_meaning);
            if !differs && !labels.iter().any(|it| it.2.terms() == words.terms()) {
                let distance = added.terms().len() + lacking.terms().len();
                labels.push((distance, tidy(row.path.last().map_or("", |it| it)), words));
            }
        }
    }
    labels.sort_by_key(|it| it.0);
    labels.truncate(MAX_LABELS);
    if labels.is_empty() {
        return Ok(None);
    }
    let texts = labels.iter().map(|it| it.1.as_str()).chain([label]).map(str::to_lowercase);
    let mut vectors =
        models.embedder().map_err(Clone::clone)?.embed_queries(&Vec::from_iter(texts))?;
    let own = vectors.pop().unwrap_or_default();
    let similarity = |vector: &Vec<f32>| vector.iter().zip(&own).map(|(a, b)| a * b).sum::<f32>();
    let mut ranked = Vec::from_iter(vectors.iter().map(similarity).zip(labels));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let next = ranked.get(1).map_or(0.0, |it| it.0);
    let best = ranked
        .into_iter()
        .next()
        .filter(|it| it.0 >= LEAST_SIMILARITY && it.0 - next >= LEAST_LEAD);
    Ok(best.map(|(similarity, label)| (label.1, f64::from(similarity).min(0.9))))
}

/// An embedder puts "gross" beside "net", and "2022 notes" beside "2023 notes".
fn changes_meaning(words: &Words) -> bool {
    let has_number = words.terms().iter().any(|it| it.contains(char::is_numeric));
    let is_net = words.terms().iter().any(|it| it == "net");
    has_number || is_net || words.has_any(&CUES.narrowing) || words.has_any(&CUES.opposed)
}
