//! Drops the numbers that count a manuscript's lines in its margin.

use super::cells::is_figure;
use super::line::is_prose;
use super::message::Run;

pub fn drop_line_numbers(runs: &mut Vec<Run>) {
    for side in [1.0, -1.0] {
        // How far a run's outer and inner edges are from this side.
        let outer = |run: &Run| (run.left * side).min(run.right * side);
        let inner = |run: &Run| (run.left * side).max(run.right * side);
        let mut edges = Vec::from_iter(runs.iter().filter(|run| number(run).is_none()).map(outer));
        edges.sort_by(f32::total_cmp);
        // A running head or foot may reach into the margin.
        let Some(&margin) = edges.get(edges.len() / 8) else { return };
        let is_in_margin = |run: &Run| number(run).is_some() && inner(run) < margin;
        let (mut numbers, text): (Vec<&Run>, Vec<&Run>) =
            runs.iter().partition(|run| is_in_margin(run));
        numbers.sort_by(|a, b| b.y.total_cmp(&a.y));
        if count_lines(&numbers, &text) {
            runs.retain(|run| !is_in_margin(run));
        }
    }
}

fn number(run: &Run) -> Option<u32> {
    (run.text.len() < 6 && !run.text.starts_with('+')).then(|| run.text.parse().ok())?
}

/// Whether numbers, from the top down, count the lines of prose beside them, and not a table's
/// rows or a list's items.
fn count_lines(numbers: &[&Run], text: &[&Run]) -> bool {
    let [first, _, .., last] = numbers else { return false };
    let steps = numbers.windows(2).map(|pair| number(pair[1])?.checked_sub(number(pair[0])?));
    let is_step = |step: &u32| {
        steps.clone().filter(|it| *it == Some(*step)).count() * 4 >= (numbers.len() - 1) * 3
    };
    let Some(step) = [1, 5, 10].into_iter().find(is_step) else { return false };
    let beside =
        Vec::from_iter(text.iter().filter(|it| (last.y - 2.0..first.y + 2.0).contains(&it.y)));
    let mut heights = Vec::from_iter(beside.iter().filter(|it| is_prose(it)).map(|it| it.y as i32));
    heights.sort_unstable();
    heights.dedup();
    let figures = beside.iter().filter(|run| is_figure(&run.text)).count();
    let are_years = numbers.len() < 20
        && numbers.iter().all(|it| number(it).is_some_and(|it| (1900..2100).contains(&it)));
    // A list's long items wrap, and each line of a manuscript has its number.
    let counted = numbers.len() * step as usize;
    let is_wrapped =
        heights.len() * 2 > counted * 3 && heights.len() > counted + 1 && numbers.len() < 20;
    let is_list = number(first) == Some(1)
        && step == 1
        && beside.iter().all(|it| !it.text.starts_with(char::is_lowercase));
    heights.len() * 3 >= counted.min(beside.len()).max(3)
        && figures * 2 < heights.len().max(text.len() / 8)
        && !are_years
        && !is_wrapped
        && !(is_list && numbers.len() < 10)
}
