//! T5, trained to follow instructions.

use super::{Entry, Task};
use crate::runtime::{Checkpoint, EncoderDecoder, Pin};

pub const MODEL: Entry = Entry {
    checkpoint: Checkpoint {
        repo: "google/flan-t5-base",
        revision: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
        max_tokens: 640,
        outliers: &[16, 147, 621, 425, 559, 483, 422, 90, 669, 405],
        weights: Pin {
            size: 990_345_061,
            sha256: "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
        },
        tokenizer: Pin {
            size: 2_424_064,
            sha256: "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a",
        },
        config: Pin {
            size: 1404,
            sha256: "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940",
        },
    },
    task: Task::Reply(|model| Ok(Box::new(EncoderDecoder::new(model)?))),
};
