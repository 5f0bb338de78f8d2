//! The subquestions that stay open, what each lacks, and the searches that were tried.

use super::blocks::Line;
use super::composer::Composer;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::{Branch, State};

enum Lack {
    Evidence,
    FreshEvidence,
    Sources { found: usize, needed: usize },
    Answer,
    OpposingSearch,
}

/// `None` unless the subquestion is a gap.
fn lack(state: &State, sub: &Subquestion, branch: &Branch) -> Option<Lack> {
    let needed = State::origins_needed(sub, &state.policy);
    let lack = match state.tally(state.fresh_claims(branch)).origins {
        0 if state.tally(state.claims_of(branch)).origins > 0 => Lack::FreshEvidence,
        0 => Lack::Evidence,
        _ if !state.is_answered(sub) => Lack::Answer,
        found if found < needed => Lack::Sources { found, needed },
        _ => Lack::OpposingSearch,
    };
    (state.standing(sub, &state.policy) == Standing::Gap).then_some(lack)
}

/// For a heading. "Gap" alone would puzzle a reader who sees evidence under it.
pub fn status(state: &State, sub: &Subquestion, branch: &Branch) -> String {
    match lack(state, sub, branch) {
        None | Some(Lack::Evidence) => name_of(state.standing(sub, &state.policy)),
        Some(Lack::FreshEvidence) => "gap: only stale sources".into(),
        Some(Lack::Sources { .. }) => "gap: too few sources".into(),
        Some(Lack::Answer) => "gap: no sure answer".into(),
        Some(Lack::OpposingSearch) => "gap: no opposing search yet".into(),
    }
}

pub fn has_sides(state: &State, sub: &Subquestion) -> bool {
    state
        .subquestions()
        .any(|(part, _)| part.part_of == Some(sub.id) && part.topic.role == Role::Side)
}

/// A paragraph for each subquestion that stays open.
pub fn lines(state: &State) -> Vec<Line> {
    let own = state.searched().filter(|(sub, _)| !has_sides(state, sub));
    own.filter_map(|(sub, branch)| gap(state, sub, branch)).collect()
}

impl Composer<'_> {
    pub fn gaps(&mut self) {
        let state = self.state;
        let lines = lines(state);
        if !lines.is_empty() {
            let is_halted = state.halt.is_some();
            self.heading(
                2,
                if is_halted { "Open gaps: the problem that remains" } else { "Open gaps" },
            );
            lines.into_iter().for_each(|line| self.paragraph(line));
        }
    }
}

fn gap(state: &State, sub: &Subquestion, branch: &Branch) -> Option<Line> {
    let lack = lack(state, sub, branch)?;
    let mut tried: Vec<&str> = Vec::new();
    for search in state.searches_of(branch).filter(|search| search.succeeded()) {
        tried.extend(Some(search.query.proposal.label()).filter(|text| !tried.contains(text)));
    }
    let line = Line::new().strong(&sub.topic.text).text(" ");
    if tried.is_empty() {
        return Some(line.text("No search for this was completed."));
    }
    let (before, after) = match lack {
        Lack::Evidence => (
            "These searches found no direct evidence: ".into(),
            ". That does not show that none exists.",
        ),
        Lack::FreshEvidence => ("Its only evidence is stale. Tried: ".into(), "."),
        Lack::Sources { found, needed } => {
            let found = count(found, "independent source");
            (format!("Found in {found}, where the policy asks for {needed}. Tried: "), ".")
        }
        Lack::Answer => ("It has quotes, but no answer that is sure enough. Tried: ".into(), "."),
        Lack::OpposingSearch => {
            ("It has evidence, but no search for opposing evidence has run. Tried: ".into(), ".")
        }
    };
    let line = line.text(before).codes(tried).text(after);
    // "Where do studies disagree?" finds those that say so, and compares none.
    Some(match sub.topic.cues.first() {
        Some(cue) => line.text(format!(" Only findings with a word such as “{cue}” count here.")),
        None => line,
    })
}
