//! A bar chart.

use super::svg::{WIDTH, figure, path, rect, text};
use crate::blocks::{Bar, Chart};
use maud::{Markup, html};

const ROW: f64 = 22.0;
/// A generous width for one letter.
const LETTER: f64 = 7.2;
const GAP: f64 = 8.0;
const LONGEST_LABEL: usize = 30;

/// The labels stand on the left. A value stands right of its bar, or of zero if it is negative.
pub fn chart(chart: &Chart) -> Markup {
    let Chart { title, bars } = chart;
    let value = |bar: &Bar| format!("{}{}", bar.text, bar.note());
    let room = |words: &dyn Fn(&Bar) -> String| {
        let letters = bars.iter().map(|bar| words(bar).chars().count()).max().unwrap_or(0);
        letters as f64 * LETTER + 2.0 * GAP
    };
    let (left, right) = (room(&label), room(&value).min(WIDTH / 2.0));
    let (low, high) = chart.extent();
    let x = |value: f64| {
        left + (value - low) / (high - low).max(f64::MIN_POSITIVE) * (WIDTH - left - right)
    };
    let height = bars.len() as f64 * ROW;
    let shapes = html! {
        @for (row, bar) in bars.iter().enumerate() {
            @let (y, from, to) = (row as f64 * ROW, x(bar.value.min(0.0)), x(bar.value.max(0.0)));
            g {
                title { (bar.label) ": " (value(bar)) }
                (text("end", (left - GAP, y + 15.0), label(bar)))
                (rect(&class(bar), (from, y + 3.0), (to - from, ROW - 6.0), 2))
                (text("", (to + GAP, y + 15.0), value(bar)))
            }
        }
        (path("edge zero", [(x(0.0), 0.0), (x(0.0), height)]))
    };
    figure(height, title, title, shapes)
}

fn label(bar: &Bar) -> String {
    match bar.label.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &bar.label[..end]),
        None => bar.label.clone(),
    }
}

fn class(bar: &Bar) -> String {
    let marks =
        [(bar.value < 0.0, " negative"), (bar.forecast, " forecast"), (bar.disputed, " disputed")];
    marks.into_iter().filter(|it| it.0).fold("bar".into(), |class, it| class + it.1)
}
