//! A cross-encoder: two texts in, and a logit for each label out.

use super::model::{Loaded, Model, rounded};
use crate::traits::{Entailer, Entailment, Pair, Reranker};
use inquest_common::failure::Failure;
use inquest_transformers::Encoder;
use std::collections::BTreeMap;

/// Longer texts would be cut after tokenising anyway.
const MAX_BYTES: usize = 4000;

pub struct PairClassifier {
    model: Model,
    loaded: Loaded<Encoder>,
    labels: BTreeMap<usize, String>,
}

#[derive(serde::Deserialize)]
struct Config {
    id2label: BTreeMap<usize, String>,
}

impl PairClassifier {
    pub fn new(model: Model) -> Result<Self, Failure> {
        Ok(Self { labels: model.config::<Config>()?.id2label, model, loaded: Loaded::new() })
    }

    fn logits(&self, pairs: &[Pair]) -> Result<Vec<Vec<f64>>, Failure> {
        self.model.cached(pairs, |missing| {
            self.compute(&Vec::from_iter(missing.iter().map(|&at| &pairs[at])))
        })
    }

    fn compute(&self, pairs: &[&Pair]) -> Result<Vec<Vec<f64>>, Failure> {
        let cut = |text: &str| text[..text.floor_char_boundary(MAX_BYTES)].to_string();
        let texts = Vec::from_iter(pairs.iter().map(|(first, second)| (cut(first), cut(second))));
        self.model.with_session(&self.loaded, Encoder::new, |session| {
            let encodings = session.tokenizer.encode_batch_fast(texts, true)?;
            Ok(session.map(&encodings, |_, input| {
                let logits = session.network.classify(input.get_ids(), input.get_type_ids());
                session.trace(input, 0, logits[0]);
                logits.into_iter().map(rounded).collect()
            }))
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
