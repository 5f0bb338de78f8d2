//! Companies and markets: reading figures, checking them, and the tables of a brief.

pub mod checks;
pub mod figures;
pub mod formula;
pub mod lookup;
pub mod market;
pub mod names;

pub use inquest_core::measures;
