//! A transformer and its tokenizer in memory, run with rten.

use super::checkpoint::{Checkpoint, Memory, PAYLOAD, TOKENIZER};
use super::word_table::WordTable;
use rten::{Model, ModelOptions, RunOptions, ThreadPool, ValueOrView};
use rten_tensor::{NdTensor, Tensor};
use std::sync::{Arc, Mutex, OnceLock};
use tokenizers::{Encoding, Error, Tokenizer, TruncationParams};

/// The most inputs that a large model works on at once, since each takes memory.
const LARGE_LANES: usize = 2;

pub struct Session {
    pub checkpoint: &'static Checkpoint,
    pub tokenizer: Tokenizer,
    model: Model,
    words: Option<WordTable>,
    /// The cores, shared out among the inputs that run at once.
    lanes: Vec<Arc<ThreadPool>>,
    /// For a lone input, which would otherwise leave the other cores idle.
    all_cores: Arc<ThreadPool>,
}

/// A model, and the cores on which one input runs.
pub struct Lane<'a> {
    session: &'a Session,
    cores: &'a Arc<ThreadPool>,
}

impl Session {
    pub fn load(checkpoint: &'static Checkpoint) -> Result<Self, Error> {
        let (tokenizer, model) = rayon::join(
            || Tokenizer::from_file(checkpoint.folder().join(TOKENIZER)),
            || {
                let mut options = ModelOptions::with_all_ops();
                // Only the reranker's graph has weights that this copies.
                options.prepack_weights(true);
                // SAFETY: Inquest replaces or removes a model's files, and never writes into them.
                unsafe { options.load_mmap(checkpoint.graph_file()) }
            },
        );
        let (mut tokenizer, model) = (tokenizer?, model?);
        let words = WordTable::of(&model, &checkpoint.folder().join(PAYLOAD))?;
        let truncation =
            TruncationParams { max_length: checkpoint.max_tokens, ..Default::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation))?;
        // A "[SEP]" in a source is text.
        tokenizer.set_encode_special_tokens(true);
        let pool = |threads| Arc::new(ThreadPool::with_num_threads(threads));
        let cores = rayon::current_num_threads();
        let count = if checkpoint.memory == Memory::Small { cores } else { cores.min(LARGE_LANES) };
        let lanes = Vec::from_iter((0..count).map(|_| pool(cores / count)));
        Ok(Self { checkpoint, tokenizer, model, words, lanes, all_cores: pool(cores) })
    }

    /// What `work` makes of each input.
    pub fn map<T: Send + Sync>(
        &self,
        inputs: &[Encoding],
        work: impl Fn(&Encoding, &Lane) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        self.map_indexed(inputs, |at, lane| work(&inputs[at], lane))
    }

    /// Each lane takes one input at a time: with no padding no work is wasted, and a result
    /// never depends on what it was batched with.
    pub fn map_indexed<T: Send + Sync>(
        &self,
        inputs: &[Encoding],
        work: impl Fn(usize, &Lane) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        if inputs.len() == 1 {
            return Ok(vec![work(0, &Lane { session: self, cores: &self.all_cores })?]);
        }
        let mut by_length: Vec<usize> = (0..inputs.len()).collect();
        by_length.sort_by_key(|&at| inputs[at].len());
        let waiting = Mutex::new(by_length);
        let results: Vec<_> = inputs.iter().map(|_| OnceLock::new()).collect();
        // Plain threads: a rayon worker that waits on a model would pile further inputs on one core.
        std::thread::scope(|scope| {
            for cores in self.lanes.iter().take(inputs.len()) {
                scope.spawn(|| {
                    while let Some(at) =
                        waiting.lock().ok().and_then(|mut longest_last| longest_last.pop())
                    {
                        results[at].get_or_init(|| work(at, &Lane { session: self, cores }));
                    }
                });
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

impl Lane<'_> {
    /// Runs an encoder, giving it those of the tokenizer's columns that it takes.
    pub fn encode<const N: usize>(
        &self,
        encoding: &Encoding,
        outputs: [&str; N],
    ) -> Result<[Tensor<f32>; N], Error> {
        let columns = [
            ("input_ids", encoding.get_ids()),
            ("attention_mask", encoding.get_attention_mask()),
            ("token_type_ids", encoding.get_type_ids()),
        ];
        let taken =
            columns.into_iter().filter(|(name, _)| self.session.model.find_node(name).is_some());
        let inputs = taken.map(|(name, values)| {
            let values = Vec::from_iter(values.iter().map(|&value| value as i32));
            (name, NdTensor::from_data([1, values.len()], values).into())
        });
        let mut inputs = Vec::from_iter(inputs);
        if let Some(words) = &self.session.words {
            inputs.push(("word_vectors", words.vectors(encoding.get_ids())?.into()));
        }
        self.run(inputs, outputs)
    }

    pub fn run<const N: usize>(
        &self,
        inputs: Vec<(&str, ValueOrView)>,
        outputs: [&str; N],
    ) -> Result<[Tensor<f32>; N], Error> {
        let node = |name| self.session.model.node_id(name);
        let inputs = inputs.into_iter().map(|(name, value)| node(name).map(|id| (id, value)));
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        let outputs = outputs.into_iter().map(node).collect::<Result<Vec<_>, _>>()?;
        let options = RunOptions::default().with_thread_pool(Some(self.cores.clone()));
        let values = self.session.model.run(inputs, &outputs, Some(options))?;
        let tensors = values.into_iter().map(Tensor::try_from).collect::<Result<Vec<_>, _>>()?;
        tensors.try_into().map_err(|_| "an output is missing".into())
    }
}
