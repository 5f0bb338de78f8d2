//! A review's flow diagram. Its attributes give it the template's look, so that it can stand
//! alone as a file; in a page, the style sheet's colours take their place.

use super::svg::{WIDTH, px};
use crate::markdown::flat;
use crate::prisma::{Diagram, FlowBox, FlowRow};
use maud::{Markup, html};

const MARGIN: f64 = 8.0;
const BAND: f64 = 28.0;
const BOX: f64 = 306.0;
const MAIN_X: f64 = MARGIN + BAND + 14.0;
const ASIDE_X: f64 = WIDTH - MARGIN - BOX;
const PADDING: f64 = 10.0;
const INDENT: f64 = 12.0;
const LINE: f64 = 17.0;
const GAP: f64 = 32.0;
/// Tall enough for the name of a phase, which is written upwards beside its boxes.
const MIN_HEIGHT: f64 = 104.0;
const MIN_SCREENING_HEIGHT: f64 = 76.0;
const INK: &str = "#1f2329";

/// Each line of a box, with its indent.
type Lines = Vec<(f64, String)>;

pub fn flow(diagram: &Diagram) -> Markup {
    let (shapes, height) = shapes(diagram);
    html! {
        figure.flow {
            div.scroll {
                svg viewBox=(format!("0 0 {WIDTH} {height:.0}")) role="img" aria-label=(summary(diagram)) {
                    (shapes)
                }
            }
            // A phone shows this in its place, since the picture's words would be too small.
            div.narrow {
                @for row in &diagram.rows {
                    div.stage { (in_words(&row.main)) }
                    @for aside in &row.aside { div.aside { (in_words(aside)) } }
                }
            }
            figcaption { (diagram.caption) }
        }
    }
}

fn in_words(counts: &FlowBox) -> Markup {
    html! { (counts.head) @for part in &counts.parts { " " p.muted { (part) } } }
}

/// An SVG file, with the caption under the boxes.
pub fn flow_file(diagram: &Diagram) -> String {
    let (shapes, top) = shapes(diagram);
    let caption = wrapped(&diagram.caption, WIDTH - 2.0 * MARGIN);
    let height = top + (caption.len() + 1) as f64 * LINE;
    let file = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(px(height))
            viewBox=(format!("0 0 {WIDTH} {height:.1}")) role="img"
            font-family="Arial, Helvetica, sans-serif" font-size="13" {
            title { "PRISMA 2020 flow diagram" }
            // `own_output` in the formats crate knows the file by this.
            desc { "Drawn by Inquest." }
            rect width="100%" height="100%" fill="#fff" {}
            (shapes)
            @for (at, line) in caption.iter().enumerate() {
                text x=(MARGIN) y=(px(top + (at + 1) as f64 * LINE)) fill="#5d6572" { (line) }
            }
        }
    };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", file.into_string())
}

/// The whole diagram in words, for a screen reader.
fn summary(diagram: &Diagram) -> String {
    let boxes = diagram.rows.iter().flat_map(|row| [&row.main].into_iter().chain(&row.aside));
    let lines = boxes.flat_map(|it| [&it.head].into_iter().chain(&it.parts));
    Vec::from_iter(lines.map(|it| flat(it))).join("; ")
}

/// A generous guess at a letter's width, since the reader's font is not known.
fn letter_width(letter: char) -> f64 {
    match letter {
        ' ' | '\u{a0}' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | '.' | ',' | '(' | ')' => 4.8,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2e80}'.. => 13.0,
        _ if letter.is_uppercase() => 10.0,
        _ => 7.9,
    }
}

fn wrapped(text: &str, width: f64) -> Vec<String> {
    // XML forbids these two, and `flat` takes the other forbidden characters.
    let text = flat(text).replace(['\u{fffe}', '\u{ffff}'], "");
    let mean = text.chars().map(letter_width).sum::<f64>() / text.chars().count().max(1) as f64;
    let columns = (width / mean.max(1.0)) as usize;
    textwrap::wrap(&text, columns).into_iter().map(String::from).collect()
}

