//! Folds a record again and judges each of its decisions afresh.

use super::decide::{decide_by, method_of};
use crate::record::{Check, Decision, Event, EventId, Rule};
use crate::state::State;

/// Floats from another machine's maths library may differ in their last digits.
const TOLERANCE: f64 = 1e-6;
/// Recall is searched on a grid, where a last digit can move it by one step.
const RECALL_TOLERANCE: f64 = 0.006;

/// Every release has had these, so no honest decision lacks one.
const FIRST_RULES: [Rule; 6] =
    [Rule::HUMAN, Rule::BLOCKED, Rule::COVERAGE, Rule::DUPLICATES, Rule::EXHAUSTED, Rule::BUDGET];

/// Called with each event just before the fold applies it.
#[derive(Default)]
pub struct Replay {
    pub decisions: usize,
    pub mismatches: Vec<String>,
}

impl Replay {
    pub fn see(&mut self, state: &State, id: EventId, event: &Event) {
        let Event::Decision(recorded) = event else { return };
        self.decisions += 1;
        if let Some(difference) = difference(recorded, state) {
            self.mismatches.push(format!("round {}, event {id}: {difference}", recorded.round));
        }
    }
}

/// Decides again by the methods that the record names, whatever rules have been added since.
fn difference(recorded: &Decision, state: &State) -> Option<String> {
    if let Some(Rule(name)) = FIRST_RULES.into_iter().find(|&rule| recorded.check(rule).is_none()) {
        return Some(format!("the record lacks the rule `{name}`"));
    }
    if let Some(check) = recorded.checks.iter().find(|check| method_of(check).is_none()) {
        return Some(format!("this Inquest does not know the rule `{}`; upgrade it", check.method));
    }
    let methods = Vec::from_iter(recorded.checks.iter().filter_map(method_of));
    let fresh = &decide_by(&methods, state, &state.policy);
    let name =
        |decision: &Decision| decision.stop.map_or("continue".into(), crate::record::name_of);
    if recorded.stop != fresh.stop {
        return Some(format!(
            "the record says `{}`, the rules say `{}`",
            name(recorded),
            name(fresh)
        ));
    }
    if let Some((old, _)) =
        recorded.checks.iter().zip(&fresh.checks).find(|(old, new)| !same_check(old, new))
    {
        return Some(format!("the rule `{}` does not give what was recorded", old.method));
    }
    let counts = |it: &Decision| (it.round, it.read, it.relevant, it.standing.clone());
    if counts(recorded) != counts(fresh) {
        return Some("the sources or subquestions are not as recorded".into());
    }
    let bounds =
        |it: &Decision| it.recall.as_ref().map(|recall| [recall.low, recall.estimate, recall.high]);
    let agree = match (bounds(recorded), bounds(fresh)) {
        (Some(old), Some(new)) => {
            old.iter().zip(new).all(|(old, new)| (old - new).abs() <= RECALL_TOLERANCE)
        }
        (old, new) => old == new,
    };
    (!agree).then(|| "the recall estimate is not as recorded".into())
}

fn same_check(old: &Check, new: &Check) -> bool {
    let close = |a: f64, b: f64| (a - b).abs() <= TOLERANCE;
    (old.rule, &old.method, old.fired, old.measures.len())
        == (new.rule, &new.method, new.fired, new.measures.len())
        && old.measures.iter().zip(&new.measures).all(|(a, b)| {
            (&a.name, a.met, a.value.is_some()) == (&b.name, b.met, b.value.is_some())
                && close(a.threshold, b.threshold)
                && close(a.value.unwrap_or_default(), b.value.unwrap_or_default())
        })
}
