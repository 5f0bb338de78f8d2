//! Joins glyphs into words, and words into runs, by where they stand.

use super::cells::is_figure;
use super::glyph::Glyph;
use super::message::Run;
use super::rules::Rules;
use crate::scripts::{subscript, superscript};
use inquest_common::regex;

/// A gap of this many ems parts two words where the file has no spaces, and where it has.
const WORD_GAPS: [f32; 2] = [0.13, 0.2];
/// A gap of this many ems parts two cells or columns; of that many, two figures.
const CELL_GAP: f32 = 0.85;
const FIGURE_GAP: f32 = 0.45;
/// A raised or lowered word looks this many baselines up and down for its line.
const MAX_BASELINES: usize = 6;

struct Word {
    run: Run,
    after_space: bool,
    script: Option<Script>,
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Raised,
    Lowered,
}

pub fn runs(mut glyphs: Vec<Glyph>, rules: &Rules) -> Vec<Run> {
    glyphs.retain(|it| (it.left + it.right + it.y).abs() < 1e6 && (0.1..1e4).contains(&it.size));
    rules.strike_out(&mut glyphs);
    drop_leaders(&mut glyphs);
    let spaces = glyphs.iter().filter(|glyph| is_space(glyph)).count();
    let word_gap = WORD_GAPS[usize::from(spaces * 20 > glyphs.len())];
    let mut lines = baselines(words(&glyphs, word_gap));
    if place_scripts(&mut lines) {
        lines = baselines(lines.into_iter().flatten().collect());
    }
    let mut runs = Vec::from_iter(lines.into_iter().flat_map(|line| join(line, word_gap)));
    for run in &mut runs {
        run.underline = rules.under(run);
        if let Some(text) = right_to_left(&run.text) {
            run.text = text;
        }
    }
    runs
}

fn is_space(glyph: &Glyph) -> bool {
    glyph.text.starts_with(char::is_whitespace) && glyph.text.trim().is_empty()
}

/// Drops the dots that lead from a label to its figure.
fn drop_leaders(glyphs: &mut Vec<Glyph>) {
    let is_dot = |glyph: &Glyph| matches!(&*glyph.text, "." | "…");
    let is_filler = |glyph: &Glyph| is_dot(glyph) || &*glyph.text == " ";
    let is_one = |a: &Glyph, b: &Glyph| is_filler(a) && is_filler(b) && b.left - a.right < a.size;
    for stretch in glyphs.chunk_by_mut(is_one) {
        if stretch.len() > 4 && stretch.iter().filter(|glyph| is_dot(glyph)).count() > 4 {
            stretch.iter_mut().for_each(|glyph| glyph.size = 0.0);
        }
    }
    glyphs.retain(|glyph| glyph.size > 0.0);
}

/// Joins the glyphs that are drawn one after the other with no gap.
fn words(glyphs: &[Glyph], word_gap: f32) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let (mut after_space, mut previous) = (false, None::<&Glyph>);
    for glyph in glyphs {
        if is_space(glyph) {
            after_space = true;
            continue;
        }
        let &Glyph { left, right, y, size, is_bold, is_italic, .. } = glyph;
        let before = previous.replace(glyph).filter(|it| (it.y - y).abs() < size * 0.1);
        let gap = before.map_or(f32::MAX, |it| (left - it.right) / size);
        let is_joined = before.is_some_and(|it| (it.size - size).abs() < size * 0.05)
            && (-0.9..if after_space { 0.02 } else { word_gap }).contains(&gap);
        match words.last_mut().zip(before).filter(|_| is_joined) {
            // Some programs make a letter bold by drawing it twice.
            Some((_, before))
                if before.text == glyph.text && left - before.left < (right - left) * 0.2 => {}
            Some((Word { run, .. }, before)) => {
                let accent = combining(&before.text).filter(|_| gap < -0.2);
                if accent.is_some() && run.text.ends_with(&*before.text) {
                    run.text.pop();
                }
                if run.is_punctuation() {
                    (run.is_bold, run.is_italic) = (is_bold, is_italic);
                }
                run.text.push_str(&glyph.text);
                run.text.extend(accent);
                run.right = run.right.max(right);
            }
            None => {
                let text = glyph.text.to_string();
                let run = Run { text, left, right, y, size, is_bold, is_italic, underline: None };
                words.push(Word { run, after_space, script: None });
            }
        }
        after_space = false;
    }
    words
}

/// TeX draws an accent, and then its letter in the same place.
fn combining(accent: &str) -> Option<char> {
    Some(match accent {
        "`" => '\u{300}',
        "´" => '\u{301}',
        "ˆ" => '\u{302}',
        "˜" => '\u{303}',
        "¨" => '\u{308}',
        "˚" => '\u{30a}',
        "ˇ" => '\u{30c}',
        _ => return None,
    })
}

/// The words of each baseline from left to right, from the top down.
fn baselines(mut words: Vec<Word>) -> Vec<Vec<Word>> {
    words.sort_by(|a, b| b.run.y.total_cmp(&a.run.y));
    let mut lines: Vec<Vec<Word>> = Vec::new();
    for word in words {
        let is_level =
            |it: &Word, ems: f32| it.run.y - word.run.y < it.run.size.min(word.run.size) * ems;
        match lines.last_mut() {
            Some(line) if is_level(&line[0], 0.45) && is_level(&line[line.len() - 1], 0.14) => {
                line.push(word);
            }
            _ => lines.push(vec![word]),
        }
    }
    for line in &mut lines {
        line.sort_by(|a, b| a.run.left.total_cmp(&b.run.left));
        line.dedup_by(|Word { run: next, .. }, Word { run: last, .. }| {
            next.left - last.left < last.size * 0.12 && next.text == last.text
        });
    }
    lines
}

