//! The fact check that closes each round.

use super::Run;
use crate::error::Result;
use crate::evidence::figures;
use crate::record::*;

impl Run {
    pub(super) fn check_facts(&mut self) -> Result<()> {
        let mut found = Vec::new();
        for claim in Vec::from_iter(self.state().standing_claims().into_iter().cloned()) {
            let read = figures::read(&*self.journal.document(&claim.source)?, claim.span);
            found.extend(read.into_iter().map(|quantity| Figure { claim: claim.id, quantity }));
        }
        let check = FactCheck { figures: found, ..FactCheck::default() };
        if check != self.state().fact_check {
            self.journal.record(Event::FactCheck(check))?;
        }
        Ok(())
    }
}
