//! Horizontal lines, which strike text out or underline it.

use super::content::turned;
use super::glyph::Glyph;
use super::message::Run;
use pdf_oxide::geometry::Point;
use std::ops::Range;

/// A drawing may have any number of lines at one height. Text has few.
const MAX_NEAR: usize = 128;

struct Rule {
    left: f32,
    right: f32,
    y: f32,
}

/// From the bottom up.
#[derive(Default)]
pub struct Rules(Vec<Rule>);

impl Rules {
    /// The lines that run along text of this direction, with those that touch joined.
    pub fn along(lines: &[[Point; 2]], direction: i32) -> Self {
        let level = lines.iter().filter_map(|line| {
            let [a, b] = line.map(|end| turned(end, direction));
            let y = (a.y * 2.0).round() / 2.0;
            ((a.y - b.y).abs() < 0.5).then(|| Rule { left: a.x.min(b.x), right: a.x.max(b.x), y })
        });
        let mut rules = Vec::from_iter(level);
        rules.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.left.total_cmp(&b.left)));
        rules.dedup_by(|next, last| {
            let touches = next.y == last.y && next.left < last.right + 0.8;
            if touches {
                last.right = last.right.max(next.right);
            }
            touches
        });
        Self(rules)
    }

    /// The rules that pass `x` between two heights, from the top down.
    fn crossing(&self, x: f32, heights: Range<f32>) -> impl Iterator<Item = usize> {
        let below = (0..self.0.partition_point(|rule| rule.y < heights.end)).rev().take(MAX_NEAR);
        below
            .take_while(move |&at| self.0[at].y >= heights.start)
            .filter(move |&at| self.0[at].left <= x && x <= self.0[at].right)
    }

    /// Blanks the glyphs that are struck out. They keep their width, so that a line stays whole.
    pub fn strike_out(&self, glyphs: &mut [Glyph]) {
        let through = |(at, glyph): (usize, &Glyph)| {
            let heights = glyph.y + glyph.size * 0.17..glyph.y + glyph.size * 0.48;
            Some((self.crossing(glyph.left.midpoint(glyph.right), heights).next()?, at))
        };
        let mut crossed = Vec::from_iter(glyphs.iter().enumerate().filter_map(through));
        crossed.sort_unstable();
        for group in crossed.chunk_by(|a, b| a.0 == b.0) {
            let (rule, size) = (&self.0[group[0].0], glyphs[group[0].1].size);
            let width: f32 = group.iter().map(|&(_, at)| glyphs[at].right - glyphs[at].left).sum();
            let length = rule.right - rule.left;
            // A chart's or a table's line goes on past the text that it happens to cross.
            if length > size * 0.35 && width > length * 0.7 {
                group.iter().for_each(|&(_, at)| glyphs[at].text = "".into());
            }
        }
    }

    /// The ends of the rule just under a run.
    pub fn under(&self, run: &Run) -> Option<(f32, f32)> {
        let at = self.crossing(run.centre(), run.y - run.size * 0.85..run.y + 0.3).next()?;
        Some((self.0[at].left, self.0[at].right))
    }
}
