//! Applies what people have asked of a run.

use super::{Clock, Run};
use inquest_common::error::Result;
use inquest_core::record::*;
use inquest_core::state::Phase;

impl Run {
    /// Plans, if that is still to do, and searches nothing. Time spent waiting for a person
    /// before this call is not counted as active.
    pub async fn make_plan(&mut self) -> Result<()> {
        self.clock = Clock::at(self.state().seconds);
        if self.state().phase == Phase::Plan {
            self.prepare().await;
            self.plan().await?;
        }
        self.journal.commit()
    }

    /// Records and applies a request from the person who is driving the run.
    pub fn request(&mut self, request: Request) -> Result<()> {
        self.journal.record(Event::Request(RequestEvent { request, by: Requester::Person }))?;
        self.apply_requests()?;
        self.journal.commit()
    }

    pub(super) fn apply_requests(&mut self) -> Result<()> {
        // A request may name subquestions, so the plan comes first.
        if self.state().phase == Phase::Plan && !self.state().requests.is_empty() {
            self.adopt(self.drafts_by_rules())?;
        }
        while let Some(RequestEvent { request, by }) = self.state().requests.front().cloned() {
            self.journal.record(Event::Applied(Applied { request: request.clone(), by }))?;
            match request {
                Request::Add { text } => {
                    let drafts = self.resources.mind.planner.plan(&text, &self.state().policy);
                    self.add_drafts(drafts, Some(SubId::ROOT))?;
                }
                Request::Query { text, subquestion } => {
                    let limit = self.state().policy.search.results;
                    let why = format!("{} asked for it", by.label());
                    self.propose(subquestion, &Proposal::new(Purpose::Person, text, why, limit))?;
                }
                Request::Page { url, subquestion } => self.propose_page(subquestion, &url)?,
                Request::Overrule(overruling) => {
                    self.journal.record(Event::Overruling(overruling.clone()))?;
                    self.quote_finding(overruling.subquestion, &overruling.source)?
                }
                Request::Stop { .. } | Request::Drop { .. } | Request::Exclude { .. } => {}
            }
        }
        Ok(())
    }
}
