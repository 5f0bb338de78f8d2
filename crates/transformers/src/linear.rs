//! A linear layer with 8-bit weights.

use crate::elementwise::{add_products, round_groups};
use crate::kernel::{self, Block, GROUP, Group, PANEL, Panel};
use crate::matrix::Matrix;
use bytemuck::Zeroable;
use rayon::prelude::*;

/// The outputs that one thread takes at a time.
const TASK: usize = 8 * PANEL;

/// Blocks lie by panel, then by group, and are padded with zeros.
pub struct Linear<'a> {
    pub blocks: &'a [Block],
    /// The inputs that are often far larger than the rest, and so are not rounded.
    pub outliers: &'a [u32],
    /// Their weights, by panel.
    pub exact: &'a [Panel],
    pub outputs: usize,
    pub bias: Option<&'a [f32]>,
}

/// Rows of activations in 8 bits. Layers with the same outliers can share one.
pub struct Rounded {
    /// By group, then by row.
    groups: Vec<Group>,
    /// By row.
    outliers: Vec<f32>,
    height: usize,
}

/// Rounds a matrix that has a row for each output.
pub fn pack(weights: &Matrix, outliers: &[u32]) -> (Vec<Block>, Vec<Panel>) {
    let mut exact = vec![[0.0; PANEL]; weights.height().div_ceil(PANEL) * outliers.len()];
    let groups = weights.width.div_ceil(GROUP);
    let mut blocks = vec![Block::zeroed(); weights.height().div_ceil(PANEL) * groups];
    for (output, row) in weights.rows().enumerate() {
        let mut row = row.to_vec();
        for (panel, &input) in exact[output / PANEL * outliers.len()..].iter_mut().zip(outliers) {
            panel[output % PANEL] = std::mem::take(&mut row[input as usize]);
        }
        for (block, values) in blocks[output / PANEL * groups..].iter_mut().zip(row.chunks(GROUP)) {
            let sizes = values.chunks(2).map(|pair| pair.iter().map(|it| it.abs()).sum());
            // One less, since both may be rounded up.
            let scale = sizes.fold(1e-12, f32::max) / (kernel::MAX_PAIR - 1.0);
            let mut total = 0.0;
            for (input, value) in values.iter().enumerate() {
                let weight = (value / scale).round();
                block.weights[kernel::place(input, output % PANEL)] = weight as i8;
                total += weight;
            }
            block.scales[output % PANEL] = scale;
            block.totals[output % PANEL] = total * scale;
        }
    }
    (blocks, exact)
}

impl Linear<'_> {
    pub fn round(&self, input: &Matrix) -> Rounded {
        let empty = Group { values: [0; GROUP], least: 0.0, step: 0.0 };
        let mut groups = vec![empty; input.height() * input.width.div_ceil(GROUP)];
        round_groups(input, self.outliers, &mut groups);
        let outliers =
            input.rows().flat_map(|row| self.outliers.iter().map(|&at| row[at as usize]));
        Rounded { groups, outliers: outliers.collect(), height: input.height() }
    }

    pub fn apply(&self, input: &Matrix) -> Matrix {
        self.apply_rounded(&self.round(input))
    }

    pub fn apply_rounded(&self, input: &Rounded) -> Matrix {
        self.apply_then(input, |_| ())
    }

    /// `activate` changes each output where it is still in the processor's cache.
    pub fn apply_then(&self, input: &Rounded, activate: impl Fn(&mut [f32]) + Sync) -> Matrix {
        let height = input.height;
        let mut output = Matrix::zeros(height, self.outputs);
        output.column_ranges(TASK).into_par_iter().enumerate().for_each(|(task, mut rows)| {
            let mut sums = vec![[0.0; PANEL]; height];
            for start in (0..rows[0].len()).step_by(PANEL) {
                let width = PANEL.min(rows[0].len() - start);
                self.fill_panel(input, task * TASK + start, &mut sums);
                activate(sums.as_flattened_mut());
                for (row, sums) in rows.iter_mut().zip(&sums) {
                    match row[start..].first_chunk_mut() {
                        Some(whole) => *whole = *sums,
                        None => row[start..].copy_from_slice(&sums[..width]),
                    }
                }
            }
        });
        output
    }

    fn fill_panel(&self, input: &Rounded, first: usize, sums: &mut [Panel]) {
        let mut bias = [0.0; PANEL];
        if let Some(all) = self.bias {
            let width = PANEL.min(all.len() - first);
            bias[..width].copy_from_slice(&all[first..][..width]);
        }
        sums.fill(bias);
        let count = self.outliers.len();
        add_products(&input.outliers, &self.exact[first / PANEL * count..][..count], sums);
        for (at, rows) in self.blocks_of(first).zip(input.groups.chunks(sums.len())) {
            kernel::accumulate(rows, &self.blocks[at], sums);
        }
    }

    fn blocks_of(&self, output: usize) -> std::ops::Range<usize> {
        let groups = self.blocks.len() / self.outputs.div_ceil(PANEL);
        output / PANEL * groups..(output / PANEL + 1) * groups
    }

    /// The weights of these outputs, as when it is a table of words, which has no outliers.
    pub fn look_up(&self, ids: &[u32]) -> Matrix {
        let mut values = Vec::new();
        for &id in ids {
            let output = id as usize % PANEL;
            for at in self.blocks_of(id as usize) {
                let (block, scale) = (&self.blocks[at].weights, self.blocks[at].scales[output]);
                values.extend(
                    (0..GROUP).map(|it| f32::from(block[kernel::place(it, output)]) * scale),
                );
            }
        }
        Matrix { values, width: self.blocks_of(0).len() * GROUP }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::product;

    #[test]
    fn a_layer_of_any_shape_is_close_to_the_exact_product() {
        let wave = |height: usize, width: usize| Matrix {
            values: (0..height * width).map(|at| (at as f32 * 0.37).sin()).collect(),
            width,
        };
        for (height, inputs, outputs) in [(1, 64, 3), (7, 128, 16), (13, 300, 150)] {
            let (mut input, weights) = (wave(height, inputs), wave(outputs, inputs));
            input.rows_mut().for_each(|row| row[60] = 500.0);
            let ((blocks, exact), bias) = (pack(&weights, &[5, 60]), wave(1, outputs).values);
            let layer = Linear {
                blocks: &blocks,
                outliers: &[5, 60],
                exact: &exact,
                outputs,
                bias: Some(&bias),
            };
            let exact = product(input.view(), weights.view().transposed(), 1.0);
            let exact = exact.values.iter().zip(bias.iter().cycle()).map(|(sum, bias)| sum + bias);
            let found = layer.apply(&input).values;
            assert_eq!(found.len(), height * outputs);
            assert!(found.iter().zip(exact).all(|(found, exact)| (found - exact).abs() < 0.5));
            let blocks = &pack(&weights, &[]).0;
            let row = Linear { blocks, outliers: &[], exact: &[], ..layer }.look_up(&[2]).values;
            assert!(
                row.iter().zip(weights.row(2)).all(|(found, exact)| (found - exact).abs() < 0.01)
            );
        }
    }
}
