//! Matrices of floats, with a row for each token.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::SimdOp;
use rten_tensor::prelude::*;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};
use std::ops::Range;

pub type View<'a> = rten_tensor::NdTensorView<'a, f32, 2>;

#[derive(Clone)]
pub struct Matrix {
    pub values: Vec<f32>,
    pub width: usize,
}

impl Matrix {
    pub(crate) fn zeros(height: usize, width: usize) -> Self {
        Self { values: vec![0.0; height * width], width }
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, at: usize) -> &[f32] {
        &self.values[at * self.width..][..self.width]
    }

    pub fn rows(&self) -> std::slice::Chunks<'_, f32> {
        self.values.chunks(self.width)
    }

    pub(crate) fn rows_mut(&mut self) -> std::slice::ChunksMut<'_, f32> {
        self.values.chunks_mut(self.width)
    }

    pub(crate) fn view(&self) -> View<'_> {
        View::from_data([self.height(), self.width], self.values.as_slice())
    }

    pub(crate) fn columns(&self, range: Range<usize>) -> View<'_> {
        self.view().slice((.., range))
    }

    /// For each run of `width` columns, its part of every row, so that threads can write apart.
    pub(crate) fn column_ranges(&mut self, width: usize) -> Vec<Vec<&mut [f32]>> {
        let (height, count) = (self.height(), self.width.div_ceil(width));
        let mut ranges = Vec::from_iter((0..count).map(|_| Vec::with_capacity(height)));
        for row in self.rows_mut() {
            ranges.iter_mut().zip(row.chunks_mut(width)).for_each(|(all, part)| all.push(part));
        }
        ranges
    }

    pub(crate) fn add(&mut self, other: &Self) {
        add(&mut self.values, &other.values);
    }

    /// Layer normalisation. With no bias it is T5's kind, which leaves the mean in.
    pub(crate) fn normalize(&mut self, scale: &[f32], bias: Option<&[f32]>, epsilon: f32) {
        for row in self.rows_mut() {
            let count = row.len() as f32;
            let mean = bias.map_or(0.0, |_| Sum::new(row).dispatch() / count);
            let variance = SumSquareSub::new(row, mean).dispatch() / count;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + epsilon).sqrt().recip(),
                element_scale: Some(scale),
                bias: 0.0,
                element_bias: bias,
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

pub fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

pub fn product(left: View, right: View, scale: f32) -> Matrix {
    thread_local!(static GEMM: GemmExecutor = GemmExecutor::new());
    let mut output = Matrix::zeros(left.size(0), right.size(1));
    let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
    let options = GemmOptions { alpha: scale, ..Default::default() };
    GEMM.with(|it| it.gemm(&mut output.values, left, right, options)).expect("the shapes agree");
    output
}
