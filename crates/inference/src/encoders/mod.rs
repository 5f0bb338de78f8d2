//! The two small encoders of the `local` mind, run in this process.

mod encoder;
mod fetch;
mod network;
mod scores;

use encoder::Encoder;
use fetch::{Pin, Spec};
use inquest_common::failure::Failure;
use inquest_common::progress::Progress;
use inquest_core::policy::Policy;
use scores::Scores;
use std::sync::{Arc, OnceLock};

pub type Pair = (String, String);

const RERANKER: Spec = Spec {
    repo: "cross-encoder/ms-marco-MiniLM-L6-v2",
    revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    graph: include_bytes!("../../models/reranker.onnx"),
    max_tokens: 320,
    weights: Pin {
        size: 90_870_598,
        sha256: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    },
    tokenizer: Pin {
        size: 711_396,
        sha256: "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
    },
    config: Pin {
        size: 794,
        sha256: "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
    },
};

const ENTAILMENT: Spec = Spec {
    repo: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    revision: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    graph: include_bytes!("../../models/entailment.onnx"),
    max_tokens: 256,
    weights: Pin {
        size: 368_877_646,
        sha256: "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    },
    tokenizer: Pin {
        size: 8_656_646,
        sha256: "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
    },
    config: Pin {
        size: 1090,
        sha256: "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
    },
};

/// Each model's name, and whether the cache holds it.
pub fn downloads() -> [(&'static str, bool); 2] {
    [&RERANKER, &ENTAILMENT].map(|spec| (spec.repo, spec.is_downloaded()))
}

/// Each model's name, and its folder in the cache.
pub fn model_folders() -> [(&'static str, std::path::PathBuf); 2] {
    [RERANKER, ENTAILMENT].map(|spec| (spec.repo, spec.folder()))
}

pub struct Models {
    reranker: Encoder,
    /// Fetched when a statement first needs it.
    entailment: OnceLock<Result<Encoder, Failure>>,
    scores: Scores,
    net: inquest_core::policy::Net,
    progress: Arc<dyn Progress>,
}

/// How far a premise bears a hypothesis out, as probabilities.
#[derive(Debug, Clone, Copy)]
pub struct Entailment {
    pub entails: f64,
    pub contradicts: f64,
}

impl Models {
    /// Blocks, and must be called where blocking is allowed.
    pub fn open(policy: &Policy, progress: Arc<dyn Progress>) -> Result<Self, Failure> {
        Ok(Self {
            reranker: Encoder::open(&RERANKER, &policy.net, progress.clone())?,
            entailment: OnceLock::new(),
            scores: Scores::open(policy.judge.cache_scores),
            net: policy.net.clone(),
            progress,
        })
    }

    /// The cross-encoder's score for each question and text.
    pub fn rerank(&self, pairs: &[Pair]) -> Result<Vec<f64>, Failure> {
        let logits = self.scores.through(&self.reranker, pairs)?;
        Ok(logits.iter().map(|logits| logits.first().copied().unwrap_or_default()).collect())
    }

    /// The entailment model, or why it cannot be had.
    pub fn entailment(&self) -> Result<&Encoder, &Failure> {
        self.entailment
            .get_or_init(|| Encoder::open(&ENTAILMENT, &self.net, self.progress.clone()))
            .as_ref()
    }

    /// Reads each premise against its hypothesis.
    pub fn entail(&self, pairs: &[Pair]) -> Result<Vec<Entailment>, Failure> {
        let encoder = self.entailment().map_err(Clone::clone)?;
        let probabilities = |logits: &Vec<f64>| {
            let total: f64 = logits.iter().map(|logit| logit.exp()).sum();
            let of = |label| {
                encoder
                    .label(label)
                    .and_then(|at| logits.get(at))
                    .map_or(0.0, |it| it.exp() / total)
            };
            Entailment { entails: of("entailment"), contradicts: of("contradiction") }
        };
        Ok(self.scores.through(encoder, pairs)?.iter().map(probabilities).collect())
    }
}
