//! Reads events, texts and runs. Whatever is handed out has matched its hash.

use super::{Ledger, link, open};
use inquest_common::error::{Error, Result};
use inquest_core::record::{Entry, Event, EventId, sha256};
use rusqlite::{OptionalExtension, Row};

/// Events are fetched this many at a time, so that a slow visitor, such as a pager, holds no
/// snapshot. One would keep the write-ahead log from being moved into the file.
const BATCH: usize = 256;
const VERIFY: &str = "`inquest verify` shows all that is damaged. Restore the ledger from a copy.";

impl Ledger {
    /// Hands each event after `after` to `visit`, in order.
    pub fn scan(
        &self,
        run: &str,
        mut after: usize,
        mut visit: impl FnMut(Entry) -> Result<()>,
    ) -> Result<()> {
        loop {
            let mut batch = Vec::new();
            let fetched = self.fetch(run, after, BATCH, &mut batch);
            let count = batch.len();
            // Events before a corrupted one are still returned.
            batch.into_iter().try_for_each(&mut visit).and(fetched)?;
            if count < BATCH {
                return Ok(());
            }
            after += count;
        }
    }

    fn fetch(&self, run: &str, after: usize, most: usize, into: &mut Vec<Entry>) -> Result<()> {
        // From the event before, whose hash the chain goes on from.
        let sql = "SELECT at, kind, body, hash FROM events
                   WHERE run = ?1 AND seq >= ?2 ORDER BY seq";
        let mut statement = self.db.prepare_cached(sql).map_err(self.unreadable())?;
        let mut rows = statement.query((run, after as i64)).map_err(self.unreadable())?;
        let mut previous = String::new();
        for seq in after.max(1)..=after + most {
            let Some(row) = rows.next().map_err(self.unreadable())? else { break };
            let [at, kind, body, hash] = columns(row).map_err(self.unreadable())?;
            if seq > after {
                let id = EventId(seq);
                if link(&previous, [run, &seq.to_string(), at, kind, body].map(str::as_bytes))
                    != hash
                {
                    let cause = format!("run {run} is damaged: event {id} is altered or missing");
                    return Err(Error::new(cause, VERIFY));
                }
                let event = Event::parse(kind, body).map_err(|error| {
                    let cause = format!("event {id} of run {run} cannot be read: {error}");
                    Error::new(cause, "A newer Inquest may have written this run. Upgrade.")
                })?;
                into.push(Entry { id, at: at.into(), hash: hash.into(), event });
            }
            hash.clone_into(&mut previous);
        }
        Ok(())
    }

    /// `kind` is `run`, `decision` or `report`, which have an index.
    pub fn last_of_kind(&self, run: &str, kind: &str) -> Result<Option<Entry>> {
        let sql = "SELECT max(seq) FROM events INDEXED BY milestones WHERE run = ?1 AND kind = ?2
                   AND (kind = 'run' OR kind = 'decision' OR kind = 'report')";
        let seq = self.db.query_row(sql, [run, kind], |row| row.get::<_, Option<u32>>(0));
        let mut found = Vec::new();
        if let Some(seq) = seq.map_err(self.unreadable())? {
            self.fetch(run, seq.saturating_sub(1) as usize, 1, &mut found)?;
        }
        Ok(found.pop())
    }

    pub fn text(&self, hash: &str) -> Result<String> {
        self.find_text(hash)?.filter(|text| sha256(text) == hash).ok_or_else(|| {
            Error::new(format!("the ledger is damaged: text {hash} is altered or missing"), VERIFY)
        })
    }

    /// As it is stored, unchecked.
    pub(super) fn find_text(&self, hash: &str) -> Result<Option<String>> {
        let sql = "SELECT CAST(text AS BLOB) FROM texts WHERE sha256 = ?1";
        let found = self.db.prepare_cached(sql).and_then(|mut statement| {
            statement.query_row([hash], |row| {
                Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes()?).into())
            })
        });
        found.optional().map_err(self.unreadable())
    }

    /// The ids of all runs, oldest first.
    pub fn runs(&self) -> Result<Vec<String>> {
        // Hops from run to run in the index, so the cost does not grow with their events.
        // UNION ends the hops even where a damaged index leads in a circle.
        let sql = "WITH RECURSIVE ids(run) AS (
                     SELECT min(run) FROM events
                     UNION
                     SELECT (SELECT min(run) FROM events WHERE run > ids.run) FROM ids WHERE run IS NOT NULL)
                   SELECT run FROM ids WHERE run IS NOT NULL
                   ORDER BY (SELECT rowid FROM events WHERE run = ids.run ORDER BY seq LIMIT 1)";
        let ids =
            self.db.prepare(sql).and_then(|mut all| all.query_map([], |row| row.get(0))?.collect());
        ids.map_err(self.unreadable())
    }

    /// The run whose id starts with `prefix`, or the latest.
    pub fn find_run(&self, prefix: Option<&str>) -> Result<String> {
        let mut runs = self.runs()?;
        let ledger = self.path.display();
        let Some(prefix) = prefix else {
            return runs
                .pop()
                .ok_or_else(|| Error::new(format!("{ledger} holds no runs"), open::START_ONE));
        };
        runs.retain(|run| run.starts_with(prefix));
        match runs.as_slice() {
            [run] => Ok(run.clone()),
            [] => Err(Error::new(
                format!("{ledger} has no run `{prefix}`"),
                "`inquest runs` lists them. If it is in another ledger, name that with --ledger.",
            )),
            _ => Err(Error::new(
                format!("`{prefix}` fits several runs: {}", runs.join(", ")),
                "Give more of the id.",
            )),
        }
    }
}

fn columns<'a>(row: &'a Row) -> rusqlite::Result<[&'a str; 4]> {
    let text = |at: usize| Ok::<_, rusqlite::Error>(row.get_ref(at)?.as_str()?);
    Ok([text(0)?, text(1)?, text(2)?, text(3)?])
}
