//! A question with no answer: what is missing, and the closest quotes.

use super::blocks::Line;
use super::composer::Composer;
use super::phrases::sentence;
use super::quotes::Highlight;
use inquest_common::text::count;
use inquest_core::record::*;

impl<'a> Composer<'a> {
    /// An unsure guess is never named: a reader would remember it as the answer.
    pub fn missing(&self, sub: &Subquestion) -> Line {
        let state = self.state;
        let missing = |id| state.attempt(id)?.missing.as_deref();
        let recorded = missing(sub.id);
        if recorded.is_some()
            && recorded == sub.part_of.and_then(missing)
            && sub.topic.role == Role::Side
        {
            return Line::new();
        }
        let line = Line::new().text(match (recorded, state.best_guess(sub.id)) {
            (Some(missing), _) => sentence(missing),
            (None, Some(_)) => "No answer in the sources was sure enough to give.".into(),
            (None, None) if sub.id != SubId::ROOT => String::new(),
            (None, None) => match state.read.len() {
                0 => "No search returned anything to read.".into(),
                read => format!("No answer was found in the {} read.", count(read, "source")),
            },
        });
        let unread = state.setup.providers.iter().any(|it| !it.unread.is_empty())
            || state.fetches.values().any(|it| it.miss.is_some());
        let is_unsent = state.held_back().chain(state.deferred()).next().is_some();
        let is_partial = state.usage.failed > 0 || unread || is_unsent;
        match is_partial && sub.id == SubId::ROOT {
            true => line.text(" ").strong("Not everything could be searched or read: see below."),
            false => line,
        }
    }

    pub fn closest(&mut self, sub: &'a Subquestion) {
        let state = self.state;
        let mut claims = self.claims(state.attempt(sub.id).iter().flat_map(|it| &it.closest));
        claims.retain(|claim| state.stands(claim));
        let mut findings = state.findings(sub);
        state.closest_first(sub, &mut findings);
        // Neither side of a dispute is left out.
        for side in [Stance::Support, Stance::Contradiction] {
            if !claims.iter().any(|it| it.stance == side) {
                claims.extend(findings.iter().find(|it| it.stance == side));
            }
        }
        let mut most = state.policy.report.nearby.max(claims.len().min(2));
        if !state.seeks_answers() {
            most = claims.len();
        } else if self.is_short
            && !sub.topic.is_calculated()
            && state.headline_parts(sub).is_empty()
        {
            // A longer report has these in its sections.
            let family = state.graph.family(sub.id);
            let branches = family.iter().filter_map(|it| state.branches.get(&it.id));
            claims.extend(branches.flat_map(|branch| state.claims_of(branch)));
        }
        let mut seen = std::collections::HashSet::new();
        claims.retain(|it| !self.was_quoted(it) && seen.insert((&it.source, it.span)));
        claims.truncate(most);
        if state.seeks_answers() && !claims.is_empty() {
            self.paragraph(Line::new().text("The closest quotes, which do not settle it:"));
        }
        let has_sides = !state.seeks_answers() && sub.topic.form == Form::Statement;
        for claim in claims {
            self.with_steps(claim, has_sides, &Highlight::default());
        }
        if let Some(attempt) = state.attempt(sub.id) {
            self.left_out(&attempt.left_out, |_| None);
        }
    }
}
