//! The innermost loop: a few rows of activations times one block of weights, both in 8 bits.

use std::array::from_fn;

/// The inputs that share a scale.
pub const GROUP: usize = 128;
/// The outputs that are computed together.
pub const PANEL: usize = 16;
/// What the sizes of two neighbouring weights may add up to. AVX2 sums their products in 16 bits.
pub const MAX_PAIR: f32 = 128.0;

pub type Panel = [f32; PANEL];

/// A group's weights for a panel.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Block {
    /// By four inputs, then by output, then within the four.
    pub weights: [i8; GROUP * PANEL],
    pub scales: Panel,
    /// Each output's weights added up, at its scale.
    pub totals: Panel,
}

// SAFETY: it holds only numbers, with no padding between them.
unsafe impl bytemuck::Zeroable for Block {}
unsafe impl bytemuck::Pod for Block {}

pub fn place(input: usize, output: usize) -> usize {
    (input / 4 * PANEL + output) * 4 + input % 4
}

/// One row's activations for a group. Each is `least + step * value`.
#[derive(Clone)]
pub struct Group {
    pub values: [u8; GROUP],
    pub least: f32,
    pub step: f32,
}

/// Adds each row's products with the block to its `sums`.
pub fn accumulate(rows: &[Group], block: &Block, sums: &mut [Panel]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        // SAFETY: the processor has both.
        return unsafe { avx2::accumulate(rows, block, sums) };
    }
    portable(rows, block, sums);
}

/// Shaped so that the compiler can use any processor's widening multiply.
fn portable(rows: &[Group], block: &Block, sums: &mut [Panel]) {
    let by_output: [[i16; GROUP]; PANEL] =
        from_fn(|output| from_fn(|input| block.weights[place(input, output)].into()));
    for (row, sums) in rows.iter().zip(sums) {
        let values = row.values.map(i16::from);
        for (at, weights) in by_output.iter().enumerate() {
            let each = values.iter().zip(weights).map(|(&a, &w)| i32::from(a) * i32::from(w));
            let scaled = each.sum::<i32>() as f32 * block.scales[at];
            sums[at] = block.totals[at].mul_add(row.least, scaled.mul_add(row.step, sums[at]));
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Block, Group, Panel};
    use bytemuck::cast;
    use std::arch::x86_64::*;

    #[target_feature(enable = "avx2,fma")]
    pub fn accumulate(rows: &[Group], block: &Block, sums: &mut [Panel]) {
        // Five rows fill the registers.
        for (rows, sums) in rows.chunks(5).zip(sums.chunks_mut(5)) {
            match rows.len() {
                1 => tile::<1>(rows, block, sums),
                2 => tile::<2>(rows, block, sums),
                3 => tile::<3>(rows, block, sums),
                4 => tile::<4>(rows, block, sums),
                _ => tile::<5>(rows, block, sums),
            }
        }
    }

    #[target_feature(enable = "avx2,fma")]
    fn tile<const ROWS: usize>(rows: &[Group], block: &Block, sums: &mut [Panel]) {
        let (rows, sums) = (&rows[..ROWS], &mut sums[..ROWS]);
        let mut products = [[_mm256_setzero_si256(); 2]; ROWS];
        for (at, weights) in block.weights.as_chunks::<64>().0.iter().enumerate() {
            let weights: [__m256i; 2] = cast(*weights);
            for (row, products) in rows.iter().zip(&mut products) {
                let four = _mm256_set1_epi32(cast(row.values.as_chunks::<4>().0[at]));
                for (sum, weights) in products.iter_mut().zip(weights) {
                    let pairs = _mm256_maddubs_epi16(four, weights);
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
        }
        let [scales, totals]: [[__m256; 2]; 2] = cast([block.scales, block.totals]);
        for ((row, products), sums) in rows.iter().zip(products).zip(sums) {
            let mut sides: [__m256; 2] = cast(*sums);
            for side in 0..2 {
                let scaled = _mm256_mul_ps(_mm256_cvtepi32_ps(products[side]), scales[side]);
                let sum = _mm256_fmadd_ps(scaled, _mm256_set1_ps(row.step), sides[side]);
                sides[side] = _mm256_fmadd_ps(totals[side], _mm256_set1_ps(row.least), sum);
            }
            *sums = cast(sides);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kernel_gives_the_exact_products_even_at_the_extremes() {
        let varied: [i8; GROUP * PANEL] = from_fn(|at| ((at * 37 % 129) as i16 - 64) as i8);
        let lopsided = from_fn(|at: usize| [127, 1, -128, 0][at % 4]);
        for (weights, count) in (1..=11).map(|it| (varied, it)).chain([([64; _], 2), (lopsided, 2)])
        {
            let block = Block { weights, scales: [0.5; PANEL], totals: from_fn(|at| at as f32) };
            let row = |row: usize| Group {
                values: from_fn(|at| !(at * row * 7) as u8),
                least: -3.0,
                step: 2.0,
            };
            let rows = Vec::from_iter((0..count).map(row));
            let exact = |row: &Group, output| {
                let each = (0..GROUP)
                    .map(|at| i32::from(row.values[at]) * i32::from(weights[place(at, output)]));
                (1 + each.sum::<i32>() - 3 * output as i32) as f32
            };
            let expected: Vec<Panel> =
                rows.iter().map(|row| from_fn(|at| exact(row, at))).collect();
            for kernel in [accumulate, portable] {
                let mut sums = vec![[1.0; PANEL]; count];
                kernel(&rows, &block, &mut sums);
                assert_eq!(sums, expected);
            }
        }
    }
}
