//! A cross-encoder: two texts in, and a logit for each label out.

use super::model::{Model, rounded};
use crate::traits::{Entailer, Entailment, Pair, Reranker};
use inquest_common::failure::Failure;
use rten_tensor::prelude::*;
use std::collections::BTreeMap;

/// Longer texts would be cut after tokenising anyway.
const MAX_BYTES: usize = 4000;

pub struct PairClassifier {
    model: Model,
    labels: BTreeMap<usize, String>,
}

#[derive(serde::Deserialize)]
struct Config {
    id2label: BTreeMap<usize, String>,
}

impl PairClassifier {
    pub fn new(model: Model) -> Result<Self, Failure> {
        Ok(Self { labels: model.config::<Config>()?.id2label, model })
    }

    fn logits(&self, pairs: &[Pair]) -> Result<Vec<Vec<f64>>, Failure> {
        self.model.cached(pairs, |missing| {
            self.compute(&Vec::from_iter(missing.iter().map(|&at| &pairs[at])))
        })
    }

    fn compute(&self, pairs: &[&Pair]) -> Result<Vec<Vec<f64>>, Failure> {
        // `benches/speed.py` reads these pairs from the trace.
        tracing::trace!(model = self.model.checkpoint.repo, pairs = %serde_json::json!(pairs), "scoring");
        let cut = |text: &str| text[..text.floor_char_boundary(MAX_BYTES)].to_string();
        let texts = Vec::from_iter(pairs.iter().map(|(first, second)| (cut(first), cut(second))));
        self.model.with_session(|session| {
            let encodings = session.tokenizer.encode_batch_fast(texts, true)?;
            session.map(&encodings, |encoding, lane| {
                let [logits] = lane.encode(encoding, ["logits"])?;
                Ok(logits.iter().map(|&logit| rounded(logit)).collect())
            })
        })
    }
}

impl Reranker for PairClassifier {
    fn rerank(&self, pairs: &[Pair]) -> Result<Vec<f64>, Failure> {
        let logits = self.logits(pairs)?;
        Ok(logits.iter().map(|logits| logits.first().copied().unwrap_or_default()).collect())
    }
}

impl Entailer for PairClassifier {
    fn entail(&self, pairs: &[Pair]) -> Result<Vec<Entailment>, Failure> {
        let softmax = |logits: &Vec<f64>| {
            let total: f64 = logits.iter().map(|logit| logit.exp()).sum();
            let of = |name: &str| {
                let label = self.labels.iter().find(|(_, label)| *label == name);
                label.and_then(|(&at, _)| logits.get(at)).map_or(0.0, |it| it.exp() / total)
            };
            Entailment { entails: of("entailment"), contradicts: of("contradiction") }
        };
        Ok(self.logits(pairs)?.iter().map(softmax).collect())
    }
}
