//! DeBERTa v3, trained on MNLI, FEVER and ANLI to detect entailment.

use super::{Entry, Task};
use crate::runtime::{Checkpoint, PairClassifier, Pin};

pub const MODEL: Entry = Entry {
    checkpoint: Checkpoint {
        repo: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        revision: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
        max_tokens: 256,
        outliers: &[682, 347, 120, 90, 245, 142, 712, 295],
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
    },
    task: Task::Entail(|model| Ok(Box::new(PairClassifier::new(model)?))),
};
