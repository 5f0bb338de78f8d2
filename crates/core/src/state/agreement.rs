//! How far each pair of screeners agree, before any adjudication.

use super::State;
use crate::record::*;

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Agreement {
    pub screeners: (String, String),
    /// Those that both have answered.
    pub records: usize,
    pub agreed: usize,
    /// Cohen's. Unset where chance alone would have them agree on every record.
    pub kappa: Option<f64>,
}

impl State {
    pub fn agreement(&self, stage: Stage) -> Vec<Agreement> {
        let names = &self.policy.review.screeners;
        let pairs = names.iter().enumerate();
        let pairs = pairs.flat_map(|(at, one)| names[at + 1..].iter().map(move |it| (one, it)));
        pairs.map(|(one, other)| self.agreement_of(stage, one, other)).collect()
    }

    fn agreement_of(&self, stage: Stage, one: &str, other: &str) -> Agreement {
        let class = |source, name| Some(stage.class(self.vote_of(stage, source, name)?.verdict?));
        let works = self.answered(stage, one).iter().filter(|it| !self.merges.contains_key(*it));
        let both = Vec::from_iter(works.filter_map(|it| class(it, one).zip(class(it, other))));
        let (records, agreed) = (both.len(), both.iter().filter(|(a, b)| a == b).count());
        let by_chance = |class: Eligibility| {
            both.iter().filter(|it| it.0 == class).count() as f64
                * both.iter().filter(|it| it.1 == class).count() as f64
        };
        let classes = [Eligibility::Include, Eligibility::Maybe, Eligibility::Exclude];
        let (chance, all) = (classes.map(by_chance).iter().sum::<f64>(), records as f64);
        let kappa =
            (chance < all * all).then(|| (agreed as f64 * all - chance) / (all * all - chance));
        Agreement { screeners: (one.into(), other.into()), records, agreed, kappa }
    }
}
