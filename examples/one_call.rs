//! One call from a question to a report: `cargo run --release --example one_call`.
//!
//! It searches an invented collection, and records the run in `./inquest.db`, or where
//! `INQUEST_LEDGER` says. The first time, it downloads small models.

const HARBOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/harbour");

pub fn main() -> Result<(), inquest::Error> {
    let report = inquest::investigate("Does shore power reduce air pollution?", HARBOUR)?;
    println!("{}", report.markdown());
    Ok(())
}
