//! A bar chart. Its words are HTML and each bar has its own strip of SVG, so that it reflows on a
//! phone and a screen reader can read it.

use crate::blocks::{Bar, Chart};
use maud::{Markup, html};

pub fn chart(chart: &Chart) -> Markup {
    let (low, high) = chart.extent();
    let share =
        |length: f64| format!("{:.2}%", length / (high - low).max(f64::MIN_POSITIVE) * 100.0);
    html! {
        figure.bars {
            @for bar in &chart.bars {
                div {
                    span { (bar.label) }
                    svg aria-hidden="true" {
                        rect class=(class(bar)) x=(share(bar.value.min(0.0) - low)) y="15%"
                            width=(share(bar.value.abs())) height="70%" rx="2" {}
                        line x1=(share(-low)) x2=(share(-low)) y1="0" y2="100%" {}
                    }
                    span { (bar.text) (bar.note()) }
                }
            }
            figcaption { (chart.title) }
        }
    }
}

fn class(bar: &Bar) -> String {
    let marks =
        [(bar.value < 0.0, " negative"), (bar.forecast, " forecast"), (bar.disputed, " disputed")];
    marks.into_iter().filter(|it| it.0).fold("bar".into(), |class, it| class + it.1)
}
