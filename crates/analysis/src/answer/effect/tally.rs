//! Adds up the weighed studies' results into an answer.

use crate::studies::weigh::{self, Entry};
use inquest_core::policy::Studies;
use inquest_core::record::{Design, Direction, Doubt, Effect, Hypothesis, Span, Stance};

/// With fewer studies than this, or fewer participants, there is reason for doubt.
const FEW_STUDIES: u64 = 3;
const FEW_PARTICIPANTS: u64 = 200;
/// So there is if this share of the weight is against the answer.
const INCONSISTENT: f64 = 0.2;

/// An estimate that is this many standard errors from no effect is nearly significant.
const NEARLY: f64 = 1.3;

const MIXED: &str = "mixed";

/// What a result answers. `None` if it cannot be told: a benefit does not say which way.
pub fn says(effect: &Effect, hypothesis: Option<Hypothesis>) -> Option<&'static str> {
    let Some(hypothesis) = hypothesis else { return effect.direction.map(Direction::name) };
    let differs = effect.direction != Some(Direction::NoDifference);
    let holds = match hypothesis {
        Hypothesis::Affects => differs,
        Hypothesis::Equals => !differs,
        Hypothesis::NoWorse => !differs || effect.is_benefit?,
        _ if !differs => false,
        Hypothesis::Raises => effect.direction? == Direction::Higher,
        Hypothesis::Lowers => effect.direction? == Direction::Lower,
        Hypothesis::Benefits => effect.is_benefit?,
        Hypothesis::Harms => !effect.is_benefit?,
    };
    Some(if holds { "yes" } else { "no" })
}

pub struct Tally<'a> {
    pub entries: &'a [Entry<Span>],
    pub hypothesis: Option<Hypothesis>,
    /// Each answer with its share of the weight, heaviest first. Never empty.
    pub sides: Vec<(&'static str, f64)>,
    pub is_mixed: bool,
}

impl<'a> Tally<'a> {
    pub fn new(
        entries: &'a [Entry<Span>],
        hypothesis: Option<Hypothesis>,
        settings: &Studies,
    ) -> Option<Self> {
        let mut sides: Vec<(&str, f64)> = Vec::new();
        for Entry { study, .. } in entries {
            let said = says(&study.effect, hypothesis)?;
            match sides.iter_mut().find(|it| it.0 == said) {
                Some(side) => side.1 += study.weight,
                None => sides.push((said, study.weight)),
            }
        }
        sides.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_mixed = sides.first()?.1 < settings.majority && sides.len() > 1;
        Some(Self { entries, hypothesis, sides, is_mixed })
    }

    pub fn text(&self) -> &'static str {
        if self.is_mixed { MIXED } else { self.sides[0].0 }
    }

    /// The studies of the side at this place, heaviest first.
    pub fn side(&self, place: usize) -> impl Iterator<Item = &'a Entry<Span>> {
        let (side, hypothesis) = (self.sides.get(place).map(|it| it.0), self.hypothesis);
        self.entries.iter().filter(move |it| says(&it.study.effect, hypothesis) == side)
    }

    /// Support is for the hypothesis, or else for the heaviest direction.
    pub fn stance(&self, effect: &Effect) -> Stance {
        let supported = if self.hypothesis.is_some() { "yes" } else { self.sides[0].0 };
        match says(effect, self.hypothesis) == Some(supported) {
            true => Stance::Support,
            false => Stance::Contradiction,
        }
    }

    /// The weight of the null results that nearly found a difference, and so may together.
    pub fn leaning(&self) -> f64 {
        let leans = |it: &&Entry<Span>| {
            let size = it.study.effect.estimate.as_ref();
            let z = size.and_then(|it| Some(it.measure.scaled(it.value) / it.standard_error()?));
            it.study.effect.direction == Some(Direction::NoDifference)
                && z.is_some_and(|z| z.abs() >= NEARLY)
        };
        self.side(0).filter(leans).map(|it| it.study.weight).sum()
    }

    pub fn doubts(&self) -> Vec<Doubt> {
        let share = |is_so: fn(&Entry<Span>) -> bool| -> f64 {
            self.entries.iter().filter(|it| is_so(it)).map(|it| it.study.weight).sum()
        };
        let held = |it: &Entry<Span>| match &it.study.studies {
            Some(studies) => studies.value,
            None if it.design().is_some_and(Design::is_synthesis) => FEW_STUDIES,
            None => 1,
        };
        let apart = || self.entries.iter().filter(|it| it.study.within.is_none());
        let participants: Option<u64> = apart().map(Entry::participants).sum();
        let is_small = participants.is_some_and(|it| it < FEW_PARTICIPANTS);
        let doubts = [
            (Doubt::FewStudies, apart().map(held).sum::<u64>() < FEW_STUDIES),
            (Doubt::Inconsistent, 1.0 - self.sides[0].1 >= INCONSISTENT),
            (Doubt::Imprecise, is_small || share(|it| weigh::is_wide(&it.study.effect)) > 0.5),
            (Doubt::Indirect, share(|it| it.is_indirect) > 0.5),
        ];
        doubts.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }
}
