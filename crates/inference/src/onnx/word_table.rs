//! Reads half-precision word embeddings from the weights' file, a row at a time.
//!
//! rten would widen the whole table on loading, though an input uses a few rows of it.

use rten::Model;
use rten_tensor::NdTensor;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use tokenizers::Error;

pub struct WordTable {
    payload: Mutex<File>,
    offset: u64,
    width: usize,
}

impl WordTable {
    /// None, unless the graph says that it leaves its table out.
    pub fn of(model: &Model, payload: &Path) -> Result<Option<Self>, Error> {
        let Some(place) = model.metadata().get("word_table") else { return Ok(None) };
        let (offset, width) = serde_json::from_str(place)?;
        Ok(Some(Self { payload: Mutex::new(File::open(payload)?), offset, width }))
    }

    pub fn vectors(&self, ids: &[u32]) -> Result<NdTensor<f32, 3>, Error> {
        let mut payload = self.payload.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut row, mut values) = (vec![0; 2 * self.width], Vec::new());
        for &id in ids {
            payload.seek(SeekFrom::Start(self.offset + u64::from(id) * row.len() as u64))?;
            payload.read_exact(&mut row)?;
            values.extend(row.as_chunks().0.iter().map(|&half| widened(u16::from_le_bytes(half))));
        }
        Ok(NdTensor::from_data([1, ids.len(), self.width], values))
    }
}

/// Exact for any finite half: the bits move into place, and 2^112 corrects the exponent's bias.
fn widened(half: u16) -> f32 {
    let (sign, rest) = (u32::from(half & 0x8000), u32::from(half & 0x7fff));
    f32::from_bits((sign << 16) | (rest << 13)) * f32::from_bits((127 + 112) << 23)
}
