//! The graph, the discovery curve and bar charts, as SVG that the style sheet colours.

use super::{Element, el};
use crate::page::Chart;
use inquest_common::text::{count, grouped};
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::BTreeMap;

const WIDTH: f64 = 720.0;

fn svg(height: f64, label: &str) -> Element {
    el("svg")
        .attr("viewBox", format!("0 0 {WIDTH} {height:.0}"))
        .attr("role", "img")
        .attr("aria-label", label)
}

fn framed(drawing: Element) -> Element {
    el("figure").with(el("div").class("scroll").with(drawing))
}

fn at(name: &'static str, class: &str, x: f64, y: f64) -> Element {
    el(name).class(class).attr("x", format!("{x:.1}")).attr("y", format!("{y:.1}"))
}

fn rect(class: &str, x: f64, y: f64, width: f64, height: f64) -> Element {
    at("rect", class, x, y)
        .attr("width", format!("{width:.1}"))
        .attr("height", format!("{height:.1}"))
}

fn path(class: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Element {
    let points = Vec::from_iter(points.into_iter().map(|(x, y)| format!("{x:.1} {y:.1}")));
    el("path").class(class).attr("d", format!("M{}", points.join("L")))
}

pub fn chart(Chart { title, bars }: &Chart) -> Element {
    const ROW: f64 = 22.0;
    let (left, room) = (96.0, WIDTH - 96.0 - 150.0);
    let most = bars.iter().map(|bar| bar.value.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let rows = (0..).zip(bars).map(|(row, bar)| {
        let (y, width) = (f64::from(row) * ROW, bar.value.abs() / most * room);
        let (class, note) = match (bar.forecast, bar.value < 0.0) {
            (true, _) => ("bar forecast", " (forecast)"),
            (_, true) => ("bar negative", ""),
            _ => ("bar", ""),
        };
        el("g")
            .with(at("text", "end", left - 8.0, y + 15.0).with(&bar.label))
            .with(rect(class, left, y + 3.0, width, ROW - 6.0).attr("rx", 2))
            .with(at("text", "", left + width + 6.0, y + 15.0).with(format!("{}{note}", bar.text)))
    });
    framed(svg(bars.len() as f64 * ROW, title).all(rows)).with(el("figcaption").with(title))
}

/// The subquestions as a tree, as they stood at a decision, or now.
pub fn graph(state: &State, decision: Option<&Decision>) -> Element {
    const INDENT: f64 = 30.0;
    const LINE: f64 = 18.0;
    let standing = |sub: &Subquestion| match decision {
        Some(decision) => decision.standing.get(&sub.id).copied(),
        None => state
            .branches
            .get(&sub.id)
            .filter(|it| !it.dropped)
            .map(|_| state.standing(sub, &state.policy)),
    };
    let round = decision.map_or(u32::MAX, |it| it.round);
    let (mut places, mut parts, mut y) =
        (BTreeMap::<SubId, (f64, f64, f64)>::new(), Vec::new(), 2.0);
    for sub in state.graph.outline() {
        let Some(standing) = standing(sub) else { continue };
        let parent = sub.part_of.and_then(|id| places.get(&id).copied());
        let x = parent.map_or(2.0, |it| (it.0 + INDENT).min(WIDTH / 3.0));
        let width = WIDTH - 40.0 - x;
        let text = textwrap::wrap(&sub.topic.text, (width / 7.6) as usize);
        let lines = &text[..text.len().min(3)];
        let height = 34.0 + LINE * lines.len() as f64;
        let middle = y + height / 2.0;
        parts.extend(parent.map(|(px, _, bottom)| {
            path("edge", [(px + 14.0, bottom), (px + 14.0, middle), (x, middle)])
        }));
        for (_, other, _) in sub.depends_on.iter().filter_map(|id| places.get(id)) {
            let (edge, far) = (WIDTH - 40.0, WIDTH - 16.0);
            parts.push(path(
                "edge waits",
                [(edge, middle), (far, middle), (far, *other), (edge, *other)],
            ));
        }
        let words = (1..).zip(lines).map(|(line, text)| {
            at("text", "question", x + 16.0, y + 4.0 + LINE * f64::from(line)).with(&**text)
        });
        parts.push(
            el("g")
                .class(format!("node {}", name_of(standing)))
                .with(el("title").with(&sub.topic.text))
                .with(rect("box", x, y, width, height).attr("rx", 6))
                .with(rect("stripe", x, y, 5.0, height).attr("rx", 2))
                .all(words)
                .with(
                    at("text", "small", x + 16.0, y + height - 10.0)
                        .with(facts(state, sub, standing, round)),
                ),
        );
        places.insert(sub.id, (x, middle, y + height));
        y += height + 10.0;
    }
    let legend = "Green is covered, amber contested, and grey a gap. A dashed line leads to what a subquestion waits for.";
    framed(svg(y, "The graph of subquestions").all(parts)).with(el("figcaption").with(legend))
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

/// Relevant sources found against sources read, under the limit on how many there are, if any.
/// `other` marks the round at which other settings would have stopped.
pub fn curve(state: &State, other: Option<u32>) -> Element {
    let decisions = &state.decisions;
    const HEIGHT: f64 = 280.0;
    const MAX_DOTS: usize = 12;
    let (left, right, top, bottom) = (52.0, WIDTH - 36.0, 26.0, HEIGHT - 42.0);
    let found = decisions.iter().map(|it| it.relevant).max().unwrap_or(0).max(1) as f64;
    let total = |it: &Decision, recall: f64| it.relevant as f64 / recall.max(1e-6);
    let estimated = Vec::from_iter(
        decisions.iter().filter_map(|it| Some((it, inquest_core::stop::recall(state, it)?))),
    );
    let highest = estimated.iter().map(|(it, recall)| total(it, recall.low)).fold(found, f64::max);
    let (y_step, y_most) = axis(highest.min(2.0 * found));
    let (x_step, x_most) =
        axis(decisions.iter().map(|it| it.read).max().unwrap_or(0).max(1) as f64);
    let x = |read: f64| left + read / x_most * (right - left);
    let y = |value: f64| bottom - value.min(y_most) / y_most * (bottom - top);
    let ticks = |step: f64, most: f64| {
        (0..=(most / step).round() as u32).map(move |at| f64::from(at) * step)
    };
    let mut parts = Vec::new();
    for value in ticks(y_step, y_most) {
        parts.push(path("grid", [(left, y(value)), (right, y(value))]));
        parts.push(
            at("text", "small end", left - 8.0, y(value) + 4.0).with(grouped(value as usize)),
        );
    }
    parts.extend(ticks(x_step, x_most).map(|read| {
        at("text", "small middle", x(read), bottom + 18.0).with(grouped(read as usize))
    }));
    parts.push(at("text", "small middle", (left + right) / 2.0, HEIGHT - 4.0).with("sources read"));
    parts.push(at("text", "small", 4.0, 12.0).with("relevant sources"));
    let edge = |of: fn(&Recall) -> f64| {
        Vec::from_iter(
            estimated.iter().map(|(it, recall)| (x(it.read as f64), y(total(it, of(recall))))),
        )
    };
    if !estimated.is_empty() {
        parts.push(path(
            "band",
            edge(|it| it.low).into_iter().chain(edge(|it| it.high).into_iter().rev()),
        ));
        parts.push(path("estimate", edge(|it| it.low)));
    }
    let point = |it: &Decision| (x(it.read as f64), y(it.relevant as f64));
    parts.push(path("found", [(left, bottom)].into_iter().chain(decisions.iter().map(point))));
    for decision in decisions.iter().filter(|it| decisions.len() <= MAX_DOTS || it.stop.is_some()) {
        let ((cx, cy), class) =
            (point(decision), if decision.stop.is_some() { "dot stop" } else { "dot" });
        let title = format!(
            "Round {}: {} read, {} relevant",
            decision.round, decision.read, decision.relevant
        );
        let dot =
            el("circle").class(class).attr("cx", format!("{cx:.1}")).attr("cy", format!("{cy:.1}"));
        parts.push(dot.attr("r", 5).with(el("title").with(title)));
    }
    if let Some((cx, _)) = decisions.iter().find(|it| Some(it.round) == other).map(point) {
        parts.push(path("other", [(cx, top - 6.0), (cx, bottom)]));
        parts.push(
            at("text", "small middle", cx.clamp(170.0, right - 20.0), top - 12.0)
                .with("would stop here"),
        );
    }
    let caption = match estimated.is_empty() {
        true => {
            "Relevant sources found, round by round. Inquest cannot tell how many there are in all."
        }
        false => {
            "The solid line is what was found. The dashed line is the upper limit on how many there are in all, cut off at the top of the chart."
        }
    };
    framed(svg(HEIGHT, "The discovery curve").all(parts)).with(el("figcaption").with(caption))
}

/// A round step of at least one, and the first multiple of it that is not below `most`.
fn axis(most: f64) -> (f64, f64) {
    let power = 10_f64.powf((most / 5.0).log10().floor()).max(1.0);
    let step =
        [1.0, 2.0, 5.0].into_iter().find(|it| it * power * 5.0 >= most).unwrap_or(10.0) * power;
    (step, (most / step).ceil() * step)
}
