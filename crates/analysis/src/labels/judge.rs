//! A judge that looks each record up in a qrels file.

use super::parse::read_qrels;
use super::qrels::Qrels;
use crate::read::verdicts;
use crate::{Batch, Judge, Judged, Passage};
use inquest_common::bounded::{MB, read_file};
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::{Document, Failure, Meta, Verdict};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

const NAME: &str = "labels";

/// The text of a `queries.jsonl`.
fn read_queries(path: &Path) -> Result<String> {
    let bytes = read_file(path, 64 * MB, "a file of queries")?;
    Ok(inquest_common::decode::text(&bytes))
}

pub struct Labelled {
    labels: BTreeMap<String, bool>,
    reader: Arc<dyn Judge>,
}

impl Labelled {
    /// `works` is all that will be searched, if that is at hand: each label must name one.
    pub fn open(
        path: &Path,
        question: &str,
        works: Option<impl Iterator<Item = Result<Document>>>,
        reader: Arc<dyn Judge>,
    ) -> Result<Self> {
        let mut qrels = read_qrels(path)?;
        let query = query_id(&qrels, path, question)?;
        qrels.queries.retain(|id, _| *id == query);
        let keys = works.map(|works| qrels.keys(works)).transpose()?.unwrap_or_default();
        let mut labels = BTreeMap::new();
        for (name, label) in qrels.queries.values().flatten() {
            *labels.entry(keys.get(name).unwrap_or(name).clone()).or_default() |= label.relevant;
        }
        Ok(Self { labels, reader })
    }
}

/// All that a record may be called by.
pub fn names(meta: &Meta) -> impl Iterator<Item = &String> {
    [&meta.key].into_iter().chain(meta.duplicates.iter().map(|it| &it.key)).chain(&meta.doi)
}

/// The file's only query, or the one that `queries.jsonl` gives this question.
fn query_id(qrels: &Qrels, path: &Path, question: &str) -> Result<String> {
    if let Some(only) = qrels.queries.keys().next().filter(|_| qrels.queries.len() == 1) {
        return Ok(only.clone());
    }
    let plain = |text: &str| one_line(text).to_lowercase();
    let id_if_asked = |line: &str| {
        let query: Value = serde_json::from_str(line).ok()?;
        let text = query["text"].as_str().or(query["question"].as_str())?;
        let id = query.get("_id").or(query.get("id")).filter(|_| plain(text) == plain(question))?;
        Some(id.as_str().map_or_else(|| id.to_string(), String::from))
    };
    // BEIR keeps its qrels one folder below its queries.
    let folders = path.ancestors().skip(1).take(2);
    let lists = folders.map(|it| it.join("queries.jsonl")).filter(|it| it.is_file());
    let lists = lists.map(|it| read_queries(&it)).collect::<Result<Vec<_>>>()?;
    lists.iter().find_map(|list| list.lines().find_map(id_if_asked)).ok_or_else(|| {
        Error::new(
            format!(
                "{} labels {} queries (such as {}), and nothing says which of them this question is",
                path.display(),
                qrels.queries.len(),
                qrels.first_queries()
            ),
            "Keep only one query's lines, or ask the question as a queries.jsonl beside the file words it.",
        )
    })
}

impl Judge for Labelled {
    fn name(&self) -> String {
        NAME.into()
    }

    fn batch_size(&self) -> usize {
        self.reader.batch_size()
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let look_up = |passage: &Passage| {
            // Of a work's several records, one that is labelled relevant decides.
            match names(&passage.document.meta).filter_map(|name| self.labels.get(name)).max() {
                Some(true) => verdicts::given(NAME, true, "labelled relevant"),
                Some(false) => verdicts::given(NAME, false, "labelled irrelevant"),
                None => verdicts::given(NAME, false, "has no label"),
            }
        };
        self.add_quotes(batch, batch.passages.iter().map(look_up).collect())
    }

    fn add_quotes(&self, batch: &Batch, verdicts: Vec<Verdict>) -> Result<Judged, Failure> {
        self.reader.add_quotes(batch, verdicts)
    }
}
