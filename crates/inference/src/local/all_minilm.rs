//! MiniLM, trained to put texts of like meaning close together.

use super::{Entry, Task};
use crate::runtime::{Checkpoint, MeanPooler, Pin};

pub const MODEL: Entry = Entry {
    checkpoint: Checkpoint {
        repo: "sentence-transformers/all-MiniLM-L6-v2",
        revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        max_tokens: 256,
        outliers: &[],
        weights: Pin {
            size: 90_868_376,
            sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
        tokenizer: Pin {
            size: 466_247,
            sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        },
        config: Pin {
            size: 612,
            sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        },
    },
    task: Task::Embed(|model| Ok(Box::new(MeanPooler::new(model)))),
};
