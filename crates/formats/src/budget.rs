//! Limits how far a file may expand.

use std::cell::Cell;

const MAX_MEMBERS: usize = 100_000;
const MAX_EXPANDED_BYTES: u64 = 1 << 30;
/// Office XML shrinks about twentyfold; a sheet of one repeated value, a few hundredfold.
const MAX_RATIO: u64 = 500;
/// Any file may expand this far, whatever its own size.
const FREE_BYTES: u64 = 32 << 20;

/// How much one file may expand to, shared by all that is inside it at any depth.
pub struct Budget {
    limit: u64,
    spent: Cell<u64>,
    members: Cell<usize>,
}

impl Budget {
    pub fn for_file_of(bytes: u64) -> Self {
        let limit = bytes.saturating_mul(MAX_RATIO).clamp(FREE_BYTES, MAX_EXPANDED_BYTES);
        Self { limit, spent: Cell::new(0), members: Cell::new(0) }
    }

    pub fn bytes_left(&self) -> u64 {
        self.limit.saturating_sub(self.spent.get())
    }

    pub fn count_member(&self) {
        self.members.set(self.members.get() + 1);
    }

    /// Counts bytes that were expanded, and fails once any limit is passed.
    pub fn spend(&self, bytes: u64) -> Result<(), String> {
        self.spent.set(self.spent.get() + bytes);
        if self.spent.get() > self.limit {
            return Err(format!(
                "it expands past the limit of {} MB for an archive of its size; unpack or split it, or save it as text or CSV",
                self.limit >> 20
            ));
        }
        if self.members.get() > MAX_MEMBERS {
            return Err(format!(
                "the archive holds more than the limit of {MAX_MEMBERS} files; unpack it"
            ));
        }
        Ok(())
    }
}
