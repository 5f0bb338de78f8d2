//! Rehashes a run's events and texts, and checks each quote and citation again.

use super::{Ledger, link};
use inquest_common::error::Result;
use inquest_core::arithmetic;
use inquest_core::record::{Action, Attempt, Claim, ClaimId, Event, SourceId, sha256};
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Debug, Default, serde::Serialize)]
pub struct Audit {
    pub run: String,
    pub events: usize,
    pub texts: usize,
    pub claims: usize,
    pub actions: usize,
    /// The hash of the last event.
    pub head: String,
    /// Each says where the fault is.
    pub faults: Vec<String>,
}

struct Auditor<'a> {
    ledger: &'a Ledger,
    audit: Audit,
    hashes: HashSet<String>,
    texts: HashSet<String>,
    sources: HashMap<SourceId, String>,
}

impl Ledger {
    /// With a seal, also checks that the event it names is in the chain.
    pub fn verify(&self, run: &str, seal: Option<&str>) -> Result<Audit> {
        let mut auditor = Auditor {
            ledger: self,
            audit: Audit { run: run.into(), ..Audit::default() },
            hashes: HashSet::new(),
            texts: HashSet::new(),
            sources: HashMap::new(),
        };
        if let Err(error) = auditor.walk(run) {
            let place = auditor.audit.events;
            auditor
                .audit
                .faults
                .push(format!("the file cannot be read past event e{place}: {error}"));
        }
        if let Some(seal) = seal.filter(|seal| !auditor.hashes.contains(&seal.to_lowercase())) {
            let fault = format!(
                "no event has the seal {seal}: the run was cut short or rewritten, or the seal is another run's"
            );
            auditor.audit.faults.push(fault);
        }
        Ok(auditor.audit)
    }
}

impl Auditor<'_> {
    fn walk(&mut self, run: &str) -> Result<()> {
        let ledger = self.ledger;
        // As bytes, so that a column changed to another type is a fault and not an error.
        let sql = "SELECT CAST(seq AS BLOB), CAST(at AS BLOB), CAST(kind AS BLOB), CAST(body AS BLOB), CAST(hash AS BLOB)
                   FROM events WHERE run = ?1 ORDER BY seq";
        let mut statement = ledger.db.prepare(sql).map_err(ledger.unreadable())?;
        let rows = statement.query_map([run], |row| {
            Ok([row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?])
        });
        let mut expected = 1_u64;
        for row in rows.map_err(ledger.unreadable())? {
            let columns: [Vec<u8>; 5] = row.map_err(ledger.unreadable())?;
            let [seq, _, kind, body, hash] =
                columns.each_ref().map(|bytes| String::from_utf8_lossy(bytes));
            let place = format!("event e{seq} ({kind})");
            let own = link(
                &self.audit.head,
                [run.as_bytes(), &columns[0], &columns[1], &columns[2], &columns[3]],
            );
            if seq != expected.to_string() {
                self.audit
                    .faults
                    .push(format!("event e{expected} is missing: the next is {place}"));
            } else if own != hash {
                self.audit.faults.push(format!("{place} does not match its hash"));
            }
            match Event::parse(&kind, &body) {
                Ok(event) => self.check(&event, &place)?,
                Err(error) => self.audit.faults.push(format!("{place} cannot be read: {error}")),
            }
            expected = seq.parse().unwrap_or(expected).saturating_add(1);
            self.audit.events += 1;
            self.audit.head = hash.to_string();
            self.hashes.insert(hash.into());
        }
        self.audit.texts = self.texts.len();
        Ok(())
    }

    fn check(&mut self, event: &Event, place: &str) -> Result<()> {
        let mut faults = Vec::new();
        for hash in event.texts().into_iter().filter(|hash| self.texts.insert(hash.to_string())) {
            match self.ledger.find_text(hash)? {
                None => faults.push(format!("text {hash}, named by {place}, is missing")),
                Some(text) if sha256(&text) != hash => {
                    faults.push(format!("text {hash}, named by {place}, does not match its hash"));
                }
                Some(_) => {}
            }
        }
        match event {
            Event::Source(source) => {
                self.sources.insert(source.id.clone(), source.text.clone());
            }
            Event::Claim(claim) => {
                self.audit.claims += 1;
                if !self.is_quote(claim)? {
                    faults.push(format!(
                        "{place}: claim {} is not a quote of source {}",
                        claim.id, claim.source
                    ));
                }
            }
            Event::Prose(prose) => {
                let cited = prose.sentences().flat_map(|it| &it.claims);
                faults.extend(self.unknown(cited.chain(&prose.set_apart), place));
            }
            Event::Answer(Attempt { best, closest, .. }) => {
                if best.as_ref().is_some_and(|it| it.claims.is_empty()) {
                    faults.push(format!("{place} cites no claim"));
                }
                let items = best.iter().flat_map(|it| &it.items).flat_map(|it| &it.claims);
                let cited = best.iter().flat_map(|it| &it.claims).chain(items).chain(closest);
                faults.extend(self.unknown(cited, place));
            }
            Event::Action(action) => {
                self.audit.actions += 1;
                faults.extend(self.action_fault(action)?.map(|fault| format!("{place} {fault}")));
            }
            Event::Report(report) if !self.hashes.contains(&report.seal) => {
                faults.push(format!("{place} has a seal that no earlier event has"));
            }
            _ => {}
        }
        self.audit.faults.append(&mut faults);
        Ok(())
    }

    /// A fault for each cited id that is no earlier claim of the run.
    fn unknown<'a>(&self, cited: impl Iterator<Item = &'a ClaimId>, place: &str) -> Vec<String> {
        let ids = BTreeSet::from_iter(cited.filter(|id| !(1..=self.audit.claims).contains(&id.0)));
        ids.into_iter().map(|id| format!("{place} cites {id}, which is no claim")).collect()
    }

    /// What it opened must be in a source, and a calculation must come out as it did.
    fn action_fault(&self, action: &Action) -> Result<Option<&'static str>> {
        let opened = action.opened.iter().map(|it| (&it.source, it.passage, None));
        let cites = action.calculation.iter().flat_map(|it| it.cites());
        let cited = cites.map(|it| (&it.reading.source, it.quote.span, it.quote.value.as_deref()));
        for (source, span, figure) in opened.chain(cited) {
            let text = self.sources.get(source).map(|it| self.ledger.find_text(it)).transpose()?;
            let text = text.flatten().unwrap_or_default();
            if span.of(&text).is_empty() || !span.of(&text).contains(figure.unwrap_or_default()) {
                return Ok(Some("names a passage or a figure that its source lacks"));
            }
        }
        let is_wrong = action.calculation.as_ref().is_some_and(|it| {
            let again = arithmetic::evaluate(&it.formula, &it.operands);
            !again.is_ok_and(|(value, _)| (value - it.result.value).abs() <= 1e-9 * value.abs())
        });
        Ok(is_wrong.then_some("has a result that its formula does not give"))
    }

    fn is_quote(&self, claim: &Claim) -> Result<bool> {
        if claim.quote.is_empty() || self.sources.get(&claim.source) != Some(&claim.text) {
            return Ok(false);
        }
        Ok(self
            .ledger
            .find_text(&claim.text)?
            .is_some_and(|text| claim.span.of(&text) == claim.quote))
    }
}
