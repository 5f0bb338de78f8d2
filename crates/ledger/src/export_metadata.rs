//! Gathers what a run's exports need and its state does not keep.

use super::Ledger;
use inquest_common::error::Result;
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::record::{Event, Setup};

/// A longer text is a document, and no abstract.
const MAX_ABSTRACT_BYTES: i64 = 8 << 10;

impl Ledger {
    pub fn export_metadata(&self, run: &str) -> Result<ExportMetadata> {
        let mut all = ExportMetadata::default();
        let mut setups: Vec<Setup> = Vec::new();
        self.scan(run, 0, |entry| {
            all.head = entry.hash;
            match entry.event {
                Event::Start(start) => setups.push(start.setup),
                Event::Resume(resumption) => {
                    setups.push(resumption.setup);
                    all.resumptions.push((entry.at, resumption.changes));
                }
                Event::Outcome(outcome) => all.searched.extend([(outcome.query, entry.at)]),
                Event::Source(source) => {
                    let text = self.short_text(&source.text)?;
                    all.short_texts.extend(text.map(|text| (source.id.clone(), text)));
                    all.retrieved.entry(source.id).or_insert(entry.at);
                }
                _ => {}
            }
            Ok(())
        })?;
        for provider in setups.into_iter().flat_map(|setup| setup.providers) {
            all.providers.retain(|it| it.name != provider.name);
            all.providers.push(provider);
        }
        Ok(all)
    }

    fn short_text(&self, hash: &str) -> Result<Option<String>> {
        let sql = "SELECT 1 FROM texts WHERE sha256 = ?1 AND octet_length(text) > ?2";
        let mut statement = self.db.prepare_cached(sql).map_err(self.unreadable())?;
        let is_long = statement.exists((hash, MAX_ABSTRACT_BYTES)).map_err(self.unreadable())?;
        (!is_long).then(|| self.text(hash)).transpose()
    }
}
