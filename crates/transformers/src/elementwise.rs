//! The work between products, as plain loops that the compiler can vectorise.

use crate::kernel::{GROUP, Group, PANEL, Panel};
use crate::matrix::Matrix;
use rten_simd::{Isa, SimdOp};

/// Adding it leaves the nearest integer in the low bits. Unlike a cast, that vectorises.
const ROUNDER: f32 = 12_582_912.0;

/// Defines a function that is compiled for each width of vector, and runs with the widest.
macro_rules! vectorized {
    ($(#[$doc:meta])* pub fn $name:ident($($arg:ident: $kind:ty),*) $body:block) => {
        $(#[$doc])*
        pub fn $name<'a>($($arg: $kind),*) {
            struct Op<'a>(($($kind,)*));
            impl SimdOp for Op<'_> {
                type Output = ();
                #[inline(always)]
                fn eval<I: Isa>(self, _: I) {
                    let ($($arg,)*) = self.0;
                    $body
                }
            }
            Op(($($arg,)*)).dispatch();
        }
    };
}

vectorized! {
    /// In its tanh form, which differs from the exact one by less than the rounding to 8 bits.
    pub fn gelu(values: &'a mut [f32]) {
        for value in values {
            let x = *value;
            let power = x * (-2.302_208 - 0.102_943_24 * x * x);
            *value = x / (1.0 + exp2(if power < 100.0 { power } else { 100.0 }));
        }
    }
}

vectorized! {
    /// Softmax but for the division, by row. The largest weight becomes 1.
    pub fn exponentiate(scores: &'a mut Matrix) {
        for row in scores.rows_mut() {
            let (_, largest) = range(row);
            for score in row {
                *score = exp2((*score - largest) * std::f32::consts::LOG2_E);
            }
        }
    }
}

vectorized! {
    /// Rounds each row to 8 bits, but for its `outliers`. `groups` lie by group, then by row.
    pub fn round_groups(input: &'a Matrix, outliers: &'a [u32], groups: &'a mut [Group]) {
        let (height, mut row) = (input.height(), vec![0.0; input.width]);
        for at in 0..height {
            row.copy_from_slice(input.row(at));
            outliers.iter().for_each(|&outlier| row[outlier as usize] = 0.0);
            // First all the ranges, so that no group waits for its own.
            for (group, values) in groups[at..].iter_mut().step_by(height).zip(row.chunks(GROUP)) {
                let (least, most) = range(values);
                (group.least, group.step) = (least, (most - least).max(1e-12) / 255.0);
            }
            for (group, values) in groups[at..].iter_mut().step_by(height).zip(row.chunks(GROUP)) {
                let (least, inverse, mut wide) = (group.least, group.step.recip(), [0; GROUP]);
                for (slot, value) in wide.iter_mut().zip(values) {
                    *slot = ((value - least) * inverse + ROUNDER).to_bits() as i32 & 0xff;
                }
                for (slot, value) in group.values.iter_mut().zip(wide) {
                    *slot = value as u8;
                }
            }
        }
    }
}

vectorized! {
    /// Adds to each row of `sums` its product with `weights`, which has a panel for each input.
    pub fn add_products(inputs: &'a [f32], weights: &'a [Panel], sums: &'a mut [Panel]) {
        for (inputs, sums) in inputs.chunks(weights.len().max(1)).zip(sums) {
            let mut total = *sums;
            for (input, weights) in inputs.iter().zip(weights) {
                for at in 0..PANEL {
                    total[at] += input * weights[at];
                }
            }
            *sums = total;
        }
    }
}

/// The least and the most. Floats are compared as integers of the same order, which is quicker.
#[inline(always)]
fn range(values: &[f32]) -> (f32, f32) {
    let ordered = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for value in values {
        let key = ordered(value.to_bits() as i32);
        (least, most) = (least.min(key), most.max(key));
    }
    (f32::from_bits(ordered(least) as u32), f32::from_bits(ordered(most) as u32))
}

/// Right to one part in 10,000. It stops at 2⁻⁶⁰, since subnormal numbers are slow.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    let power = if power > -60.0 { power } else { -60.0 };
    let whole = power + ROUNDER;
    let rest = power - (whole - ROUNDER);
    let near = 0.999_928_07 + rest * (0.693_260_97 + rest * (0.242_611_12 + rest * 0.055_171_67));
    f32::from_bits(near.to_bits().wrapping_add(whole.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_approximations_are_close() {
        for x in (-590..900).map(|tenths| tenths as f32 / 10.0 + 0.013) {
            assert!((super::exp2(x) / x.exp2() - 1.0).abs() < 1e-4, "{x}");
            let mut found = [x];
            super::gelu(&mut found);
            let exact = x / 2.0 * (1.0 + (0.797_884_6 * (x + 0.044_715 * x.powi(3))).tanh());
            assert!((found[0] - exact).abs() < 1e-4, "{x}");
        }
    }
}
