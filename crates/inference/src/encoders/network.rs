//! A pair classifier in memory, run with rten.

use super::Pair;
use super::fetch::{Spec, TOKENIZER, WEIGHTS};
use rten::{Model, ModelOptions, RunOptions, ThreadPool};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;
use std::io::{Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use tokenizers::{Error, Tokenizer, TruncationParams};

/// The name that the graphs give their external data.
const PAYLOAD: &str = "weights.data";
/// Longer texts would be cut after tokenising anyway.
const MAX_BYTES: usize = 4000;

pub struct Network {
    model: Model,
    tokenizer: Tokenizer,
    /// A pool of one thread for each core.
    cores: Vec<Arc<ThreadPool>>,
    /// For a pair that would otherwise leave the other cores idle.
    all_cores: Arc<ThreadPool>,
}

impl Network {
    pub fn load(spec: &Spec, folder: &Path) -> Result<Self, Error> {
        let (tokenizer, model) = rayon::join(
            || Tokenizer::from_file(folder.join(TOKENIZER)),
            || model(spec, &folder.join(WEIGHTS)),
        );
        let mut tokenizer = tokenizer?;
        let truncation = TruncationParams { max_length: spec.max_tokens, ..Default::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation))?;
        let pool = |threads| Arc::new(ThreadPool::with_num_threads(threads));
        let cores = Vec::from_iter((0..rayon::current_num_threads()).map(|_| pool(1)));
        Ok(Self { model: model?, tokenizer, all_cores: pool(cores.len()), cores })
    }

    /// One pair at a time on each core. With no padding no work is wasted, and a pair's
    /// score never depends on what it was batched with.
    pub fn logits(&self, pairs: &[&Pair]) -> Result<Vec<Vec<f64>>, Error> {
        if let [only] = pairs {
            return Ok(vec![self.run(only, &self.all_cores)?]);
        }
        let mut by_length: Vec<usize> = (0..pairs.len()).collect();
        by_length.sort_by_key(|&at| pairs[at].0.len() + pairs[at].1.len());
        let waiting = Mutex::new(by_length);
        let results: Vec<_> = pairs.iter().map(|_| OnceLock::new()).collect();
        // Plain threads: a rayon worker that waits on a model would pile further pairs on one core.
        std::thread::scope(|scope| {
            for core in self.cores.iter().take(pairs.len()) {
                scope.spawn(|| {
                    while let Some(at) =
                        waiting.lock().ok().and_then(|mut longest_last| longest_last.pop())
                    {
                        results[at].get_or_init(|| self.run(pairs[at], core));
                    }
                });
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn run(&self, (first, second): &Pair, core: &Arc<ThreadPool>) -> Result<Vec<f64>, Error> {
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

fn model(spec: &Spec, weights: &Path) -> Result<Model, Error> {
    // A safetensors file is eight bytes of length, a header that long, then the payload.
    let (mut file, mut length, mut payload) = (std::fs::File::open(weights)?, [0; 8], Vec::new());
    file.read_exact(&mut length)?;
    file.seek_relative(i64::from_le_bytes(length))?;
    file.read_to_end(&mut payload)?;
    let mut options = ModelOptions::with_all_ops();
    Ok(options
        .prepack_weights(true)
        .external_data(PAYLOAD, payload)
        .load_static_slice(spec.graph)?)
}
