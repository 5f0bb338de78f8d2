//! Drops running heads, running feet and page numbers.

use super::message::{Page, Run};
use inquest_common::regex;
use std::collections::{HashMap, HashSet};

/// Running text stands within this many ems of a page's first or last line.
const DEPTH: f32 = 2.6;

pub fn drop_running_text(pages: &mut [Page]) {
    let mut seen: HashMap<(i32, String), HashSet<u32>> = HashMap::new();
    for page in &*pages {
        let edges = edges(page);
        for run in page.runs.iter().filter(|run| is_near(run, edges, DEPTH)) {
            for form in forms(run, page.number) {
                seen.entry(form).or_default().insert(page.number);
            }
        }
    }
    // Left and right pages may differ, and so may chapters.
    let often = (pages.len() / 3).clamp(2, 8);
    for page in pages {
        let (edges, number) = (edges(page), page.number);
        let repeats = |run: &Run| {
            is_near(run, edges, DEPTH)
                && forms(run, number)
                    .iter()
                    .any(|it| seen.get(it).is_some_and(|it| it.len() >= often))
        };
        let mut upwards = Vec::from_iter(&page.runs);
        upwards.sort_by(|a, b| a.y.total_cmp(&b.y));
        let line = |run: &Run| {
            let above = &upwards[upwards.partition_point(|it| run.y - it.y >= 2.0)..];
            &above[..above.partition_point(|it| it.y - run.y < 2.0)]
        };
        let is_number = |run: &Run| {
            regex!(r"(?i)^(page )?[-– ]*(\d{1,3}|[ivx]{1,5})[-– ]*((of|/) ?\d+)?$")
                .is_match(&run.text)
                && is_near(run, edges, 0.5)
                && line(run).len() == 1
        };
        // A line with other text, or with many cells, belongs to a table.
        let is_running = |run: &Run| {
            repeats(run)
                && line(run).len() <= 3
                && (line(run).iter().all(|it| repeats(it)) || is_near(run, edges, 0.5))
        };
        page.runs =
            page.runs.iter().filter(|it| !is_running(it) && !is_number(it)).cloned().collect();
    }
}

fn edges(page: &Page) -> [f32; 2] {
    [f32::min, f32::max].map(|pick| page.runs.iter().map(|run| run.y).reduce(pick).unwrap_or(0.0))
}

fn is_near(run: &Run, edges: [f32; 2], ems: f32) -> bool {
    edges.iter().any(|edge| (run.y - edge).abs() <= run.size * ems)
}

/// Its height and text, as it is and with each number counted from this page's.
fn forms(run: &Run, page: u32) -> Vec<(i32, String)> {
    let text = &run.text;
    let counted = regex!("[0-9]+").find_iter(text).take(8).filter_map(|number| {
        let offset = i64::from(number.as_str().parse::<u32>().ok()?) - i64::from(page);
        Some(format!("{}\n{offset}\n{}", &text[..number.start()], &text[number.end()..]))
    });
    counted.chain([text.clone()]).map(|text| ((run.y / 4.0).round() as i32, text)).collect()
}
