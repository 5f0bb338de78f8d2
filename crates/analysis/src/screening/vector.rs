//! A sparse vector.

#[derive(Default)]
pub struct Vector {
    entries: Vec<(u32, f32)>,
    /// Its length, squared.
    pub square: f32,
}

impl Vector {
    pub fn dot(&self, weights: &[f32]) -> f32 {
        self.entries.iter().map(|&(at, value)| value * weights[at as usize]).sum()
    }

    pub fn add_to(&self, weights: &mut [f32], times: f32) {
        self.entries.iter().for_each(|&(at, value)| weights[at as usize] += times * value);
    }

    /// Appends entries, scaled to this Euclidean length.
    pub fn append(&mut self, part: impl Iterator<Item = (u32, f32)>, length: f32) {
        let start = self.entries.len();
        self.entries.extend(part.filter(|it| it.1 != 0.0));
        let part = &mut self.entries[start..];
        let norm = part.iter().map(|it| it.1 * it.1).sum::<f32>().sqrt();
        if norm > 0.0 {
            part.iter_mut().for_each(|it| it.1 *= length / norm);
            self.square += length * length;
        }
    }
}
