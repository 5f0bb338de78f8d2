//! A forest plot. Its words are HTML and each row has its own strip of SVG, so that it reflows on
//! a phone and a screen reader can read it.

use crate::studies::forest::{Forest, ForestRow};
use maud::{Markup, html};

/// The side of the largest marker and of the smallest, in pixels.
const MARKER: (f64, f64) = (16.0, 4.0);

fn percent(place: f64) -> String {
    format!("{:.2}%", place.clamp(0.0, 1.0) * 100.0)
}

pub fn forest(forest: &Forest) -> Markup {
    let null = percent(forest.null);
    html! {
        figure.forest {
            @for row in &forest.rows {
                div.study.pooled[row.size.is_none()] {
                    span { (row.label) }
                    svg aria-hidden="true" {
                        line.null x1=(null) x2=(null) y1="0" y2="100%" {}
                        (marks(row))
                    }
                    span { (row.text) }
                }
            }
            div.study aria-hidden="true" {
                span {}
                svg {
                    line.null x1="0" x2="100%" y1="0" y2="0" {}
                    @for (at, label) in &forest.ticks {
                        line.null x1=(percent(*at)) x2=(percent(*at)) y1="0" y2="5" {}
                        text.small.middle x=(percent(*at)) y="19" { (label) }
                    }
                }
                span {}
            }
            figcaption { (forest.caption) }
        }
    }
}

fn marks(row: &ForestRow) -> Markup {
    let [low, high] = row.ends;
    let Some(size) = row.size else {
        let [low, at, high] = [low, row.at, high].map(|it| format!("{:.4}", it.clamp(0.0, 1.0)));
        return html! {
            svg viewBox="0 0 1 1" preserveAspectRatio="none" {
                polygon points=(format!("{low},.5 {at},.2 {high},.5 {at},.8")) {}
            }
        };
    };
    let side = (MARKER.0 * size).max(MARKER.1);
    let (side, corner) = (format!("{side:.1}"), format!("{:.1}", -side / 2.0));
    html! {
        line x1=(percent(low)) x2=(percent(high)) y1="50%" y2="50%" {}
        svg x=(percent(row.at)) y="50%" { rect x=(corner) y=(corner) width=(side) height=(side) {} }
        @if low < 0.0 { svg y="50%" { polygon points="-1,0 7,-4 7,4" {} } }
        @if high > 1.0 { svg x="100%" y="50%" { polygon points="1,0 -7,-4 -7,4" {} } }
    }
}
