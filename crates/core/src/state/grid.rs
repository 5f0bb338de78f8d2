//! A grid's subquestions, as rows and cells.

use super::{Phase, State};
use crate::record::*;
use std::collections::HashMap;

pub struct GridRow<'a> {
    pub name: &'a str,
    pub source: Option<&'a SourceId>,
    /// One for each column.
    pub cells: Vec<&'a Subquestion>,
}

#[derive(Clone, Copy)]
pub enum CellOutcome<'a> {
    Answered(&'a Answer),
    /// With what the sources lack, if that is known.
    NotFound(Option<&'a str>),
    NotSearched,
}

impl State {
    pub fn grid(&self) -> Option<&GridRequest> {
        self.start.inputs.grid.as_ref()
    }

    pub(super) fn extend_grid(&mut self, extension: &GridExtension) {
        let Some(grid) = &mut self.start.inputs.grid else { return };
        grid.clone_from(&extension.grid);
        self.start.question.clone_from(&extension.question);
        let budget = &mut self.policy.budget;
        (budget.rounds, budget.queries) = (extension.rounds, extension.queries);
        (budget.sources, budget.seconds) = (extension.sources, extension.seconds);
        // A new round follows at once. Deciding again would read the old empty cells again.
        let is_decided = self.decisions.last().is_some_and(|it| it.round == self.round);
        let is_resumed = self.phase == Phase::Decide && is_decided && self.halt.is_none();
        if is_resumed || matches!(self.phase, Phase::Assemble | Phase::Done) {
            self.go_on(Phase::Command);
        }
    }

    /// In planned order, without the sources that a person has ruled out.
    pub fn grid_rows(&self) -> Vec<GridRow<'_>> {
        let Some(grid) = self.grid() else { return Vec::new() };
        let mut rows: Vec<GridRow> = Vec::new();
        let mut places = HashMap::new();
        for sub in self.graph.parts(SubId::ROOT) {
            let Some(cell) = &sub.topic.cell else { continue };
            let (name, source) = (cell.row.as_str(), cell.source.as_ref());
            // An added column's cells come after all the earlier ones.
            let key = source.map_or(name, |it| it.0.as_str());
            if cell.column == 0 {
                places.insert(key, rows.len());
                rows.push(GridRow { name, source, cells: Vec::new() });
            }
            places.get(key).into_iter().for_each(|&at| rows[at].cells.push(sub));
        }
        let root = self.branches.get(&SubId::ROOT);
        let belongs = |source| root.is_some_and(|root| self.accepts(root, source));
        rows.retain(|row| row.cells.len() == grid.columns.len() && row.source.is_none_or(belongs));
        rows
    }

    /// Every cell, row by row.
    pub fn grid_cells(&self) -> Vec<&Subquestion> {
        self.grid_rows().into_iter().flat_map(|row| row.cells).collect()
    }

    pub fn cell_outcome(&self, cell: &Subquestion) -> CellOutcome<'_> {
        match (self.answer(cell.id), self.attempt(cell.id)) {
            (Some(answer), _) => CellOutcome::Answered(answer),
            (None, Some(attempt)) if !self.is_dropped(cell) => {
                CellOutcome::NotFound(attempt.missing.as_deref())
            }
            _ => CellOutcome::NotSearched,
        }
    }

    /// Whether a cell has been searched for, and not yet read for its answer.
    pub fn awaits_answer(&self, cell: &Subquestion) -> bool {
        self.attempt(cell.id).is_none() && !self.is_dropped(cell) && !self.is_unsearched(cell)
    }

    pub fn is_dropped(&self, sub: &Subquestion) -> bool {
        self.branches.get(&sub.id).is_none_or(|branch| branch.dropped)
    }
}
