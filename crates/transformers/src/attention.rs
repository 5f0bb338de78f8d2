//! Multi-head attention.

use crate::elementwise::exponentiate;
use crate::matrix::{Matrix, View, product};
use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::Sum;

pub struct Attention<'a> {
    pub queries: &'a Matrix,
    pub keys: &'a Matrix,
    pub values: &'a Matrix,
    pub heads: usize,
    pub scale: f32,
}

impl Attention<'_> {
    /// `bias` adds to one head's scores, which have a row for each query.
    pub fn mix(&self, bias: impl Fn(usize, &mut Matrix) + Sync) -> Matrix {
        let size = self.queries.width / self.heads;
        by_head(self.queries.height(), self.heads, size, |head| {
            let part = |matrix| Matrix::columns(matrix, head * size..(head + 1) * size);
            let mut scores = product(part(self.queries), part(self.keys).transposed(), self.scale);
            bias(head, &mut scores);
            weighted(scores, part(self.values))
        })
    }
}

/// Each row's mean of the values, weighted by the softmax of its scores.
pub fn weighted(mut scores: Matrix, values: View) -> Matrix {
    exponentiate(&mut scores);
    let mut means = product(scores.view(), values, 1.0);
    // A mean has fewer numbers to divide than its weights.
    for (mean, weights) in means.rows_mut().zip(scores.rows()) {
        let share = Sum::new(weights).dispatch().recip();
        mean.iter_mut().for_each(|value| *value *= share);
    }
    means
}

/// The heads' results side by side.
pub fn by_head(
    height: usize,
    heads: usize,
    size: usize,
    work: impl Fn(usize) -> Matrix + Sync,
) -> Matrix {
    let mut output = Matrix::zeros(height, heads * size);
    output.column_ranges(size).into_par_iter().enumerate().for_each(|(head, rows)| {
        rows.into_iter().zip(work(head).rows()).for_each(|(row, part)| row.copy_from_slice(part));
    });
    output
}
