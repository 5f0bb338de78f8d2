//! A survey: syntheses, trials, other studies, harms, disagreements and gaps.

use super::table::{StudyRow, compared, outcome};
use super::wording::design;
use crate::blocks::Line;
use crate::composer::Composer;
use inquest_common::text::{count, grouped};
use inquest_core::record::*;

const SECTIONS: [&str; 4] =
    ["Syntheses", "Trials", "Other studies", "Narrative reviews and opinion"];
const TRIALS: usize = 1;

fn section(paper: &Surveyed) -> usize {
    match paper.design.as_ref().map(|it| it.value) {
        Some(design) if design.is_synthesis() => 0,
        Some(Design::RandomisedTrial | Design::Experiment) => TRIALS,
        Some(Design::Opinion) => 3,
        _ => 2,
    }
}

impl<'a> Composer<'a> {
    /// What a survey rests on, in place of a confidence.
    pub fn survey_scope(&self, survey: &Survey) -> Line {
        let (shown, more) = (survey.papers.len(), survey.others.len());
        let (papers, read) = (count(shown + more, "paper"), count(self.state.read.len(), "source"));
        let strongest = match more {
            0 => String::new(),
            _ => format!(" The {shown} strongest are described."),
        };
        Line::new().strong(format!("A survey of {papers}")).text(format!(
            " on the topic, among the {read} read.{strongest} This is not a systematic review."
        ))
    }

    pub fn survey(&mut self, survey: &'a Survey) {
        for (at, title) in SECTIONS.into_iter().enumerate() {
            let mut papers = Vec::from_iter(survey.papers.iter().filter(|it| section(it) == at));
            // A lesser study whose finding is a harm or a gap stands under that heading.
            let is_later = |id| survey.harms.contains(&id) || survey.calls.contains(&id);
            papers.retain(|it| at <= TRIALS || !is_later(it.finding));
            if papers.is_empty() {
                continue;
            }
            self.heading(2, title);
            if at == TRIALS {
                self.study_table(&Vec::from_iter(papers.iter().map(|&it| StudyRow::from(it))));
            }
            let lines = papers.iter().filter_map(|it| self.finding(it, at != TRIALS)).collect();
            self.bullets(lines);
        }
        let harms = self.quotes_of(&survey.harms);
        self.titled("Harms", harms);
        let disagreements = survey.disagreements.iter();
        let disagreements = disagreements.filter_map(|it| self.disagreement(survey, it)).collect();
        self.titled("Disagreements", disagreements);
        let mut gaps = Vec::from_iter(survey.lacks.iter().map(|it| Line::new().text(it)));
        gaps.extend(self.quotes_of(&survey.calls));
        self.titled("Gaps", gaps);
        let name = |id: &SourceId| {
            survey.papers.iter().find(|it| it.source == *id).map(|it| it.name.as_str())
        };
        self.left_out(&survey.left_out, name);
    }

    /// The table alone, to stand beside a language model's text.
    pub fn survey_table(&mut self, survey: &'a Survey) {
        if !survey.papers.is_empty() {
            self.heading(2, "The studies");
            self.study_table(&Vec::from_iter(survey.papers.iter().map(StudyRow::from)));
        }
    }

    fn titled(&mut self, title: &str, lines: Vec<Line>) {
        if !lines.is_empty() {
            self.heading(2, title);
            self.bullets(lines);
        }
    }

    /// Those that stand above share a line.
    fn quotes_of(&mut self, ids: &[ClaimId]) -> Vec<Line> {
        let (above, new): (Vec<_>, Vec<_>) =
            self.claims(ids).into_iter().partition(|it| self.was_quoted(it));
        let mut lines = Vec::from_iter(new.into_iter().map(|claim| self.quote(claim)));
        if !above.is_empty() {
            let cites = self.cites(&Vec::from_iter(above.iter().map(|it| it.id)));
            lines.push(Line::new().text("Quoted above:").then(cites).text("."));
        }
        lines
    }

    /// A paper's conclusion and the result behind it, unless the table has quoted them.
    fn finding(&mut self, paper: &'a Surveyed, with_record: bool) -> Option<Line> {
        let size =
            paper.participants.as_ref().map(|it| format!("N = {}", grouped(it.value as usize)));
        let record =
            [design(paper.design.as_ref(), paper.studies.as_ref())].into_iter().chain(size);
        let record = Vec::from_iter(record.filter(|it| with_record && !it.is_empty())).join(", ");
        let record = if record.is_empty() { record } else { format!(" ({record})") };
        let mut line = Line::new();
        let result = paper.effect.as_ref().and_then(|it| it.claim);
        for claim in self.claims([paper.finding].iter().chain(&result)) {
            if !self.was_quoted(claim) {
                line = line.text(" ").then(self.quote(claim));
            }
        }
        (!line.is_empty())
            .then(|| Line::new().strong(&paper.name).text(format!("{record}:")).then(line))
    }

    fn disagreement(&mut self, survey: &'a Survey, pair: &[SourceId; 2]) -> Option<Line> {
        let side = |id: &SourceId| {
            let paper = survey.papers.iter().find(|it| it.source == *id)?;
            Some((&paper.name, paper.effect.as_ref()?))
        };
        let sides = [side(&pair[0])?, side(&pair[1])?];
        let first = &sides[0].1.value;
        let mut line = Line::new().strong(format!("{}; {}.", compared(first), outcome(first)));
        for (name, Cited { value, claim }) in sides {
            line = line.text(format!(" {name}")).then(self.cites(claim.as_slice()));
            line = line.text(format!(", {value}."));
        }
        Some(line)
    }
}
