//! The graph of subquestions.

use super::svg::{WIDTH, figure, path, rect, text};
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use maud::{Markup, html};
use std::collections::BTreeMap;

const INDENT: f64 = 30.0;
const LINE: f64 = 18.0;
const MAX_LINES: usize = 3;
/// Where the boxes end, and where the lines between them turn.
const RIGHT: f64 = WIDTH - 40.0;
const TURN: f64 = WIDTH - 16.0;
const LEGEND: &str = "Green is covered, amber contested, and grey a gap. A dashed line leads to what a subquestion waits for.";

#[derive(Clone, Copy)]
struct Position {
    x: f64,
    middle: f64,
    bottom: f64,
}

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
    let (mut positions, mut nodes, mut y) = (BTreeMap::<SubId, Position>::new(), Vec::new(), 2.0);
    for sub in state.graph.outline() {
        let Some(standing) = standing(sub) else { continue };
        let parent = sub.part_of.and_then(|id| positions.get(&id).copied());
        let x = parent.map_or(2.0, |it| (it.x + INDENT).min(WIDTH / 3.0));
        let width = RIGHT - x;
        let mut lines = textwrap::wrap(&sub.topic.text, (width / 7.6) as usize);
        lines.truncate(MAX_LINES);
        let height = 34.0 + LINE * lines.len() as f64;
        let (middle, bottom) = (y + height / 2.0, y + height);
        nodes.push(html! {
            @if let Some(it) = parent {
                (path("edge", [(it.x + 14.0, it.bottom), (it.x + 14.0, middle), (x, middle)]))
            }
            @for it in sub.depends_on.iter().filter_map(|id| positions.get(id)) {
                @let ends = [(RIGHT, middle), (TURN, middle), (TURN, it.middle), (RIGHT, it.middle)];
                (path("edge waits", ends))
            }
            g class={ "node " (name_of(standing)) } {
                title { (sub.topic.text) }
                (rect("box", (x, y), (width, height), 6))
                (rect("stripe", (x, y), (5.0, height), 2))
                @for (at, line) in lines.iter().enumerate() {
                    (text("question", (x + 16.0, y + 4.0 + LINE * (at + 1) as f64), line))
                }
                (text("small", (x + 16.0, bottom - 10.0), facts(state, sub, standing, round)))
            }
        });
        positions.insert(sub.id, Position { x, middle, bottom });
        y = bottom + 10.0;
    }
    figure(y, "The graph of subquestions", LEGEND, html! { @for node in nodes { (node) } })
}

fn facts(state: &State, sub: &Subquestion, standing: Standing, round: u32) -> String {
    let mut facts = vec![sub.id.to_string(), name_of(standing)];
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
