//! Carries people's checks of cells from another copy's study tables to this copy's. Two cells
//! are the same if they have one heading and are read from one text.

use crate::frontend::history::latest;
use crate::setup::extraction::extractions;
use crate::setup::stored::append_verified;
use inquest_common::error::Result;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_ledger::Ledger;
use std::collections::{BTreeMap, BTreeSet};

type Place = (Option<SourceId>, String);

pub struct Carried {
    pub cells: usize,
    pub notes: Vec<String>,
}

fn place(table: &State, cell: &GridCell) -> Place {
    (cell.source.clone(), table.column_of(cell).trim_end_matches('?').to_lowercase())
}

pub fn carry(ledger: &mut Ledger, from: &Ledger, review: &str) -> Result<Carried> {
    let mut notes = BTreeSet::new();
    let theirs = checks_in(from, review, &mut notes)?;
    let (mut placed, mut carried) = (BTreeSet::new(), BTreeSet::new());
    let tables = if theirs.is_empty() { Vec::new() } else { extractions(ledger, review)? };
    for (run, _) in tables {
        let (table, mut events) = (latest(ledger, &run)?, Vec::new());
        for cell in table.grid_cells().into_iter().filter_map(|it| it.topic.cell.as_ref()) {
            let Some((place, all)) = theirs.get_key_value(&place(&table, cell)) else { continue };
            let Some(other) = all.last() else { continue };
            placed.insert(place);
            let ours = table.cell_checks.get(cell).map_or(&[][..], Vec::as_slice);
            if let Some(own) = ours.last().filter(|own| is_disputed(own, ours, other, all)) {
                let later = if own.at > other.at { own } else { other };
                notes.insert(format!(
                    "Both copies checked “{}, {}”, and differ. The later check, by {}, counts.",
                    cell.row,
                    table.column_of(cell),
                    later.by
                ));
            }
            if ours.last().map_or(stands(other), |own| own.at < other.at) {
                events.push(Event::CellCheck(CellCheck { cell: cell.clone(), ..other.clone() }));
                carried.insert(place);
            }
        }
        if !events.is_empty() {
            append_verified(ledger, &run, &events)?;
            ledger.checkpoint()?;
        }
    }
    let left = theirs.iter().filter(|it| !placed.contains(it.0) && it.1.last().is_some_and(stands));
    notes.extend(left_behind(&Vec::from_iter(left.map(|(place, _)| place.1.as_str()))));
    Ok(Carried { cells: carried.len(), notes: Vec::from_iter(notes) })
}

/// Each cell's checks in all of a review's tables, oldest first.
fn checks_in(
    ledger: &Ledger,
    review: &str,
    notes: &mut BTreeSet<String>,
) -> Result<BTreeMap<Place, Vec<CellCheck>>> {
    let mut all = BTreeMap::<_, Vec<CellCheck>>::new();
    for (run, _) in extractions(ledger, review)? {
        if let Some(fault) = ledger.verify(&run, None)?.faults.first() {
            notes.insert(format!(
                "Table {run:.8} is damaged in the other copy, so its checks were not merged: {fault}"
            ));
            continue;
        }
        let table = latest(ledger, &run)?;
        for (cell, checks) in &table.cell_checks {
            all.entry(place(&table, cell)).or_default().extend(checks.iter().cloned());
        }
    }
    all.values_mut().for_each(|checks| checks.sort_by(|a, b| a.at.cmp(&b.at)));
    Ok(all)
}

fn stands(check: &CellCheck) -> bool {
    check.verdict != CellVerdict::TakenBack
}

/// Whether two checks differ, and each was made without sight of the other.
fn is_disputed(own: &CellCheck, ours: &[CellCheck], other: &CellCheck, all: &[CellCheck]) -> bool {
    let lacks = |checks: &[CellCheck], check: &CellCheck| checks.iter().all(|it| it.at != check.at);
    let differs = (stands(own), &own.value) != (stands(other), &other.value);
    differs && lacks(all, own) && lacks(ours, other)
}

/// `headings` has one entry for each checked cell that no table here has.
fn left_behind(headings: &[&str]) -> Option<String> {
    let columns = Vec::from_iter(BTreeSet::from_iter(headings.iter().copied())).join(", ");
    (!headings.is_empty()).then(|| {
        format!(
            "Not merged: {} of the other copy, as no study table here has the same column read from the same text. Keep that copy, extract the table here with those columns ({columns}), and merge again.",
            count(headings.len(), "checked cell")
        )
    })
}
