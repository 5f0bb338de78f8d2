//! The same numbers from the same seed, on any machine.

pub struct Random(pub u64);

impl Random {
    /// 0 if `end` is. This is SplitMix64.
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) % end.max(1) as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// From one to `most` of these characters.
    pub fn string(&mut self, alphabet: &str, most: usize) -> String {
        let alphabet = Vec::from_iter(alphabet.chars());
        (0..=self.below(most)).map(|_| *self.pick(&alphabet)).collect()
    }
}
