//! The graph of subquestions, as an indented list of boxes, so that it reflows on a phone.

use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use maud::{Markup, html};
use std::collections::BTreeMap;

/// The style sheet indents no further.
const MAX_DEPTH: usize = 3;

/// The subquestions as a tree, as they stood at a decision, or now.
pub fn graph(state: &State, decision: Option<&Decision>) -> Markup {
    let standing = |sub: &Subquestion| match decision {
        Some(decision) => decision.standing.get(&sub.id).copied(),
        None => state
            .branches
            .get(&sub.id)
            .filter(|it| !it.dropped)
            .map(|_| state.standing(sub, &state.policy)),
    };
    let round = decision.map_or(u32::MAX, |it| it.round);
    let (mut depths, mut nodes) = (BTreeMap::<SubId, usize>::new(), Vec::new());
    for sub in state.graph.outline() {
        let Some(standing) = standing(sub) else { continue };
        let depth = sub.part_of.and_then(|id| depths.get(&id)).map_or(0, |it| it + 1);
        depths.insert(sub.id, depth);
        nodes.push(html! {
            li class={ "node " (name_of(standing)) " depth-" (depth.min(MAX_DEPTH)) } aria-level=(depth + 1) {
                (sub.topic.text)
                p.muted { (facts(state, sub, standing, round)) }
                @for first in sub.depends_on.iter().filter_map(|&id| state.graph.get(id)) {
                    p.muted { "Builds on “" (first.topic.text) "”" }
                }
            }
        });
    }
    html! { ul.graph aria-label="The graph of subquestions" { @for node in nodes { (node) } } }
}

fn facts(state: &State, sub: &Subquestion, standing: Standing, round: u32) -> String {
    let standing = match standing {
        Standing::Covered => "Enough evidence",
        Standing::Contested => "Sources disagree",
        Standing::Gap => "Still open",
    };
    let mut facts = vec![standing.to_string()];
    if let Some(branch) = state.branches.get(&sub.id).filter(|_| sub.topic.role != Role::Heading) {
        let made = state
            .searches_of(branch)
            .filter(|it| it.outcome.as_ref().is_some_and(|it| it.round <= round));
        let claims = state
            .claims_of(branch)
            .into_iter()
            .filter(|it| it.round <= round && it.stance.is_direct());
        facts.extend([count(made.count(), "search"), count(claims.count(), "direct quote")]);
    }
    facts.extend(sub.topic.member.iter().map(|member| member.name.clone()));
    facts.extend(
        sub.topic
            .raised_by
            .iter()
            .map(|lead| format!("raised by a source that names {}", lead.name)),
    );
    facts.join(" · ")
}
