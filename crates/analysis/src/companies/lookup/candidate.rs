//! A figure that may be the one wanted, and where it was read.

use super::calendar::Time;
use super::labels::TableLabels;
use super::prepared::Prepared;
use super::target::{Fit, Target, tidy};
use super::{Figure, Tier};
use inquest_document::structure::Table;
use inquest_document::{Document, Span};
use std::sync::Arc;

/// A document, and the company whose figures are read from it.
pub struct Source<'a> {
    pub index: usize,
    pub document: &'a Document,
    pub prepared: Arc<Prepared>,
    pub company: String,
}

/// Best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    TagInStatement,
    Tag,
    Statement,
    /// A user's table of companies.
    Records,
    /// Another table, where its totals or its headers show what it covers.
    Checked,
    Unchecked,
    Sentence,
}

#[derive(Debug, Clone)]
pub struct Candidate {
    pub figure: Figure,
    pub place: Place,
    pub fit: Fit,
    /// How far rounding may have moved it.
    pub slack: f64,
}

/// A number as it was read.
pub struct Reading {
    pub value: f64,
    pub unit: String,
    pub scale: f64,
    pub time: Time,
    pub quote: Span,
    pub cell: Span,
}

impl Source<'_> {
    pub fn sheets(&self) -> impl Iterator<Item = (&Table, &TableLabels)> {
        self.document.structure.tables.iter().zip(&self.prepared.sheets)
    }

    pub fn candidate(
        &self,
        target: &Target,
        label: &str,
        read: Reading,
        place: Place,
        fit: Fit,
    ) -> Candidate {
        let printed = read.cell.of(&self.document.text);
        let decimals = inquest_common::regex!(r"[0-9]\.([0-9]+)").captures(printed);
        let slack = read.scale / 10f64.powi(decimals.map_or(0, |it| it[1].len() as i32)) / 2.0;
        let figure = Figure {
            company: self.company.clone(),
            label: tidy(label),
            scope: None,
            basis: target.basis,
            // Rounded, since 4.1 times a billion is not quite 4,100,000,000. Adding 0 turns -0 to 0.
            value: (read.value * 1e6).round() / 1e6 + 0.0,
            unit: read.unit,
            scale: read.scale,
            bound: None,
            period: read.time.period,
            months: read.time.months,
            end: read.time.end,
            document: self.index,
            quote: read.quote,
            cell: read.cell,
            tier: match place {
                Place::TagInStatement | Place::Tag => Tier::Tag,
                Place::Sentence => Tier::Sentence,
                _ => Tier::Table,
            },
            restates: None,
            signals: Default::default(),
        };
        Candidate { figure, place, fit, slack }
    }
}

impl Candidate {
    pub fn of_scope(mut self, name: &str) -> Self {
        self.figure.scope = Some(tidy(name));
        self
    }

    /// How far it may be trusted beside others.
    pub fn worth(&self) -> f64 {
        let place = match self.place {
            Place::TagInStatement => 1.0,
            Place::Tag => 0.98,
            Place::Statement => 0.96,
            Place::Records => 0.94,
            Place::Checked => 0.88,
            Place::Unchecked => 0.8,
            Place::Sentence => 0.7,
        };
        place * self.fit.degree
    }

    /// Orders the better first.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        let rest = |it: &Self| (it.fit.rank, it.slack.to_bits(), it.figure.cell.start);
        other.worth().total_cmp(&self.worth()).then_with(|| rest(self).cmp(&rest(other)))
    }

    pub fn is_contemporary(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|it| (it.figure.period.when(), it.figure.months));
        a == b
    }

    /// Whether rounding explains any difference.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let (a, b) = (&self.figure, &other.figure);
        (a.unit == b.unit || a.unit.is_empty() || b.unit.is_empty())
            && (a.value - b.value).abs() <= self.slack.max(other.slack) * 1.001
    }
}

/// The best for each period.
pub fn best_of_each_period(all: &[Candidate]) -> Vec<&Candidate> {
    let mut sorted = Vec::from_iter(all);
    sorted.sort_by(|a, b| a.order(b));
    let mut best: Vec<&Candidate> = Vec::new();
    for candidate in sorted {
        if !best.iter().any(|it| it.is_contemporary(candidate)) {
            best.push(candidate);
        }
    }
    best
}
