//! Puts a page's text in reading order: down each column, between the lines that span them.

use super::cells::{is_figure, is_value};
use super::line::{Line, is_prose};
use super::message::Run;

const MAX_COLUMNS: usize = 4;
/// No real page has more places where prose starts, or more figures on a line.
const MAX_PLACES: usize = 200;

/// A page's text of one direction.
pub struct Layer {
    pub page: u32,
    pub runs: Vec<Run>,
}

pub struct Column {
    pub page: u32,
    pub lines: Vec<Line>,
}

pub fn split(Layer { page, mut runs }: Layer) -> Vec<Column> {
    runs.sort_by(|a, b| b.y.total_cmp(&a.y));
    let columns = divide(runs, MAX_COLUMNS).into_iter().filter(|runs| !runs.is_empty());
    columns.map(|runs| Column { page, lines: super::tall_rows::join(lines(runs)) }).collect()
}

fn divide(runs: Vec<Run>, most: usize) -> Vec<Vec<Run>> {
    let Some(gutter) = gutter(&runs).filter(|_| most > 1) else { return vec![runs] };
    let crosses =
        |line: &Line| line.cells.iter().any(|run| run.left < gutter && run.right > gutter);
    // The last is open to more lines that span the page.
    let mut columns = vec![Vec::new()];
    for band in lines(runs).chunk_by(|a, b| crosses(a) == crosses(b)) {
        let mut runs: Vec<Run> = band.iter().flat_map(|line| line.cells.clone()).collect();
        runs.sort_by(|a, b| b.y.total_cmp(&a.y));
        let has_prose =
            runs.iter().any(|run| is_prose(run) && band.len() > 8 || is_sentence_line(run));
        if crosses(&band[0]) || !has_prose || is_table(band, gutter) {
            columns.last_mut().into_iter().for_each(|open| open.append(&mut runs));
        } else {
            let (left, right) = runs.into_iter().partition(|run| run.left < gutter);
            columns.extend([left, right].into_iter().flat_map(|side| divide(side, most - 1)));
            columns.push(Vec::new());
        }
    }
    columns
}

/// Whether lines are a wide table's, whose cells happen to miss the gutter.
fn is_table(band: &[Line], gutter: f32) -> bool {
    let (mut rows, mut on_right) = (0, 0);
    for line in band {
        let (left, right) = line.cells.split_at(line.cells.partition_point(|it| it.left < gutter));
        on_right += usize::from(!right.is_empty());
        rows += usize::from(left.last().zip(right.first()).is_some_and(|(before, after)| {
            is_value(&after.text) || is_value(&before.text) && (before.y - after.y).abs() < 0.3
        }));
    }
    rows * 2 > on_right || on_right == 0 && band.len() < 3
}

/// Prose, and no header with a capital to each word.
fn is_sentence_line(run: &Run) -> bool {
    let is_plain = |word: &&str| word.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase());
    let words = run.text.split(' ');
    is_prose(run) && words.clone().filter(is_plain).count() * 3 >= words.count()
}

/// Where lines of prose end on one side and start on the other. `runs` go from the top down.
fn gutter(runs: &[Run]) -> Option<f32> {
    let prose: Vec<&Run> = runs
        .iter()
        .filter(|run| is_prose(run) && (!run.is_bold || is_sentence_line(run)))
        .collect();
    let (figures, labels): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|it| is_figure(&it.text));
    // Where each label ends, and where the last figure on its line starts.
    let reach = |label: &Run| {
        let below = figures[figures.partition_point(|it| it.y - label.y >= 1.0)..].iter();
        let line = below.take(MAX_PLACES).take_while(|it| label.y - it.y < 1.0);
        (label.right, line.map(|it| it.left).fold(f32::MIN, f32::max))
    };
    let labels = Vec::from_iter(labels.into_iter().map(reach));
    let score = |x: f32| {
        let count = |test: &dyn Fn(&Run) -> bool| prose.iter().filter(|run| test(run)).count();
        let ends = count(&|run| (0.0..run.size * 9.0).contains(&(x - run.right)));
        let starts = count(&|run| (0.0..run.size * 2.0).contains(&(run.left - x)));
        let crosses = count(&|run| run.left < x && run.right > x);
        // Long labels with figures beside them are a table's first column, not the page's.
        let left = || labels.iter().filter(|(end, _)| *end < x);
        let is_table = || left().filter(|(_, figure)| *figure > x).count() * 2 > left().count();
        let is_gutter =
            ends > 0 && starts > 0 && ends + starts >= (crosses / 2).max(4) && !is_table();
        is_gutter.then_some((ends + starts).saturating_sub(crosses))
    };
    let mut places: Vec<i32> = prose.iter().map(|run| (run.left - 2.0) as i32).collect();
    places.sort_by_key(|&x| std::cmp::Reverse(x));
    places.dedup();
    places.truncate(MAX_PLACES);
    let scored = places.into_iter().filter_map(|x| Some((score(x as f32)?, x as f32)));
    scored.max_by_key(|(score, _)| *score).map(|(_, x)| x)
}

/// `runs` go from the top down.
fn lines(runs: Vec<Run>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for run in runs {
        match lines.last_mut() {
            Some(Line { cells, .. }) if cells[0].y - run.y < cells[0].size.max(run.size) * 0.5 => {
                cells.push(run);
            }
            _ => lines.push(Line { cells: vec![run], depth: 0.0 }),
        }
    }
    lines.iter_mut().for_each(|line| line.cells.sort_by(|a, b| a.left.total_cmp(&b.left)));
    lines
}
