//! Makes a decision by the rules, and explains a recorded one.

use super::method::Method;
use super::rules::METHODS;
use crate::policy::Policy;
use crate::record::{Check, Decision, Measure, Recall, Rule};
use crate::state::State;

/// Decides by today's rules.
pub fn decide(state: &State, policy: &Policy) -> Decision {
    let mut methods =
        Vec::from_iter(METHODS.iter().filter(|method| (method.applies)(state, policy)));
    methods.dedup_by_key(|method| method.rule);
    decide_by(&methods, state, policy)
}

pub(super) fn decide_by(methods: &[&Method], state: &State, policy: &Policy) -> Decision {
    let check = |method: &&Method| {
        let (fired, measures) = (method.check)(state, policy);
        Check { rule: method.rule, method: method.name.into(), fired, measures }
    };
    let checks = Vec::from_iter(methods.iter().map(check));
    let standings = state.subquestions().map(|(sub, _)| (sub.id, state.standing(sub, policy)));
    Decision {
        round: state.round,
        stop: checks.iter().find(|check| check.fired).map(|check| check.rule),
        checks,
        read: state.read.len(),
        relevant: state.discoveries().len(),
        standing: standings.collect(),
        recall: methods.iter().find_map(|method| (method.recall)(state, policy)),
    }
}

/// A decision's limit on recall, if it is of the one kind that holds: the hypergeometric test
/// of a person's screening. Older ledgers also record limits of other kinds.
pub fn recall<'a>(state: &State, decision: &'a Decision) -> Option<&'a Recall> {
    let holds = |it: &&Recall| it.method.starts_with("hypergeometric/") && !state.is_first_look();
    decision.recall.as_ref().filter(holds)
}

/// A check's measures, without the test of recall that older ledgers made of a program's picks.
pub fn measures<'a>(state: &State, check: &'a Check) -> impl Iterator<Item = &'a Measure> {
    let is_first_look = state.is_first_look();
    let tests_recall = |it: &Measure| ["recall_low", "p_value"].contains(&it.name.as_str());
    check.measures.iter().filter(move |it| !(is_first_look && tests_recall(it)))
}

/// A correction to the stored text of a report, if that gave a limit which does not hold.
pub fn correction(state: &State) -> Option<&'static str> {
    let last = state.decisions.last()?;
    (last.recall.is_some() && recall(state, last).is_none()).then_some(
        "An earlier version wrote this report. Disregard its figures for recall and for what is unseen, which are not reliable. `inquest report --fresh` gives the report without them.",
    )
}

pub(super) fn method_of(check: &Check) -> Option<&'static Method> {
    METHODS.iter().find(|method| method.name == check.method)
}

/// Completes "The search stopped because …".
pub fn because(state: &State, decision: &Decision) -> String {
    let Some(rule @ Rule(name)) = decision.stop else { return "it has not stopped".into() };
    let reason = |check| Some((method_of(check)?.because)(state, check));
    decision.check(rule).and_then(reason).unwrap_or_else(|| format!("the rule `{name}` was met"))
}

/// A measure's name as a reader knows it.
pub fn label(measure: &str) -> &str {
    let mut labels = METHODS.iter().flat_map(|method| method.labels);
    labels.find(|(name, _)| *name == measure).map_or(measure, |(_, label)| label)
}
