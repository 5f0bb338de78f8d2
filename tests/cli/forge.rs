//! Alters ledgers as someone with a SQLite shell could.

use crate::common::{Scratch, chained};
use rusqlite::Connection;

/// The copy that `forge` makes.
pub const COPY: &str = "copy.db";

/// Copies the ledger and runs `sql` on the copy with its triggers lifted.
pub fn forge(scratch: &Scratch, sql: &str) -> Connection {
    std::fs::copy(scratch.path("inquest.db"), scratch.path(COPY)).unwrap();
    let db = Connection::open(scratch.path(COPY)).unwrap();
    db.pragma_update(None, "synchronous", "OFF").unwrap();
    let triggers = |column: &str| -> String {
        let sql =
            format!("SELECT group_concat({column}, ';') FROM sqlite_schema WHERE type = 'trigger'");
        db.query_row(&sql, [], |row| row.get(0)).unwrap()
    };
    let (lift, restore) = (triggers("'DROP TRIGGER ' || name"), triggers("sql"));
    db.execute_batch(&format!("BEGIN; {lift}; {sql}; {restore}; COMMIT")).unwrap();
    db
}

/// Like `forge`, and then makes the chain whole again.
pub fn forge_and_rehash(scratch: &Scratch, sql: &str) {
    let db = forge(scratch, sql);
    let select = "SELECT run, CAST(seq AS TEXT), at, kind, body FROM events ORDER BY seq";
    let mut statement = db.prepare(select).unwrap();
    let rows = statement.query_map([], |row| (0..5).map(|at| row.get(at)).collect()).unwrap();
    let rows: Vec<Vec<String>> = rows.map(Result::unwrap).collect();
    db.execute_batch("DROP TRIGGER events_no_update").unwrap();
    let mut hash = String::new();
    for columns in rows {
        hash = chained(&hash, &columns);
        db.execute("UPDATE events SET hash = ?1 WHERE seq = ?2", [&hash, &columns[1]]).unwrap();
    }
}
