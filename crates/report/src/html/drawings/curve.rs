//! The discovery curve.

use super::svg::{NARROW, WIDTH, path, px, sized_figure, text};
use inquest_common::text::grouped;
use inquest_core::record::{Decision, Recall};
use inquest_core::state::State;
use maud::{Markup, html};

pub const HEIGHT: f64 = 280.0;
/// With more rounds than this, only those that stopped the run get a dot.
const MAX_DOTS: usize = 12;

/// Relevant sources found against sources read, under the limit on how many there are, if any.
pub fn curve(state: &State) -> Markup {
    draw(state, None, WIDTH)
}

/// `other` is a round to mark, with its label.
pub fn narrow_curve(state: &State, other: Option<(u32, &str)>) -> Markup {
    draw(state, other, NARROW)
}

fn draw(state: &State, other: Option<(u32, &str)>, width: f64) -> Markup {
    let decisions = &state.decisions;
    let (left, right, top, bottom) = (52.0, width - 24.0, 26.0, HEIGHT - 42.0);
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
    let edge = |of: fn(&Recall) -> f64| {
        estimated.iter().map(move |(it, recall)| (x(it.read as f64), y(total(it, of(recall)))))
    };
    let point = |it: &Decision| (x(it.read as f64), y(it.relevant as f64));
    let dotted = decisions.iter().filter(|it| decisions.len() <= MAX_DOTS || it.stop.is_some());
    let other = other.and_then(|(round, label)| {
        Some((point(decisions.iter().find(|it| it.round == round)?).0, label))
    });
    let shapes = html! {
        @for value in ticks(y_step, y_most) {
            (path("grid", [(left, y(value)), (right, y(value))]))
            (text("small end", (left - 8.0, y(value) + 4.0), grouped(value as usize)))
        }
        @for read in ticks(x_step, x_most) {
            (text("small middle", (x(read), bottom + 18.0), grouped(read as usize)))
        }
        (text("small middle", ((left + right) / 2.0, HEIGHT - 4.0), "sources read"))
        (text("small", (4.0, 12.0), "relevant sources"))
        @if !estimated.is_empty() {
            (path("band", edge(|it| it.low).chain(edge(|it| it.high).rev())))
            (path("estimate", edge(|it| it.low)))
        }
        (path("found", [(left, bottom)].into_iter().chain(decisions.iter().map(point))))
        @for it in dotted {
            @let (cx, cy) = point(it);
            circle.dot.stop[it.stop.is_some()] cx=(px(cx)) cy=(px(cy)) r="5" {
                title { "Round " (it.round) ": " (it.read) " read, " (it.relevant) " relevant" }
            }
        }
        @if let Some((cx, label)) = other { (marker(cx, (top, right, bottom), label)) }
    };
    let caption = match estimated.is_empty() {
        true => {
            "Relevant sources found, round by round. Inquest cannot tell how many there are in all."
        }
        false => {
            "The solid line is what was found. The dashed line is the upper limit on how many there are in all, cut off at the top of the chart."
        }
    };
    sized_figure((width, HEIGHT), "The discovery curve", caption, shapes)
}

/// A line down a chart, with a label that keeps clear of the axis's.
pub fn marker(x: f64, (top, right, bottom): (f64, f64, f64), label: &str) -> Markup {
    html! {
        (path("other", [(x, top - 6.0), (x, bottom)]))
        (text("small middle", (x.clamp(170.0, right - 40.0), top - 14.0), label))
    }
}

/// A round step of at least one, and the first multiple of it that is not below `most`.
pub fn axis(most: f64) -> (f64, f64) {
    let power = 10_f64.powf((most / 5.0).log10().floor()).max(1.0);
    let step =
        [1.0, 2.0, 5.0].into_iter().find(|it| it * power * 5.0 >= most).unwrap_or(10.0) * power;
    (step, (most / step).ceil() * step)
}
