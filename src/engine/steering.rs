//! Applies what people have asked of a run.

use super::Run;
use crate::error::Result;
use crate::record::*;
use crate::state::Phase;

impl Run {
    pub(super) fn apply_requests(&mut self) -> Result<()> {
        // A request may name subquestions, so the plan comes first.
        if self.state().phase == Phase::Plan && !self.state().requests.is_empty() {
            self.plan()?;
        }
        while let Some(request) = self.state().requests.front().cloned() {
            self.journal.record(Event::Applied(Applied { request: request.clone() }))?;
            match request {
                Request::Add { text } => {
                    let drafts = self.outfit.mind.planner.plan(&text, &self.state().policy);
                    self.add_drafts(drafts, Some(SubId::ROOT))?;
                }
                Request::Query { text, subquestion } => {
                    let limit = self.state().policy.search.results;
                    self.propose(
                        subquestion,
                        &Proposal::new(Purpose::Person, text, "a person asked for it", limit),
                    )?;
                }
                Request::Overrule(overruling) => {
                    self.journal.record(Event::Overruling(overruling))?
                }
                Request::Stop { .. } | Request::Drop { .. } | Request::Exclude { .. } => {}
            }
        }
        Ok(())
    }
}
