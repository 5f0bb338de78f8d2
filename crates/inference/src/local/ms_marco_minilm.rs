//! MiniLM, trained on MS MARCO to rank passages.

use super::{Entry, Task};
use crate::runtime::{Checkpoint, PairClassifier, Pin};

pub const MODEL: Entry = Entry {
    checkpoint: Checkpoint {
        repo: "cross-encoder/ms-marco-MiniLM-L6-v2",
        revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
        max_tokens: 320,
        outliers: &[],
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
    },
    task: Task::Rerank(|model| Ok(Box::new(PairClassifier::new(model)?))),
};
