//! A network and its tokenizer in memory, and the threads that run them.

use super::checkpoint::{Checkpoint, TOKENIZER};
use inquest_transformers::Weights;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;
use tokenizers::{Encoding, Error, Tokenizer, TruncationParams};

pub struct Session<Network> {
    pub tokenizer: Tokenizer,
    pub network: Network,
    repo: &'static str,
}

impl<Network: Send + Sync> Session<Network> {
    pub fn load(
        checkpoint: &'static Checkpoint,
        new: impl FnOnce(Weights) -> Network + Send,
    ) -> Result<Self, Error> {
        let (tokenizer, network) = rayon::join(
            || Tokenizer::from_file(checkpoint.folder().join(TOKENIZER)),
            || Weights::open(&checkpoint.quantized()).map(new),
        );
        let (mut tokenizer, network) = (tokenizer?, network?);
        let truncation =
            TruncationParams { max_length: checkpoint.max_tokens, ..Default::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation))?;
        // A "[SEP]" in a source is text.
        tokenizer.set_encode_special_tokens(true);
        Ok(Self { tokenizer, network, repo: checkpoint.repo })
    }

    /// What `work` makes of each input, given its place. Each core takes one input at a time, the
    /// longest first, and cores with none left help the others. With no padding no work is wasted,
    /// and a result never depends on what it was batched with.
    pub fn map<T: Send>(
        &self,
        inputs: &[Encoding],
        work: impl Fn(usize, &Encoding) -> T + Sync,
    ) -> Vec<T> {
        let mut order = Vec::from_iter(0..inputs.len());
        order.sort_by_key(|&at| std::cmp::Reverse(inputs[at].len()));
        let mut results: Vec<_> =
            order.into_iter().par_bridge().map(|at| (at, work(at, &inputs[at]))).collect();
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// For `benches/speed.py`, which gives another runtime the same input and compares `first`,
    /// the first output. `decoded` counts the tokens that a decoder ran.
    pub fn trace(&self, input: &Encoding, decoded: usize, first: f32) {
        let run = || serde_json::json!([input.get_ids(), input.get_type_ids(), decoded, first]);
        tracing::trace!(model = self.repo, input = %run(), "ran");
    }
}

/// Runs `work` with a thread for each core, which all models share.
pub fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static CORES: LazyLock<ThreadPool> =
        LazyLock::new(|| ThreadPoolBuilder::new().build().expect("threads can be started"));
    // From a plain thread: a rayon worker would take on other work, with its locks still held.
    let done = std::thread::scope(|scope| scope.spawn(|| CORES.install(work)).join());
    done.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
