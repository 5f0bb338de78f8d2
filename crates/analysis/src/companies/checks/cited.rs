//! A figure with the claim that it stands in.

use inquest_core::record::{Claim, Quantity};

#[derive(Clone, Copy)]
pub struct Cited<'a> {
    pub claim: &'a Claim,
    pub figure: &'a Quantity,
    pub is_material: bool,
}
