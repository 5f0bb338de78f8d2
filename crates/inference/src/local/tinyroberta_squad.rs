//! A distilled RoBERTa, trained on SQuAD 2.0 to find an answer in a text, or that there is none.

use super::{Entry, Task};
use crate::runtime::{Checkpoint, Pin, SpanExtractor};

pub const MODEL: Entry = Entry {
    checkpoint: Checkpoint {
        repo: "deepset/tinyroberta-squad2",
        revision: "12b287c9df677e28b07f0a023850dba68c997dbf",
        max_tokens: 512,
        outliers: &[588, 77, 551, 217, 494, 731, 61, 749],
        weights: Pin {
            size: 326_133_904,
            sha256: "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
        },
        tokenizer: Pin {
            size: 1_355_881,
            sha256: "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
        },
        config: Pin {
            size: 835,
            sha256: "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67",
        },
    },
    task: Task::ReadSpans(|model| Ok(Box::new(SpanExtractor::new(model)))),
};
