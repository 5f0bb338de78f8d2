//! A bar chart.

use super::svg::{WIDTH, figure, rect, text};
use crate::blocks::Chart;
use maud::{Markup, html};

const ROW: f64 = 22.0;
/// The labels stand left of the bars, and the values right of them.
const LEFT: f64 = 96.0;
const LONGEST_BAR: f64 = WIDTH - LEFT - 150.0;

pub fn chart(Chart { title, bars }: &Chart) -> Markup {
    let most = bars.iter().map(|bar| bar.value.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let shapes = html! {
        @for (row, bar) in bars.iter().enumerate() {
            @let (y, width) = (row as f64 * ROW, bar.value.abs() / most * LONGEST_BAR);
            @let (class, note) = match (bar.forecast, bar.value < 0.0) {
                (true, _) => ("bar forecast", " (forecast)"),
                (_, true) => ("bar negative", ""),
                _ => ("bar", ""),
            };
            g {
                (text("end", (LEFT - 8.0, y + 15.0), &bar.label))
                (rect(class, (LEFT, y + 3.0), (width, ROW - 6.0), 2))
                (text("", (LEFT + width + 6.0, y + 15.0), format!("{}{note}", bar.text)))
            }
        }
    };
    figure(bars.len() as f64 * ROW, title, title, shapes)
}
