//! A sentence encoder: a text's vector is the mean of its tokens' states, at unit length.

use super::model::{Loaded, Model};
use crate::traits::Embedder;
use inquest_common::failure::Failure;
use inquest_transformers::Encoder;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};

/// Longer texts would be cut after tokenising anyway.
const MAX_BYTES: usize = 3000;
/// Enough for what a run asks again, and small beside a whole collection.
const MAX_RECENT: usize = 4096;

pub struct MeanPooler {
    model: Model,
    loaded: Loaded<Encoder>,
    recent: Mutex<HashMap<String, Vec<f32>>>,
}

impl MeanPooler {
    pub fn new(model: Model) -> Self {
        Self { model, loaded: Loaded::new(), recent: Mutex::default() }
    }

    fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure> {
        let texts = Vec::from_iter(texts.iter().map(|it| &it[..it.floor_char_boundary(MAX_BYTES)]));
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let missing = texts.iter().copied().filter(|text| !recent.contains_key(*text));
        let missing = Vec::from_iter(BTreeSet::from_iter(missing));
        if !missing.is_empty() {
            let vectors = self.compute(missing.clone())?;
            recent.extend(missing.into_iter().map(String::from).zip(vectors));
        }
        let vectors = texts.iter().map(|text| recent[*text].clone()).collect();
        if recent.len() > MAX_RECENT {
            recent.clear();
        }
        Ok(vectors)
    }

    fn compute(&self, texts: Vec<&str>) -> Result<Vec<Vec<f32>>, Failure> {
        self.model.with_session(&self.loaded, Encoder::new, |session| {
            let encodings = session.tokenizer.encode_batch_fast(texts, true)?;
            Ok(session.map(&encodings, |_, input| {
                let states = session.network.states(input.get_ids(), input.get_type_ids());
                session.trace(input, 0, states.values[0]);
                let mut sum = vec![0.0; states.width];
                for state in states.rows() {
                    sum.iter_mut().zip(state).for_each(|(sum, value)| *sum += value);
                }
                let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt();
                sum.iter().map(|value| value / length).collect()
            }))
        })
    }
}

/// The model was trained with no prefix that tells a query from a passage.
impl Embedder for MeanPooler {
    fn embed_queries(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure> {
        self.embed(texts)
    }

    fn embed_passages(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Failure> {
        self.embed(texts)
    }
}
