//! An answer's form and its handling. It names its record, its verdict, and the answer that
//! the page showed, so a page that is out of date cannot record what nobody meant.

use crate::web::app::App;
use crate::web::layout::{query, refusal_page};
use crate::web::reply::Reply;
use crate::web::request::Request;
use crate::web::view::View;
use axum::http::StatusCode;
use inquest_common::error::{Error, Result};
use inquest_core::record::{Eligibility, SourceId, Stage, name_of};
use inquest_core::state::Resolution;
use inquest_engine::VoteRequest;
use maud::{Markup, html};

pub const STAGES: [Stage; 2] = [Stage::Abstract, Stage::FullText];
pub const VERDICTS: [Eligibility; 3] =
    [Eligibility::Include, Eligibility::Maybe, Eligibility::Exclude];

pub fn stage_key(stage: Stage) -> &'static str {
    match stage {
        Stage::Abstract => "abstract",
        Stage::FullText => "full-text",
    }
}

pub fn stage_title(stage: Stage) -> &'static str {
    match stage {
        Stage::Abstract => "Titles and abstracts",
        Stage::FullText => "Full texts",
    }
}

pub fn stage_of(request: &Request) -> Result<Stage> {
    let Some(given) = request.get("stage") else { return Ok(Stage::Abstract) };
    let unknown = || Error::new(format!("there is no stage “{given}”"), "Use the page's links.");
    STAGES.into_iter().find(|it| stage_key(*it) == given).ok_or_else(unknown)
}

/// What a form is about.
pub struct Target<'a> {
    pub record: &'a SourceId,
    pub stage: Stage,
    pub screener: &'a str,
    pub seen: Option<Eligibility>,
}

impl Target<'_> {
    pub fn fields(&self) -> Markup {
        html! {
            input type="hidden" name="record" value=(self.record);
            input type="hidden" name="stage" value=(stage_key(self.stage));
            input type="hidden" name="as" value=(self.screener);
            input type="hidden" name="seen" value=[self.seen.map(name_of)];
        }
    }
}

fn ballot(request: &Request) -> Result<VoteRequest> {
    let unclear = || Error::new("the form names no record or no verdict", "Reload the page.");
    let verdict =
        |word: &str| VERDICTS.into_iter().find(|it| name_of(it) == word).ok_or_else(unclear);
    let (listed, typed) = (request.get("exclude-for"), request.get("reason"));
    let given = match (listed, request.get("verdict")) {
        (Some(_), _) => Some(Eligibility::Exclude),
        (_, Some("exclude-as-typed")) if typed.is_some() => Some(Eligibility::Exclude),
        (_, Some("exclude-as-typed")) => {
            return Err(Error::new("the reason is empty", "Type one, or press a button."));
        }
        (_, Some("undo")) => None,
        (_, word) => Some(verdict(word.unwrap_or_default())?),
    };
    let mut reasons = Vec::from_iter(listed.into_iter().chain(typed));
    reasons.dedup();
    Ok(VoteRequest {
        record: SourceId(request.get("record").ok_or_else(unclear)?.into()),
        stage: stage_of(request)?,
        screener: request.get("as").unwrap_or_default().into(),
        verdict: given,
        reason: reasons.join(": "),
        adjudicates: false,
        seen: request.get("seen").map(verdict).transpose()?,
    })
}

/// From a card. An answer that is taken back leaves what was typed for it in the box.
pub fn answer(app: &App, view: &View) -> Result<Reply> {
    let (state, ballot) = (view.state, ballot(view.request)?);
    let (record, stage) = (ballot.record.0.as_str(), ("stage", stage_key(ballot.stage)));
    let earlier = state.vote_of(ballot.stage, &ballot.record, &ballot.screener);
    let again = |reason| view.link("screen", &[stage, ("record", record), ("reason", reason)]);
    let next = if view.is_review() { view.link("screen", &[stage]) } else { view.url("") };
    if let Err(error) = app.manager.vote(&state.run, ballot.clone()) {
        let typed = view.request.get("reason").unwrap_or_default();
        let is_stale = earlier.and_then(|it| it.verdict) != ballot.seen;
        let ways_on = html! {
            @if is_stale && view.is_review() { " " a href=(again(typed)) { "Open it again" } " ·" }
            " " a href=(next) { "Go to the record that is due" }
        };
        return Ok(Reply::Page(StatusCode::CONFLICT, refusal_page(&error, ways_on)));
    }
    Ok(Reply::Redirect(match earlier.filter(|_| ballot.verdict.is_none()) {
        Some(undone) if state.policy.review.reasons.contains(&undone.reason) => again(&undone.note),
        Some(undone) => again(&undone.reason),
        None => next,
    }))
}

/// From the list of conflicts.
pub fn adjudicate(app: &App, view: &View) -> Result<Reply> {
    let ballot = VoteRequest { adjudicates: true, ..ballot(view.request)? };
    let (state, stage, record) = (view.state, ballot.stage, &ballot.record);
    let is_open = state.resolution(stage, record) == Resolution::Conflict;
    if !is_open && state.adjudication(stage, record).is_none() {
        let cause = format!("“{}” is no longer in conflict", view.source_title(record));
        return Err(Error::new(cause, "An answer has changed since. Reload the page."));
    }
    let kept = ["show", "as"].map(|name| (name, view.request.get(name).unwrap_or_default()));
    app.manager.vote(&state.run, ballot)?;
    Ok(Reply::Redirect(view.url("conflicts") + &query(&kept)))
}

/// From an open source. In a team, or over a file of labels, that is a ruling.
pub fn overrule(app: &App, view: &View) -> Result<Reply> {
    let mut ballot = ballot(view.request)?;
    let is_own = ballot.stage == Stage::FullText || view.state.is_screened_by_people();
    ballot.adjudicates = view.is_team() || !is_own;
    let back = view.source_url(&ballot.record);
    app.manager.vote(&view.state.run, ballot)?;
    Ok(Reply::Redirect(back))
}

pub fn leave(app: &App, view: &View) -> Result<Reply> {
    if stage_of(view.request)? == Stage::Abstract && view.is_running() {
        app.manager.leave(&view.state.run)?;
    }
    Ok(Reply::Redirect(view.url("")))
}
