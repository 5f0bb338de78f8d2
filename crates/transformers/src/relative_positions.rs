//! DeBERTa's disentangled attention: a score also depends on how far apart two tokens are.

use crate::attention::Attention;
use crate::matrix::{Matrix, product};

/// One layer's query and key for each bucket of distance. No input changes them.
pub struct RelativePositions {
    pub queries: Matrix,
    pub keys: Matrix,
    pub max_distance: usize,
}

impl RelativePositions {
    pub fn mix(&self, attention: &Attention) -> Matrix {
        let (count, size) = (attention.keys.height(), attention.keys.width / attention.heads);
        // By the key's place less the query's, from the least.
        let reach = count as isize - 1;
        let buckets = Vec::from_iter((-reach..=reach).map(|distance| self.bucket(-distance)));
        let used = buckets[buckets.len() - 1]..buckets[0] + 1;
        attention.mix(|head, scores| {
            let columns = head * size..(head + 1) * size;
            let against = |tokens: &Matrix, positions: &Matrix| {
                let positions = positions.view().slice((used.clone(), columns.clone()));
                product(tokens.columns(columns.clone()), positions.transposed(), attention.scale)
            };
            let of_queries = against(attention.queries, &self.keys);
            let of_keys = against(attention.keys, &self.queries);
            for (query, (scores, of_query)) in scores.rows_mut().zip(of_queries.rows()).enumerate()
            {
                let keys = buckets[count - 1 - query..].iter().zip(of_keys.rows());
                for (score, (bucket, of_key)) in scores.iter_mut().zip(keys) {
                    *score += of_query[bucket - used.start] + of_key[bucket - used.start];
                }
            }
        })
    }

    /// Near distances have a bucket each, and far ones share them on a logarithmic scale.
    fn bucket(&self, query_less_key: isize) -> usize {
        let middle = self.keys.height() as isize / 2;
        let (exact, distance) = ((middle / 2) as f32, query_less_key.abs() as f32);
        let share = (distance / exact).ln() / ((self.max_distance - 1) as f32 / exact).ln();
        let size =
            if distance <= exact { distance } else { (share * (exact - 1.0)).ceil() + exact };
        (middle + size as isize * query_less_key.signum()).clamp(0, 2 * middle - 1) as usize
    }
}
