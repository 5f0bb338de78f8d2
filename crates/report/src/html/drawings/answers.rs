//! The answer's confidence, round by round.

use super::curve::{HEIGHT, axis, marker};
use super::svg::{NARROW, path, px, sized_figure, text};
use crate::answer_history::{AnswerHistory, Round};
use crate::gist::gist;
use maud::{Markup, html};

const CAPTION: &str = "How sure the answer was after each round. A filled dot is a new answer. Below the dashed line, none is given.";
/// The width of a small letter, roughly.
const LETTER: f64 = 6.5;

/// `other` is a round to mark, with its label.
pub fn answers(history: &AnswerHistory, other: Option<(u32, &str)>) -> Markup {
    let rounds = &history.rounds;
    let (left, right, top, bottom) = (44.0, NARROW - 24.0, 26.0, HEIGHT - 42.0);
    let last = rounds.iter().map(|it| it.number).fold(1, u32::max);
    let x =
        |round: u32| left + (f64::from(round) - 0.5).max(0.0) / f64::from(last) * (right - left);
    let y = |confidence: f64| bottom - confidence.clamp(0.0, 1.0) * (bottom - top);
    let point = |it: &Round| (x(it.number), y(it.confidence.unwrap_or(0.0)));
    let step = axis(f64::from(last)).0 as usize;
    let changes = Vec::from_iter(rounds.iter().filter(|it| it.is_new));
    // Each label has the room up to the next change.
    let labels = changes.iter().enumerate().filter_map(|(at, it)| {
        let (cx, cy) = point(it);
        let end = changes.get(at + 1).map_or(NARROW, |next| x(next.number) - 12.0);
        let letters = ((end - cx + 6.0) / LETTER) as usize;
        let words = gist(it.answer.filter(|_| letters > 4)?, letters);
        Some(((cx - 6.0, if cy < top + 16.0 { cy + 20.0 } else { cy - 11.0 }), words))
    });
    let shapes = html! {
        @for value in [0.0, 0.25, 0.5, 0.75, 1.0] {
            (path("grid", [(left, y(value)), (right, y(value))]))
            (text("small end", (left - 8.0, y(value) + 4.0), value))
        }
        @for round in (step as u32..=last).step_by(step) {
            (text("small middle", (x(round), bottom + 18.0), round))
        }
        (text("small middle", ((left + right) / 2.0, HEIGHT - 4.0), "round"))
        (text("small", (4.0, 12.0), "confidence"))
        (path("estimate", [(left, y(history.threshold)), (right, y(history.threshold))]))
        @if let Some((round, label)) = other.filter(|it| it.0 <= last) {
            (marker(x(round), (top, right, bottom), label))
        }
        (path("found", rounds.iter().map(point)))
        @for it in rounds {
            @let (cx, cy) = point(it);
            circle.dot.stop[it.is_new && it.answer.is_some()] cx=(px(cx)) cy=(px(cy)) r="5" {
                title { "Round " (it.number) ": " (it.outcome) }
            }
        }
        @for (place, words) in labels { (text("small said", place, words)) }
    };
    sized_figure((NARROW, HEIGHT), "The answer by round", CAPTION, shapes)
}
