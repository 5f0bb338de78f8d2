//! The shapes that the drawings are made of.

use maud::{Markup, Render, html};

pub const WIDTH: f64 = 720.0;
/// Fits a phone, or half of a page.
pub const NARROW: f64 = 380.0;

pub fn sized_figure(
    (width, height): (f64, f64),
    label: &str,
    caption: &str,
    shapes: Markup,
) -> Markup {
    html! {
        figure {
            div.scroll {
                svg viewBox=(format!("0 0 {width} {height:.0}")) role="img" aria-label=(label) {
                    (shapes)
                }
            }
            figcaption { (caption) }
        }
    }
}

pub fn px(length: f64) -> String {
    format!("{length:.1}")
}

pub fn text(class: &str, (x, y): (f64, f64), words: impl Render) -> Markup {
    html! { text class=(class) x=(px(x)) y=(px(y)) { (words) } }
}

pub fn path(class: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Markup {
    let points = Vec::from_iter(points.into_iter().map(|(x, y)| format!("{x:.1} {y:.1}")));
    html! { path class=(class) d={ "M" (points.join("L")) } {} }
}
