//! Applies one event. An event that names something unknown is ignored, never a panic:
//! a ledger may come from a stranger, and `verify` is what finds faults.

use super::{Branch, Phase, Search, State};
use crate::policy::Policy;
use crate::record::*;
use inquest_common::error::Result;
use std::mem::take;

impl State {
    pub fn apply(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Decision(_) | Event::Prose(_) | Event::Tables(_) | Event::Changes(_) => {
                self.uncorrected = None;
            }
            _ if event.is_correction() => self.before_correction(),
            _ => {}
        }
        self.take(event)?;
        if event.is_correction() {
            self.after_correction();
        }
        Ok(())
    }

    fn take(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Start(_) => {}
            Event::Resume(resumption) => self.resume(resumption)?,
            Event::Pause(_) => self.paused = true,
            Event::Notice(notice) => self.notices.push(notice.text.clone()),
            Event::Request(request) => {
                if let Request::Overrule(it) = &request.request {
                    self.ballots.outvoted.remove(&it.source);
                }
                self.requests.push_back(request.clone());
            }
            Event::Applied(applied) => self.steer(applied),
            Event::Step(step) => self.step(step),
            Event::Subquestion(sub) => {
                self.graph.add(sub);
                self.branches.entry(sub.id).or_default();
            }
            Event::Message(message) => self.message(message),
            Event::Query(query) => self.plan_query(query),
            Event::Outcome(outcome) => {
                if let Some(search) = self.searches.get_mut(&outcome.query) {
                    search.outcome = Some(outcome.clone());
                    self.arrived_outcomes.insert(outcome.query);
                }
                self.note_answer(outcome.query);
            }
            Event::Deferral(deferral) => self.defer(deferral),
            Event::DeferralEnd(end) => self.end_deferral(&end.provider),
            Event::Source(source) => {
                self.sources.insert(source.id.clone(), source.clone());
                if source.meta.retracted {
                    self.rerank_claims_of(&source.id);
                    self.rerank_claims_of(&self.canonical(&source.id).clone());
                }
            }
            Event::Fetch(fetch) => {
                self.arrived_fetches.insert(fetch.source.clone(), fetch.clone());
            }
            Event::Merge(link) => self.merge(link.clone()),
            Event::DuplicateList(list) => self.duplicates.list = Some(list.clone()),
            Event::Deduplication(decision) => self.take_deduplication(decision),
            Event::Origin(link) => {
                self.origins.insert(link.source.clone(), link.clone());
            }
            Event::Assignment(assignment) => {
                self.works += 1;
                self.assignments.insert(assignment.work, assignment.clone());
            }
            // A person answers in planned order, so their answer need not wait for the next step.
            Event::Judgment(judgment) if self.setup.judge == "human" => {
                self.assignments.remove(&judgment.work);
                self.take_judgment(judgment.clone());
                self.file_judgment(self.judgments.len() - 1);
            }
            Event::Judgment(judgment) => {
                self.assignments.remove(&judgment.work);
                self.arrived_judgments.entry(judgment.work).or_default().push(judgment.clone());
            }
            Event::Overruling(overruling) => {
                self.file_overruling(overruling);
                let branch = self.branch(overruling.subquestion);
                branch.overruled.insert(overruling.source.clone(), overruling.clone());
                branch.report = None;
                self.reconsider(overruling.subquestion, &overruling.source);
                self.rerank_claims_of(&overruling.source);
            }
            Event::Claim(claim) => self.take_claim(claim),
            Event::Rejection(rejection) => self.rejections.push(rejection.clone()),
            Event::Appraisal(it) => {
                self.branch(it.subquestion).appraisals.insert(it.source.clone(), it.clone());
            }
            Event::CellReading(it) => self.branch(it.subquestion).cell_reading = Some(it.clone()),
            Event::Extension(it) => self.extend_grid(it),
            Event::CellCheck(it) => {
                self.cell_checks.entry(it.cell.clone()).or_default().push(it.clone());
            }
            Event::Answer(attempt) => self.take_attempt(attempt),
            Event::Prompts(prompts) => self.layers = prompts.layers.clone(),
            Event::Reservation(reservation) => self.calls.reserve(reservation),
            Event::ModelCall(exchange) => self.calls.take(exchange),
            Event::Shortfall(shortfall) => self.calls.shortfall = Some(shortfall.cost),
            Event::Action(action) => self.actions.push(action.clone()),
            Event::Inquiry(it) => self.branch(it.subquestion).inquiries.push(it.clone()),
            Event::Note(note) => self.notes.push(note.clone()),
            Event::RejectedSentence(_) => {}
            Event::Review(review) => self.reviews.push(review.clone()),
            Event::Pool(copy) => self.pool = Some(copy.clone()),
            Event::Vote(vote) => self.take_vote(vote),
            Event::Attachment(it) => self.attach(it),
            Event::FullTextFile(it) => {
                self.full_text_files.insert(it.name.clone(), it.clone());
            }
            Event::Stale(stale) => {
                self.stale.insert(stale.source.clone(), stale.reason.clone());
                self.rerank_claims_of(&stale.source);
            }
            Event::RetractionCheck(check) => self.take_retraction_check(check),
            Event::Trials(links) => self.trials = Some(links.trials.clone()),
            Event::FactCheck(check) => self.fact_check = check.apply(take(&mut self.fact_check)),
            Event::Tables(it) => {
                (self.tables, self.digest) = (it.tables.clone(), it.digest.clone())
            }
            Event::Changes(changes) => self.changes = Some(changes.clone()),
            Event::Prose(prose) => self.prose = Some(prose.clone()),
            Event::Decision(decision) => {
                (self.assembling, self.prose) = (false, None);
                self.calls.settle();
                self.phase = if decision.stop.is_some() { Phase::Assemble } else { Phase::Command };
                self.ballots.is_reopened = false;
                self.decisions.push(decision.clone());
            }
            Event::Report(written) => {
                self.phase = if self.is_reopened() { Phase::Decide } else { Phase::Done };
                self.report = Some(written.clone());
            }
        }
        Ok(())
    }

    fn branch(&mut self, id: SubId) -> &mut Branch {
        self.branches.entry(id).or_default()
    }

    fn resume(&mut self, resumption: &Resumption) -> Result<()> {
        let before = std::mem::replace(&mut self.policy, Policy::stored(&resumption.policy)?);
        if before.review.screeners != self.policy.review.screeners {
            self.recount_all();
        }
        let prints =
            |setup: &Setup| Vec::from_iter(setup.providers.iter().map(|it| it.fingerprint.clone()));
        if prints(&self.setup) != prints(&resumption.setup) {
            // What was picked from the old collection and still waits is no draw from the new.
            self.read_of_earlier_pool = self.searched_sources().count();
        }
        self.setup = resumption.setup.clone();
        self.start.inputs.move_corpus(&resumption.corpus);
        self.paused = false;
        self.calls.failure = None;
        self.checks_before_resume = self.retraction_checks.len();
        // The budget may be another now.
        self.deferrals.retain(|_, it| !it.deferral.outlasts_budget);
        // A run that had ended decides afresh, with its providers given a new chance.
        if self.phase == Phase::Done || self.is_reopened() {
            self.go_on(Phase::Decide);
        }
        Ok(())
    }

    pub(super) fn go_on(&mut self, phase: Phase) {
        self.phase = phase;
        self.halt = None;
        self.health.clear();
        self.calls.settle();
        self.calls.unusable_in_a_row = 0;
    }

    fn steer(&mut self, applied: &Applied) {
        self.requests.pop_front();
        self.applied.push(applied.clone());
        match &applied.request {
            Request::Stop { reason } => {
                self.halt = Some(reason.clone());
                self.paused = false;
                if matches!(self.phase, Phase::Command | Phase::Assemble | Phase::Done) {
                    self.phase = Phase::Decide;
                }
            }
            Request::Drop { subquestion } => {
                let family: Vec<_> =
                    self.graph.family(*subquestion).iter().map(|sub| sub.id).collect();
                for id in family {
                    let branch = self.branch(id);
                    branch.dropped = true;
                    branch.accepted.clone().iter().for_each(|source| self.reconsider(id, source));
                }
                self.rerank_claims();
            }
            Request::Exclude { source, reason } => {
                self.excluded.insert(source.clone(), reason.clone());
                let all = Vec::from_iter(self.branches.keys().copied());
                all.into_iter().for_each(|id| self.reconsider(id, source));
                self.rerank_claims_of(source);
            }
            // These take effect through the events that follow.
            Request::Add { .. }
            | Request::Row { .. }
            | Request::Column { .. }
            | Request::Query { .. }
            | Request::Page { .. }
            | Request::Overrule(_) => {}
        }
    }

    fn step(&mut self, step: &Step) {
        self.round = step.round;
        self.seconds = step.seconds;
        self.merged_before = self.found.len();
        self.calls.settle();
        take(&mut self.arrived_outcomes).into_iter().for_each(|id| self.take_outcome(id));
        take(&mut self.arrived_fetches).into_values().for_each(|fetch| self.take_fetch(fetch));
        self.phase = match step.step {
            StepKind::Plan => Phase::Command,
            StepKind::Search => {
                self.judged_before = self.judgments.len();
                self.calls.shortfall = None;
                Phase::Search
            }
            StepKind::Fetch => Phase::Fetch,
            StepKind::Read => Phase::Read,
            StepKind::Reflect => {
                self.assignments.clear();
                let arrived = take(&mut self.arrived_judgments).into_values().flatten();
                arrived.for_each(|judgment| self.take_judgment(judgment));
                self.forget_read_passages();
                Phase::Reflect
            }
            StepKind::Decide => Phase::Decide,
        };
    }

    fn message(&mut self, message: &Message) {
        match (&message.body, message.from, message.to) {
            (Body::Command(_), _, Party::Synthesizer) => self.assembling = true,
            (Body::Command(answer), Party::Person, _) => {
                self.guidance.push(answer.instructions.clone())
            }
            (Body::Command(command), _, Party::Delegate(id)) if command.deliverable == RULING => {
                self.branch(id).ruling = Some(command.instructions.clone());
            }
            (Body::Command(command), _, Party::Delegate(id)) => {
                let branch = self.branch(id);
                branch.command = Some((message.round, command.clone()));
                branch.report = None;
            }
            (Body::Report(findings), Party::Delegate(id), _) => {
                self.branch(id).report = Some(findings.clone());
            }
            _ => {}
        }
    }

    fn plan_query(&mut self, query: &Query) {
        // A held search that retries a waiting one takes its place.
        let earlier = query.retries.and_then(|id| self.searches.get_mut(&id));
        if let Some(earlier) = earlier.filter(|it| query.held && it.outcome.is_none()) {
            (earlier.query.held, earlier.query.repeats) = (true, Some(query.id));
            let id = earlier.query.id;
            self.branch(query.subquestion).queue.remove(&id);
        }
        self.searches.insert(query.id, Search { query: query.clone(), outcome: None });
        self.branch(query.subquestion).searches.push(query.id);
        if query.repeats.is_some() {
            self.usage.skipped += 1;
        } else if !query.held {
            self.branch(query.subquestion).queue.insert(query.id);
        }
    }

    fn take_outcome(&mut self, id: QueryId) {
        let Some(Search { query, outcome: Some(outcome) }) = self.searches.get(&id) else { return };
        // A registration goes no further, so nothing reads, merges or quotes it.
        let is_readable =
            |it: &(usize, &Hit)| !self.is_registration(query.subquestion, &it.1.source);
        let hits = Vec::from_iter(outcome.hits.iter().enumerate().filter(is_readable));
        let branch = self.branches.entry(query.subquestion).or_default();
        let health = self.health.entry(query.provider.clone()).or_default();
        branch.queue.remove(&id);
        self.usage.queries += 1;
        if let Some(failure) = &outcome.failure {
            self.usage.failed += 1;
            health.failures_in_a_row += 1;
            health.last_failure = Some(failure.clone());
            return;
        }
        *health = super::Health { successes: health.successes + 1, ..Default::default() };
        let purpose = query.proposal.purpose;
        // Screening takes a record whichever way its result points.
        branch.opposed |= purpose == Purpose::Opposing || purpose.screens();
        // A grid's cells are meant to share their documents.
        let is_cell = self.graph.get(query.subquestion).is_some_and(|it| it.topic.cell.is_some());
        // A looser try returns again what the stricter one did.
        let is_first = query.proposal.page == 0 && query.proposal.relaxed == 0;
        let is_new_query = is_first && !purpose.screens() && !is_cell;
        let overlap = self.overlap.entry(self.round).or_default();
        let skipped = query.proposal.page.saturating_mul(query.proposal.limit);
        for (at, Hit { source, passage, .. }) in hits {
            let seen = !self.passages.insert((source.clone(), *passage));
            if is_new_query {
                overlap.results += 1;
                overlap.seen += usize::from(seen);
            }
            if !self.first_passage.contains_key(source) {
                self.first_passage.insert(source.clone(), *passage);
                self.found.push((source.clone(), *passage));
            }
            let rank = skipped.saturating_add(at + 1);
            let reading = Reading { source: source.clone(), passage: *passage, query: id, rank };
            if self.policy.review.screen {
                self.ballots.drawn.entry(source.clone()).or_insert_with(|| reading.clone());
            }
            branch.unread.push(reading);
        }
    }

    fn take_fetch(&mut self, fetch: Fetch) {
        if let Some(Page { source, passage }) =
            fetch.page.clone().filter(|page| page.source != fetch.source)
        {
            self.first_passage.insert(source.clone(), passage);
            self.merge(SourceLink {
                source: fetch.source.clone(),
                to: source,
                reason: "its whole text was fetched".into(),
            });
        }
        self.fetches.insert(fetch.source.clone(), fetch);
    }

    fn take_judgment(&mut self, judgment: Judgment) {
        let key = self.reading_key(&judgment.reading);
        let (subquestion, source) = (judgment.subquestion, &judgment.reading.source.clone());
        if !self.was_read(source) {
            self.places.insert(source.clone(), self.read.len());
            self.read.push(source.clone());
        }
        let branch = self.branches.entry(subquestion).or_default();
        branch.judged.insert(key);
        let worth = |judgment: &Judgment| (judgment.verdict.relevant, judgment.verdict.score);
        if branch
            .best
            .get(source)
            .is_none_or(|&best| worth(&judgment) > worth(&self.judgments[best]))
        {
            let replaced = branch.best.insert(source.clone(), self.judgments.len());
            if branch.accepted.remove(source) {
                branch.ranked_judgments.retain(|&at| Some(at) != replaced);
            }
        }
        self.judgments.push(judgment);
        self.shortlist_judgment(self.judgments.len() - 1);
        self.reconsider(subquestion, source);
    }

    fn take_claim(&mut self, claim: &Claim) {
        let index = self.claims.len();
        let branch = self.branch(claim.subquestion);
        branch.claims.push(index);
        if claim.serves.is_none() {
            branch.findings.entry(claim.stance).or_default().push(index);
        }
        self.claims.push(claim.clone());
        self.rank_new_claim(index);
    }

    fn forget_read_passages(&mut self) {
        let left: Vec<_> =
            self.branches.iter().map(|(id, branch)| (*id, self.unread(branch))).collect();
        left.into_iter().for_each(|(id, unread)| self.branch(id).unread = unread);
    }
}
