//! What has changed since the run that this one updates.

use super::compose::Composer;

impl Composer<'_> {
    pub fn changes(&mut self) {}
}
