//! Judges a draft's passages by their words. The models are spent on single sentences later.

use super::terms;
use crate::read::{Batch, Judge, Judged, Passage};
use inquest_core::record::*;
use inquest_document::words;
use std::path::Path;
use std::sync::Arc;

pub struct DraftJudge {
    pub inner: Arc<dyn Judge>,
    pub inputs: Inputs,
}

impl Judge for DraftJudge {
    fn name(&self) -> String {
        self.inner.name()
    }

    fn batch_size(&self) -> usize {
        self.inner.batch_size()
    }

    fn judge(&self, batch: &Batch) -> Result<Judged, Failure> {
        let wanted = terms::of(&batch.topic.ask);
        let verdict = |passage: &Passage| {
            let seen =
                words::term_set(&format!("{} {}", passage.document.meta.title, passage.text()));
            let (score, reason) = match is_draft(&self.inputs, &passage.document) {
                true => (0.0, "it is the draft itself".into()),
                false => {
                    let share = (terms::share(&wanted, &seen) * 100.0).round();
                    (share / 100.0, format!("it has {share}% of the sentence's words"))
                }
            };
            let relevant = score > 0.0 && score >= batch.policy.judge.threshold;
            Verdict { relevant, score, reason, judge: self.name(), ..Verdict::default() }
        };
        Ok(Judged { verdicts: batch.passages.iter().map(verdict).collect(), notices: Vec::new() })
    }

    fn add_quotes(&self, _: &Batch, verdicts: Vec<Verdict>) -> Result<Judged, Failure> {
        Ok(Judged { verdicts, notices: Vec::new() })
    }
}

/// Whether a source is the draft's own file, a copy of it, or another version of it.
pub fn is_draft(inputs: &Inputs, document: &Document) -> bool {
    let Some(draft) = &inputs.draft else { return false };
    let file = document.meta.file.as_deref().map(Path::new);
    let is_own_file = draft.path.as_deref().map(Path::new).zip(file).is_some_and(|(path, file)| {
        inputs.corpus.iter().map(Path::new).any(|root| {
            let places = [Some(root), root.parent()].into_iter().flatten();
            path.starts_with(root) && places.into_iter().any(|it| it.join(file) == path)
        })
    });
    let stem = |path: &Path| path.file_stem().map(|it| it.to_string_lossy().to_lowercase());
    let is_namesake = document.meta.title == draft.title
        || (file.and_then(stem).zip(stem(Path::new(&draft.name))))
            .is_some_and(|(one, other)| one.starts_with(&other) || other.starts_with(&one));
    let shares_half = || {
        let held = draft.sentences.iter().filter(|it| document.text.contains(&it.text));
        held.count() * 2 >= draft.sentences.len()
    };
    // One record of an export may well be what a short draft was copied from.
    let is_whole = document.meta.file.as_ref().is_none_or(|it| *it == document.meta.key);
    let is_copy = || is_namesake && shares_half() || sha256(&document.text) == draft.text;
    is_own_file || is_whole && is_copy()
}
