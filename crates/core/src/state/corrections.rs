//! What an overruling or an exclusion does to the parts of a report that were already written.

use super::State;
use crate::record::*;

/// Those parts before any correction, so that taking one back restores them.
pub(super) struct Written {
    prose: Option<Prose>,
    tables: Vec<Table>,
    digest: Digest,
    changes: Option<Changes>,
    standing_claims: usize,
}

impl Event {
    /// Whether it may withdraw claims or restore them.
    pub fn is_correction(&self) -> bool {
        match self {
            Self::Applied(it) => it.request.is_correction(),
            event => matches!(event, Self::Overruling(_)),
        }
    }
}

impl Request {
    pub fn is_correction(&self) -> bool {
        matches!(self, Self::Exclude { .. } | Self::Drop { .. } | Self::Overrule(_))
    }
}

impl State {
    /// Whether an answer, a text or a table is left out because of a correction since the last
    /// decision.
    pub fn has_withdrawals(&self) -> bool {
        let Some(written) = &self.uncorrected else { return false };
        let bests = self.subquestions().filter_map(|(sub, _)| self.attempt(sub.id)?.best.as_ref());
        let mut given = bests.filter(|it| it.confidence >= self.policy.answer.confidence);
        given.any(|it| !self.upholds(it))
            || written.prose.is_some() != self.prose.is_some()
            || written.tables.len() != self.tables.len()
    }

    pub(super) fn before_correction(&mut self) {
        if self.uncorrected.is_none() {
            self.uncorrected = Some(Written {
                prose: self.prose.clone(),
                tables: self.tables.clone(),
                digest: self.digest.clone(),
                changes: self.changes.clone(),
                standing_claims: self.changes.as_ref().map_or(0, |_| self.standing_claims().len()),
            });
        }
    }

    /// A text or a table goes whole, since the rest of it may be worked out from what has gone.
    pub(super) fn after_correction(&mut self) {
        let Some(written) = &self.uncorrected else { return };
        let stands = |id: &ClaimId| self.claim(*id).is_some_and(|claim| self.stands(claim));
        let is_sound = |table: &&Table| {
            table.rows.iter().flat_map(|row| &row.cells).flatten().all(|it| stands(&it.claim))
        };
        let prose = written.prose.as_ref();
        let prose = prose.filter(|it| it.sentences().flat_map(|it| &it.claims).all(stands));
        let tables = Vec::from_iter(written.tables.iter().filter(is_sound).cloned());
        let mut digest = written.digest.clone();
        digest.findings.retain(|it| it.claims.iter().all(stands));
        let changes = written.changes.as_ref();
        let changes = changes.filter(|_| self.standing_claims().len() == written.standing_claims);
        (self.prose, self.tables, self.digest, self.changes) =
            (prose.cloned(), tables, digest, changes.cloned());
    }
}
