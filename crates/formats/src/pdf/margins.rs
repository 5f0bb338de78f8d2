//! Drops running heads, running feet and page numbers.

use super::cells::is_figure;
use super::columns::Layer;
use super::message::Run;
use inquest_common::regex;
use std::collections::HashMap;

/// Running text stands within this many ems of a page's first or last line.
const DEPTH: f32 = 2.6;

/// A run's text, and its height unless it is on the page's first or last line.
type Form = (Option<i32>, String);

pub fn drop_running_text(layers: &mut [Layer]) {
    let mut seen: HashMap<Form, Vec<u32>> = HashMap::new();
    for layer in &*layers {
        let edges = edges(layer);
        for form in layer.runs.iter().flat_map(|run| forms(run, layer.page, edges)) {
            let pages = seen.entry(form).or_default();
            pages.extend((pages.last() != Some(&layer.page)).then_some(layer.page));
        }
    }
    // Left and right pages may differ, and so may chapters.
    let often = (layers.last().map_or(0, |it| it.page as usize) / 3).clamp(2, 8);
    for layer in layers {
        let (edges, page) = (edges(layer), layer.page);
        let repeats = |run: &Run| {
            forms(run, page, edges).iter().any(|form| {
                let pages = seen.get(form).map_or(&[][..], |it| it);
                // A heading may go on as the running head of the pages after it.
                let is_heading = run.is_bold && form.1 == run.text && pages.first() == Some(&page);
                pages.len() >= if form.0.is_some() { often } else { often.max(6) } && !is_heading
            })
        };
        layer.runs.sort_by(|a, b| a.y.total_cmp(&b.y));
        let lines = Vec::from_iter(layer.runs.chunk_by(|a, b| b.y - a.y < 2.0));
        let mut kept = Vec::new();
        for (at, line) in lines.iter().enumerate() {
            let is_number = |run: &Run| {
                let number = regex!(
                    r"(?i)^(page )?[-– ]*([a-z]-)?(\d{1,3}|[ivx]{1,5})[-– ]*((of|/) ?\d+)?$"
                );
                line.len() == 1 && is_near(run, edges, 0.5) && number.is_match(&run.text)
            };
            // A table's header repeats too, and its scale must stay with it.
            let below = &lines[at.saturating_sub(3)..at];
            let is_running = |run: &Run| {
                line.len() <= 3
                    && repeats(run)
                    && (line.iter().all(repeats) || is_near(run, edges, 0.5))
                    && !heads_table(line, below)
                    && !regex!(r"(?i)\b(thousands|millions|billions)\b").is_match(&run.text)
            };
            kept.extend(line.iter().map(|run| !is_running(run) && !is_number(run)));
        }
        let mut kept = kept.into_iter();
        layer.runs.retain(|_| kept.next() == Some(true));
    }
}

/// Whether a line stands over the figures of a row in the few lines `below`.
fn heads_table(line: &[Run], below: &[&[Run]]) -> bool {
    let is_over = |run: &Run, row: &[Run]| {
        let is_near =
            |it: &Run| it.left < run.right + run.size * 2.0 && run.left < it.right + run.size * 2.0;
        row.iter().any(|it| is_near(it) && run.y - it.y < run.size * 4.0 && is_figure(&it.text))
    };
    let heads =
        |row: &&[Run]| line.iter().filter(|run| is_over(run, row)).count() * 2 >= line.len();
    let is_folio = |run: &Run| run.text.len() < 4 && is_figure(&run.text);
    !line.iter().any(is_folio) && below.iter().filter(|row| row.len() > 1).any(heads)
}

fn edges(layer: &Layer) -> [f32; 2] {
    [f32::min, f32::max].map(|pick| layer.runs.iter().map(|run| run.y).reduce(pick).unwrap_or(0.0))
}

fn is_near(run: &Run, edges: [f32; 2], ems: f32) -> bool {
    edges.iter().any(|edge| (run.y - edge).abs() <= run.size * ems)
}

/// For a run near the top or bottom: as it is, and with each number counted from this page's.
fn forms(run: &Run, page: u32, edges: [f32; 2]) -> Vec<Form> {
    if !is_near(run, edges, DEPTH) {
        return Vec::new();
    }
    let text = &run.text;
    let counted = regex!("[0-9]+").find_iter(text).take(8).filter_map(|number| {
        let offset = i64::from(number.as_str().parse::<u32>().ok()?) - i64::from(page);
        Some(format!("{}\n{offset}\n{}", &text[..number.start()], &text[number.end()..]))
    });
    // In a web page that was printed, a foot follows the text wherever that ends.
    let floats = is_near(run, edges, 0.5) && text.contains(' ') && !run.is_bold;
    let heights = [Some(Some((run.y / 4.0).round() as i32)), floats.then_some(None)];
    let at_each = |text: String| heights.into_iter().flatten().map(move |it| (it, text.clone()));
    counted.chain([text.clone()]).flat_map(at_each).collect()
}
