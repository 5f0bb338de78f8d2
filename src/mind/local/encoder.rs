//! Runs a pair classifier with rten.

use super::Pair;
use super::fetch::Spec;
use crate::policy;
use crate::progress::Progress;
use crate::record::Failure;
use rten::{Model, ModelOptions, RunOptions, ThreadPool};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use tokenizers::{Tokenizer, TruncationParams};

/// The name that the graphs give their external data.
const PAYLOAD: &str = "weights.data";
/// Longer texts would be cut after tokenising anyway.
const MAX_BYTES: usize = 4000;

pub struct Encoder {
    /// Names the weights and how they are used, for the score cache.
    pub id: String,
    model: Model,
    tokenizer: Tokenizer,
    labels: BTreeMap<usize, String>,
    /// A pool of one thread for each core. One batch at a time holds them all.
    cores: Mutex<Vec<Arc<ThreadPool>>>,
}

#[derive(serde::Deserialize)]
struct Config {
    id2label: BTreeMap<usize, String>,
}

impl Encoder {
    pub fn load(spec: &Spec, net: &policy::Net, progress: &dyn Progress) -> Result<Self, Failure> {
        let config = spec.file("config.json", &spec.config, net, progress)?;
        let config: Config = serde_json::from_slice(&config).map_err(Failure::lasting)?;
        let tokenizer = spec.file("tokenizer.json", &spec.tokenizer, net, progress)?;
        let mut weights = spec.file("model.safetensors", &spec.weights, net, progress)?;
        progress.working(&format!("Loading {}", spec.repo));

        let mut tokenizer = Tokenizer::from_bytes(tokenizer).map_err(Failure::lasting)?;
        let truncation = TruncationParams { max_length: spec.max_tokens, ..Default::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(Failure::lasting)?;
        // A safetensors file is eight bytes of length, a header that long, then the payload.
        let header = weights.first_chunk().map_or(0, |length| u64::from_le_bytes(*length) as usize);
        weights.drain(..weights.len().min(8 + header));
        let mut options = ModelOptions::with_all_ops();
        let model = options
            .prepack_weights(true)
            .external_data(PAYLOAD, weights)
            .load_static_slice(spec.graph);
        let cores =
            (0..rayon::current_num_threads()).map(|_| Arc::new(ThreadPool::with_num_threads(1)));
        let cores = Mutex::new(cores.collect());
        let id = format!("{} {}", spec.weights.sha256, spec.max_tokens);
        Ok(Self {
            id,
            model: model.map_err(Failure::lasting)?,
            tokenizer,
            labels: config.id2label,
            cores,
        })
    }

    pub fn label(&self, name: &str) -> Option<usize> {
        self.labels.iter().find(|(_, label)| *label == name).map(|(at, _)| *at)
    }

    /// One pair at a time on each core. With no padding no work is wasted, and a pair's
    /// score never depends on what it was batched with.
    pub fn logits(&self, pairs: &[&Pair]) -> Result<Vec<Vec<f64>>, Failure> {
        let cores = self.cores.lock().unwrap_or_else(PoisonError::into_inner);
        let mut by_length: Vec<usize> = (0..pairs.len()).collect();
        by_length.sort_by_key(|&at| pairs[at].0.len() + pairs[at].1.len());
        let waiting = Mutex::new(by_length);
        let results: Vec<_> = pairs.iter().map(|_| OnceLock::new()).collect();
        // Plain threads: a rayon worker that waits on a model would pile further pairs on one core.
        std::thread::scope(|scope| {
            for core in cores.iter().take(pairs.len()) {
                scope.spawn(|| {
                    while let Some(at) =
                        waiting.lock().ok().and_then(|mut longest_last| longest_last.pop())
                    {
                        results[at].get_or_init(|| self.run(pairs[at], core));
                    }
                });
            }
        });
        let all: Result<_, _> = results.into_iter().filter_map(OnceLock::into_inner).collect();
        all.map_err(|error| Failure::lasting(format!("a model failed: {error}")))
    }

    fn run(
        &self,
        (first, second): &Pair,
        core: &Arc<ThreadPool>,
    ) -> Result<Vec<f64>, tokenizers::Error> {
        let cut = |text: &'_ str| text[..text.floor_char_boundary(MAX_BYTES)].to_string();
        let encoding = self.tokenizer.encode_fast((cut(first), cut(second)), true)?;
        let columns = [
            ("input_ids", encoding.get_ids()),
            ("attention_mask", encoding.get_attention_mask()),
            ("token_type_ids", encoding.get_type_ids()),
        ];
        let input = |(name, values): (&str, &[u32])| {
            let values: Vec<i32> = values.iter().map(|&value| value as i32).collect();
            Some((
                self.model.find_node(name)?,
                NdTensor::from_data([1, values.len()], values).into(),
            ))
        };
        let inputs = columns.into_iter().filter_map(input).collect();
        let options = RunOptions::default().with_thread_pool(Some(core.clone()));
        let [logits] = self.model.run_n(inputs, [self.model.node_id("logits")?], Some(options))?;
        let logits: NdTensor<f32, 2> = logits.try_into()?;
        // Rounded, so that a recorded score is short and the same on most processors.
        Ok(logits.iter().map(|&logit| (f64::from(logit) * 1e3).round() / 1e3).collect())
    }
}
