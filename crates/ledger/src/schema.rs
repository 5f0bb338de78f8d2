//! Creates the schema, and brings an older ledger's up to date.

use super::Ledger;
use inquest_common::error::{Error, Result};
use rusqlite::{Connection, TransactionBehavior};

pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"INQT");
pub const FORMAT: i32 = 2;
const SCHEMA: &str = include_str!("../schema.sql");
/// Where the part of the schema begins that format 1 lacks.
const SINCE_FORMAT_1: &str = "-- Added in format 2.";

pub fn mark(db: &Connection, name: &str) -> rusqlite::Result<i32> {
    db.pragma_query_value(None, name, |row| row.get(0))
}

/// Before WAL is switched on, so that the marks are in the main file from the start.
pub fn create(db: &mut Connection) -> rusqlite::Result<()> {
    let tx = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if mark(&tx, "application_id")? == 0 {
        tx.execute_batch(SCHEMA)?;
        tx.pragma_update(None, "application_id", APPLICATION_ID)?;
        tx.pragma_update(None, "user_version", FORMAT)?;
    }
    tx.commit()
}

impl Ledger {
    /// One transaction, which changes no row.
    pub(super) fn migrate(&mut self) -> Result<()> {
        match migrate(&mut self.db) {
            // People add views of their own.
            Err(rusqlite::Error::SqlInputError { msg: taken, .. })
                if taken.ends_with("already exists") =>
            {
                let path = self.path.display();
                Err(Error::new(
                    format!("cannot bring the ledger {path} up to format {FORMAT}: {taken}"),
                    "Inquest now needs that name. Give your own table or view another, or name \
                     another ledger with --ledger.",
                ))
            }
            done => done.map_err(self.unwritable()),
        }
    }
}

fn migrate(db: &mut Connection) -> rusqlite::Result<()> {
    if mark(db, "user_version")? >= FORMAT {
        return Ok(());
    }
    let tx = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have done it while this one waited.
    if mark(&tx, "user_version")? < FORMAT {
        let added = SCHEMA.find(SINCE_FORMAT_1).expect("the schema marks what format 2 added");
        tx.execute_batch(&SCHEMA[added..])?;
        tx.pragma_update(None, "user_version", FORMAT)?;
    }
    tx.commit()
}
