//! A transformer and its tokenizer in memory, run with rten.

use super::checkpoint::{Checkpoint, TOKENIZER, WEIGHTS};
use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value};
use rten_tensor::NdTensor;
use std::io::{Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use tokenizers::{Encoding, Error, Tokenizer, TruncationParams};

/// The name that the graphs give their external data.
const PAYLOAD: &str = "weights.data";

pub struct Session {
    model: Model,
    pub tokenizer: Tokenizer,
    /// A pool of one thread for each core.
    cores: Vec<Arc<ThreadPool>>,
    /// For a lone input, which would otherwise leave the other cores idle.
    all_cores: Arc<ThreadPool>,
}

impl Session {
    pub fn load(checkpoint: &Checkpoint, folder: &Path) -> Result<Self, Error> {
        let (tokenizer, model) = rayon::join(
            || Tokenizer::from_file(folder.join(TOKENIZER)),
            || model(checkpoint, &folder.join(WEIGHTS)),
        );
        let mut tokenizer = tokenizer?;
        let truncation =
            TruncationParams { max_length: checkpoint.max_tokens, ..Default::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation))?;
        let pool = |threads| Arc::new(ThreadPool::with_num_threads(threads));
        let cores = Vec::from_iter((0..rayon::current_num_threads()).map(|_| pool(1)));
        Ok(Self { model: model?, tokenizer, all_cores: pool(cores.len()), cores })
    }

    /// The named outputs for each input. Each core takes one input at a time: with no padding
    /// no work is wasted, and a result never depends on what it was batched with.
    pub fn run<const N: usize>(
        &self,
        inputs: &[Encoding],
        outputs: [&str; N],
    ) -> Result<Vec<[Value; N]>, Error> {
        if let [only] = inputs {
            return Ok(vec![self.run_one(only, outputs, &self.all_cores)?]);
        }
        let mut by_length: Vec<usize> = (0..inputs.len()).collect();
        by_length.sort_by_key(|&at| inputs[at].len());
        let waiting = Mutex::new(by_length);
        let results: Vec<_> = inputs.iter().map(|_| OnceLock::new()).collect();
        // Plain threads: a rayon worker that waits on a model would pile further inputs on one core.
        std::thread::scope(|scope| {
            for core in self.cores.iter().take(inputs.len()) {
                scope.spawn(|| {
                    while let Some(at) =
                        waiting.lock().ok().and_then(|mut longest_last| longest_last.pop())
                    {
                        results[at].get_or_init(|| self.run_one(&inputs[at], outputs, core));
                    }
                });
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn run_one<const N: usize>(
        &self,
        encoding: &Encoding,
        outputs: [&str; N],
        core: &Arc<ThreadPool>,
    ) -> Result<[Value; N], Error> {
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
        let nodes = outputs.iter().map(|name| self.model.node_id(name));
        let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
        Ok(self.model.run_n(inputs, std::array::from_fn(|at| nodes[at]), Some(options))?)
    }
}

fn model(checkpoint: &Checkpoint, weights: &Path) -> Result<Model, Error> {
    // A safetensors file is eight bytes of length, a header that long, then the payload.
    let (mut file, mut length, mut payload) = (std::fs::File::open(weights)?, [0; 8], Vec::new());
    file.read_exact(&mut length)?;
    file.seek_relative(i64::from_le_bytes(length))?;
    file.read_to_end(&mut payload)?;
    let mut options = ModelOptions::with_all_ops();
    Ok(options
        .prepack_weights(true)
        .external_data(PAYLOAD, payload)
        .load_static_slice(checkpoint.graph)?)
}
