//! The figures of a report: the key ones, the verification table, and the arithmetic.

use super::compose::Composer;
use crate::record::*;

impl<'a> Composer<'a> {
    pub fn key_figures(&mut self, _subquestions: &[SubId], _most: usize) {}
    pub fn series(&mut self, _sub: SubId) -> bool {
        false
    }
    pub fn verification(&mut self) {}
    pub fn arithmetic(&mut self) {}
}