/// Moves words that stand a little above or below a neighbour to its baseline, and marks the
/// smaller ones as scripts. Says whether any moved.
fn place_scripts(lines: &mut [Vec<Word>]) -> bool {
    let mut moves = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let near =
            &lines[at.saturating_sub(MAX_BASELINES)..lines.len().min(at + MAX_BASELINES + 1)];
        let is_close = |a: &Word, b: &Word| {
            b.run.left - a.run.right < a.run.size * 0.5 && (a.run.size - b.run.size).abs() < 0.3
        };
        let mut start = 0;
        for group in line.chunk_by(is_close) {
            let (first, last) = (&group[0].run, &group[group.len() - 1].run);
            let is_host = |host: &&Run| {
                let rise = (first.y - host.y) / host.size;
                let gap = (first.left - host.right).max(host.left - last.right) / host.size;
                let is_smaller = first.size < host.size * 0.92;
                // Some programs raise a note's number and leave its size alone.
                let is_note = rise > 0.25 && gap < 0.1 && group.len() == 1 && first.text.len() <= 4;
                (is_smaller
                    || is_note && host.left < first.left && host.text.len() > first.text.len())
                    && host.size < first.size * 2.2
                    && (-0.3..0.6).contains(&gap)
                    && ((0.15..0.66).contains(&rise) || (-0.4..-0.09).contains(&rise))
            };
            let beside = near.iter().flat_map(|line| {
                let next = line.partition_point(|word| word.run.left < first.left);
                &line[next.saturating_sub(1)..line.len().min(next + 1)]
            });
            if let Some(host) =
                beside.map(|word| &word.run).find(is_host).filter(|_| group.len() < 9)
            {
                let script = if first.y > host.y { Script::Raised } else { Script::Lowered };
                moves.push((at, start..start + group.len(), script, host.y, host.size));
            }
            start += group.len();
        }
    }
    for (line, words, script, y, size) in &moves {
        for word in &mut lines[*line][words.clone()] {
            (word.script, word.run.y, word.run.size) = (Some(*script), *y, *size);
        }
    }
    !moves.is_empty()
}

/// The runs of one line.
fn join(mut line: Vec<Word>, word_gap: f32) -> Vec<Run> {
    line.dedup_by(|next, last| {
        let is_one = next.script.is_some()
            && next.script == last.script
            && next.run.left - last.run.right < last.run.size * 0.4;
        if is_one {
            last.run.append("", &next.run);
        }
        is_one
    });
    let gaps = Vec::from_iter(
        line.windows(2).map(|it| (it[1].run.left - it[0].run.right) / it[1].run.size),
    );
    let mut runs: Vec<Run> = Vec::new();
    for (at, Word { run: mut word, after_space, script }) in line.into_iter().enumerate() {
        let last = runs.last_mut();
        let gap =
            last.as_ref().map_or(f32::MAX, |it| (word.left - it.right) / it.size.max(word.size));
        // The spaces of one line of prose are alike, but for those after punctuation.
        let mut near = gaps[at.saturating_sub(3)..gaps.len().min(at + 2)].iter();
        let is_wide = gap > 0.55 && near.any(|space| (0.18..gap / 2.2).contains(space));
        let last = last.filter(|last| {
            !(is_new_cell(last, &word, gap)
                || is_wide && last.text.ends_with(char::is_alphanumeric))
                || script.is_some() && gap < 0.6
        });
        word.text = match script {
            Some(Script::Raised) => superscript(&word.text),
            Some(Script::Lowered) => subscript(last.as_ref().map_or("", |it| &it.text), &word.text),
            None => word.text,
        };
        match last {
            Some(last) => {
                let is_apart = gap > if after_space { 0.02 } else { word_gap };
                if script.is_some() {
                    (word.is_bold, word.is_italic) = (last.is_bold, last.is_italic);
                }
                last.append(if is_apart { " " } else { "" }, &word);
            }
            None => runs.push(word),
        }
    }
    runs
}

fn is_new_cell(last: &Run, next: &Run, gap: f32) -> bool {
    let is_currency = next.text.starts_with(['$', '€', '£', '¥']);
    if gap >= CELL_GAP || gap < if is_currency { 0.05 } else { FIGURE_GAP } {
        return gap >= CELL_GAP;
    }
    let is_line_number = last.text.len() < 6 && last.text.bytes().all(|it| it.is_ascii_digit());
    let last_word = last.text.rsplit(' ').next().unwrap_or_default();
    let ends_figure = is_figure(last_word) && !matches!(last_word, "-" | "–") || last_word == "%";
    is_line_number || (is_currency || is_figure(&next.text)) && ends_figure
}

/// Hebrew and Arabic in the order of reading, if the text is mostly of those.
fn right_to_left(text: &str) -> Option<String> {
    let is_backward = |c: &char| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}');
    if text.is_ascii()
        || text.chars().filter(is_backward).count()
            <= text.matches(|c: char| c.is_ascii_alphabetic()).count()
    {
        return None;
    }
    let parts = regex!(r"[\p{Latin}\d](?:[\p{Latin}\d.,:/%-]*[\p{Latin}\d%]| \p{Latin}+)*|.");
    let parts = Vec::from_iter(parts.find_iter(text).map(|part| part.as_str()));
    Some(parts.into_iter().rev().collect())
}
