//! Writes the report, once every branch has reported.

use super::Run;
use inquest_common::error::Result;
use inquest_core::record::*;

impl Run {
    pub(super) async fn assemble(&mut self) -> Result<()> {
        if !self.state().assembling {
            self.collect_reports(|_, _, _| true, "the run has stopped")?;
            let command = Command {
                dependencies: self.state().searched().map(|(sub, _)| sub.id).collect(),
                ..Command::new("Assemble the report from the delegates' claims.", "the report")
            };
            self.send(Party::Coordinator, Party::Synthesizer, Body::Command(command))?;
        }
        let tables = inquest_analysis::companies::market::tables(self.state());
        if tables != self.state().tables {
            self.journal.record(Event::Tables(Tables { tables }))?;
        }
        self.write().await?;
        self.record_changes()?;
        // The seal is the hash of a committed event.
        self.journal.commit()?;
        let seal = self.journal.head.clone();
        let text = self.journal.store(inquest_report::markdown(self.state(), &seal));
        self.journal.record(Event::Report(StoredReport { text, seal }))
    }
}
