//! A heading of the outline, and its rank.

use crate::structure::SectionRole;

/// A path repeats its headings for every section under them, so it is bounded.
const MAX_HEADING_BYTES: usize = 200;

/// A level, and a depth within it. The lower is the outer.
pub type Rank = (u8, u8);

/// A heading of the outline.
pub struct Node {
    /// The index of its line.
    pub at: usize,
    pub heading: String,
    pub rank: Rank,
    pub role: Option<SectionRole>,
    /// It stands under nothing, whatever its rank.
    pub is_root: bool,
    /// Nothing stands under it.
    pub is_leaf: bool,
}

impl Node {
    pub fn new(at: usize, heading: &str, rank: Rank, role: Option<SectionRole>) -> Self {
        let heading = heading[..heading.floor_char_boundary(MAX_HEADING_BYTES)].into();
        Self { at, heading, rank, role, is_root: false, is_leaf: false }
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.rank < other.rank && !self.is_leaf && !other.is_root
    }
}
