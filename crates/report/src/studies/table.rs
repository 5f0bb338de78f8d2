//! The evidence table, and the line on what is not in it.

use super::wording::{design, excluded, result, share};
use crate::blocks::{Block, Line};
use crate::composer::Composer;
use crate::gist::clipped;
use crate::sources::marked_name;
use inquest_common::text::grouped;
use inquest_core::record::*;
use std::collections::BTreeMap;

const HEAD: [&str; 8] =
    ["Study", "Design", "N", "Compared", "Outcome", "Result", "Effect (95% CI)", "Weight"];
/// The columns that say what was found.
const FOUND: std::ops::Range<usize> = 4..7;
const EMPTY: &str = "–";
/// The quote has the whole of a longer name.
const NAME_CHARS: usize = 48;
/// Each would lengthen the list of sources, and `why` or the JSON names them all.
const CITED_A_REASON: usize = 3;

pub struct StudyRow<'a> {
    pub source: &'a SourceId,
    pub name: &'a str,
    pub design: String,
    pub participants: Option<u64>,
    pub effect: Option<&'a Effect>,
    pub claim: Option<ClaimId>,
    pub weight: Option<f64>,
}

impl<'a> From<&'a Study> for StudyRow<'a> {
    fn from(study: &'a Study) -> Self {
        Self {
            source: &study.source,
            name: &study.name,
            design: design(study.design.as_ref(), study.studies.as_ref()),
            participants: study.participants.as_ref().map(|it| it.value),
            effect: Some(&study.effect),
            claim: study.claims.first().copied(),
            weight: Some(study.weight),
        }
    }
}

impl<'a> From<&'a Surveyed> for StudyRow<'a> {
    fn from(paper: &'a Surveyed) -> Self {
        Self {
            source: &paper.source,
            name: &paper.name,
            design: design(paper.design.as_ref(), paper.studies.as_ref()),
            participants: paper.participants.as_ref().map(|it| it.value),
            effect: paper.effect.as_ref().map(|it| &it.value),
            claim: paper.effect.as_ref().and_then(|it| it.claim).or(Some(paper.finding)),
            weight: None,
        }
    }
}

impl StudyRow<'_> {
    /// In the order of `HEAD`.
    fn cells(&self) -> [String; HEAD.len()] {
        let of_effect = |text: fn(&Effect) -> String| self.effect.map(text).unwrap_or_default();
        [
            self.name.into(),
            self.design.clone(),
            self.participants.map(|it| grouped(it as usize)).unwrap_or_default(),
            of_effect(compared),
            of_effect(outcome),
            of_effect(|it| result(it).unwrap_or_default().into()),
            of_effect(Effect::figures),
            self.weight.map(share).unwrap_or_default(),
        ]
    }
}

pub fn compared(effect: &Effect) -> String {
    let [own, other] = [&effect.intervention, &effect.comparator].map(|it| clipped(it, NAME_CHARS));
    if other.is_empty() { own } else { format!("{own} against {other}").trim().into() }
}

pub fn outcome(effect: &Effect) -> String {
    let parts = [&effect.outcome, &effect.time].map(|it| clipped(it, NAME_CHARS));
    Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(", ")
}

impl<'a> Composer<'a> {
    /// A column that no study fills is left out. If some result could not be put into columns, one
    /// column has each result, as read or as quoted.
    pub(super) fn study_table(&mut self, studies: &[StudyRow]) {
        let texts = Vec::from_iter(studies.iter().map(StudyRow::cells));
        let is_filled = |&at: &usize| at == 0 || texts.iter().any(|row| !row[at].is_empty());
        let is_read = |it: &StudyRow| it.effect.and_then(result).is_some();
        let is_quoting = !studies.iter().all(is_read);
        let last = if is_quoting { FOUND.start } else { HEAD.len() };
        let columns = Vec::from_iter((0..last).filter(is_filled));
        let mut rows = Vec::new();
        for (study, texts) in studies.iter().zip(&texts) {
            let cell = |&at: &usize| match (at, texts[at].as_str()) {
                (0, name) => Line::new()
                    .text(marked_name(self.state, study.source, name))
                    .then(self.cites(study.claim.as_slice())),
                (_, "") => Line::new().text(EMPTY),
                (_, text) => Line::new().text(text),
            };
            let mut row = Vec::from_iter(columns.iter().map(cell));
            if is_quoting {
                row.push(match study.claim.and_then(|id| self.state.claim(id)) {
                    Some(claim) if !is_read(study) => self.quote(claim),
                    _ => Line::new().text(texts[FOUND].join(": ").trim_matches([':', ' '])),
                });
            }
            rows.push(row);
        }
        let head = columns.iter().map(|&at| HEAD[at]).chain(is_quoting.then_some("Main result"));
        self.blocks.push(Block::Table(head.map(String::from).collect(), rows));
    }

    /// `name` gives the name of a study that was counted.
    pub fn left_out(
        &mut self,
        left_out: &'a [LeftOut],
        name: impl Fn(&SourceId) -> Option<&'a str>,
    ) {
        let mut groups: BTreeMap<&Exclusion, Vec<&SourceId>> = BTreeMap::new();
        left_out.iter().for_each(|it| groups.entry(&it.reason).or_default().push(&it.source));
        let mut line = Line::new().strong("Not counted:");
        for (at, (&reason, sources)) in groups.iter().enumerate() {
            line =
                line.text(if at == 0 { " " } else { "; " }).text(excluded(reason, sources.len()));
            if let Exclusion::SecondReportOf(first) = reason {
                line = line.text(format!(" of {}", name(first).unwrap_or("another study")));
            }
            let is_of_note = matches!(reason, Exclusion::SecondReportOf(_) | Exclusion::Retracted);
            if is_of_note || left_out.len() <= CITED_A_REASON {
                for source in sources.iter().take(CITED_A_REASON) {
                    line = line.text(" ").with(self.cite(source));
                }
            }
        }
        if !groups.is_empty() {
            self.paragraph(line.text("."));
        }
    }
}