fn lines<'a>(boxes: impl IntoIterator<Item = &'a FlowBox>) -> Lines {
    let entries = boxes.into_iter().flat_map(|it| {
        [(0.0, &it.head)].into_iter().chain(it.parts.iter().map(|part| (INDENT, part)))
    });
    let wrap = |(indent, text): (f64, &String)| {
        let lines = wrapped(text, BOX - 2.0 * PADDING - indent - INDENT / 2.0).into_iter();
        // A hanging indent shows where the next entry starts.
        lines.enumerate().map(move |(at, line)| (indent + INDENT / 2.0 * f64::from(at > 0), line))
    };
    entries.flat_map(wrap).collect()
}

/// The shapes, and the height that they take.
fn shapes(diagram: &Diagram) -> (Markup, f64) {
    let (mut shapes, mut y) = (Vec::new(), MARGIN);
    for rows in diagram.rows.chunk_by(|a, b| a.phase == b.phase) {
        let top = y;
        for row @ FlowRow { main, aside, .. } in rows {
            let (main, aside) = (lines([main]), lines(aside));
            let least = match row.phase {
                "Identification" => MIN_HEIGHT,
                _ if rows.len() > 1 => 0.0,
                _ => MIN_SCREENING_HEIGHT,
            };
            let height = (main.len().max(aside.len()) as f64 * LINE + 2.0 * PADDING).max(least);
            if y > MARGIN {
                let x = MAIN_X + BOX / 2.0;
                shapes.push(arrow((x, y - GAP), (x, y)));
            }
            shapes.push(boxed(MAIN_X, y, height, &main));
            if !aside.is_empty() {
                let middle = y + height / 2.0;
                shapes.push(arrow((MAIN_X + BOX, middle), (ASIDE_X, middle)));
                shapes.push(boxed(ASIDE_X, y, height, &aside));
            }
            y += height + GAP;
        }
        shapes.push(band(rows[0].phase, top, y - GAP - top));
    }
    (html! { @for shape in shapes { (shape) } }, y - GAP + MARGIN)
}

fn boxed(x: f64, y: f64, height: f64, lines: &Lines) -> Markup {
    let first = y + (height - lines.len() as f64 * LINE) / 2.0 + LINE * 0.75;
    html! {
        g {
            rect.step x=(px(x)) y=(px(y)) width=(BOX) height=(px(height)) fill="#fff" stroke=(INK) {}
            @for (at, (indent, line)) in lines.iter().enumerate() {
                text x=(px(x + PADDING + indent)) y=(px(first + at as f64 * LINE)) fill=(INK) { (line) }
                "\n"
            }
        }
    }
}

/// It points down or to the right.
fn arrow(from: (f64, f64), (x, y): (f64, f64)) -> Markup {
    let head = match from.0 < x {
        true => [(x, y), (x - 9.0, y - 4.5), (x - 9.0, y + 4.5)],
        false => [(x, y), (x - 4.5, y - 9.0), (x + 4.5, y - 9.0)],
    };
    let points = head.map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
    html! {
        g.arrow fill=(INK) stroke=(INK) {
            line x1=(px(from.0)) y1=(px(from.1)) x2=(px(x)) y2=(px(y)) {}
            polygon points=(points) stroke="none" {}
        }
    }
}

fn band(phase: &str, y: f64, height: f64) -> Markup {
    let place =
        format!("translate({:.1} {:.1}) rotate(-90)", MARGIN + BAND * 0.66, y + height / 2.0);
    html! {
        rect.phase x=(MARGIN) y=(px(y)) width=(BAND) height=(px(height)) rx="6" fill="#bdd7ee" {}
        text transform=(place) text-anchor="middle" font-weight="bold" fill=(INK) { (phase) }
        "\n"
    }
}
