//! The JSON that `docs/scripting.md` documents.

use super::format::{Content, Render, ReportFormat};
use super::studies::{pico_json, survey_json, synthesis_json};
use inquest_core::Workflow;
use inquest_core::record::{
    Answer, AnswerKind, Claim, ClaimId, Item, Question, SourceId, SubId, name_of,
};
use inquest_core::state::State;
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};

pub const FORMAT: ReportFormat = ReportFormat {
    names: &["json"],
    help: "What `run --json` prints",
    extension: "json",
    media_type: "application/json",
    render: Render {
        only_for: None,
        write: |state, markdown, seal| {
            Content::Text(format!("{:#}\n", json(state, markdown, seal)))
        },
    },
};

pub fn json(state: &State, markdown: &str, seal: &str) -> Value {
    let decision = state.decisions.last();
    let present = match state.workflow() {
        Workflow::Review => super::prisma::present_decision(state),
        _ => decision.cloned(),
    };
    let subquestions = state.searched().map(|(sub, branch)| {
        let tried: Vec<_> = state
            .searches_of(branch)
            .filter(|it| it.succeeded())
            .map(|it| &it.query.proposal.text)
            .collect();
        let fields = json!({
            "id": sub.id,
            "text": sub.topic.text,
            "status": name_of(state.standing(sub, &state.policy)),
            "part_of": sub.part_of,
            "delegate": sub.topic.member.as_ref().map(|member| &member.name),
            "depends_on": sub.depends_on,
            "raised_by": sub.topic.raised_by.as_ref().map(|lead| &lead.source),
            "queries": tried,
        });
        outcome_json(state, sub.id, fields)
    });
    let notices = super::steering::notices(state).chain(inquest_core::stop::correction(state));
    let mut report = json!({
        "run": state.run,
        "question": state.start.question,
        "date": state.start.today,
        "seal": seal,
        "report": markdown,
        "policy": state.policy.name,
        "mind": state.setup.mind,
        "judge": state.setup.judge,
        "notices": notices.collect::<Vec<_>>(),
        "stop": {
            "rule": state.stopped_by(),
            "round": state.round,
            "reason": decision.map(|decision| super::phrases::because(state, decision)),
            "recall": present.as_ref().and_then(|decision| inquest_core::stop::recall(state, decision)),
        },
        "subquestions": subquestions.collect::<Vec<_>>(),
        "sources": sources(state),
        "claims": listed_claims(state).into_iter().map(claim).collect::<Vec<_>>(),
        "flow": super::workflows::wording(state).flow.map(|flow| flow(state)),
        "sentences": super::written::sentences_json(state.prose.as_ref()),
        "figures": state.fact_check.checks,
        "series": state.fact_check.series,
        "calculations": state.fact_check.calculations,
        "tables": state.tables,
        "changes": state.changes,
        "usage": {
            "queries": state.usage.queries,
            "failed": state.usage.failed,
            "skipped": state.usage.skipped,
            "read": state.read.len(),
            "seconds": state.seconds,
            "calls": state.calls.exchanges.len(),
            "tokens": state.calls.spent().tokens,
            "usd": state.calls.spent().usd,
        },
    });
    report["blocks"] = super::written::blocks_json(state.prose.as_ref());
    report["parts"] = super::parts::json(state);
    if state.draft().is_some() {
        report["sentences"] = super::workflows::draft::json(state);
    }
    report["trials"] = super::trials::json(state);
    report["retractions"] = super::retractions::json(state);
    report["grid"] = super::grid::json(state);
    outcome_json(state, SubId::ROOT, report)
}

/// An object that opens with what a subquestion came to, and goes on with `fields`.
pub fn outcome_json(state: &State, id: SubId, fields: Value) -> Value {
    let question = state.graph.get(id).and_then(|sub| sub.topic.question.as_ref());
    let unanswered = state.attempt(id).filter(|_| state.answer(id).is_none());
    let answer = match id {
        SubId::ROOT => super::cells::overall_answer(state).as_deref().map(answer_json),
        _ => state.reported_answer(id).as_deref().map(answer_json),
    };
    let mut outcome = json!({
        "answer": answer,
        "missing": unanswered.and_then(|it| it.missing.as_ref()),
        "closest": closest(state, id),
        "understood": question.map(understood),
    });
    if let (Some(outcome), Value::Object(fields)) = (outcome.as_object_mut(), fields) {
        outcome.extend(fields);
    }
    outcome
}

/// The standing claims that come nearest, if there is no answer.
pub fn closest(state: &State, id: SubId) -> Vec<ClaimId> {
    let unanswered = state.attempt(id).filter(|_| state.answer(id).is_none());
    let claims = unanswered.iter().flat_map(|it| &it.closest).filter_map(|&id| state.claim(id));
    claims.filter(|claim| state.stands(claim)).map(|claim| claim.id).collect()
}

/// Every standing claim, best first. A quote that was admitted twice is listed once, unless
/// its other id is cited too.
pub fn listed_claims(state: &State) -> Vec<&Claim> {
    let mut claims = state.standing_claims();
    let mut listed = HashSet::<ClaimId>::from_iter(claims.iter().map(|it| it.id));
    for (sub, _) in state.subquestions() {
        let cited =
            state.reported_answer(sub.id).map_or(closest(state, sub.id), |it| it.claims.clone());
        let unlisted = cited.into_iter().filter(|id| listed.insert(*id));
        claims.extend(unlisted.filter_map(|id| state.claim(id)));
    }
    claims
}

fn understood(question: &Question) -> Value {
    json!({
        "kind": question.kind,
        "operation": question.operation,
        "subjects": question.subjects,
        "measure": question.measure,
        "period": question.period,
        "pico": question.pico.as_ref().map(pico_json),
        "rewordings": question.rewordings,
    })
}

fn sources(state: &State) -> Vec<Value> {
    let order: HashMap<&SourceId, usize> = state.read.iter().zip(1..).collect();
    let numbers = super::compose::numbers(state);
    let source = |id: &SourceId| {
        let meta = &state.cited_record(id)?.meta;
        Some(json!({
            "id": id,
            "reference": numbers.get(id),
            "keys": state.keys(id),
            "title": meta.title,
            "published": meta.published,
            "publisher": meta.publisher,
            "url": meta.url,
            "doi": meta.doi,
            "filing": meta.filing.as_ref().map(|it| json!({
                "company": it.company,
                "ticker": it.ticker,
                "form": it.form,
                "period": it.period.map(|period| period.to_string()),
            })),
            "extent": state.sources.get(id)?.meta.extent,
            "preprint": state.quotes_preprint(id),
            "retracted": state.is_retracted(id),
            "citations": state.records(id).filter_map(|it| it.meta.citations).max(),
            "origin": state.origin(id),
            "stale": state.stale.contains_key(id),
            "relevant": state.is_relevant(id),
            "read": order.get(id),
        }))
    };
    state.ranked_sources().into_iter().filter_map(source).collect()
}

pub fn answer_json(answer: &Answer) -> Value {
    let item = |it: &Item| json!({ "label": it.label, "text": it.text, "claims": it.claims });
    let mut fields = json!({
        "kind": answer.kind,
        "text": answer.text,
        "confidence": answer.confidence,
        "claims": answer.claims,
        "items": answer.items.iter().map(item).collect::<Value>(),
        "working": answer.working,
    });
    if answer.kind == AnswerKind::Amount {
        (fields["value"], fields["unit"]) = (json!(answer.value), json!(answer.unit));
    }
    if let Some(synthesis) = &answer.synthesis {
        fields["synthesis"] = synthesis_json(synthesis);
    }
    if let Some(survey) = &answer.survey {
        fields["survey"] = survey_json(survey);
    }
    fields
}

pub fn claim(claim: &Claim) -> Value {
    json!({
        "id": claim.id,
        "subquestion": claim.subquestion,
        "source": claim.source,
        "quote": claim.quote,
        "stance": claim.stance,
        "start": claim.span.start,
        "end": claim.span.end,
        "section": claim.place.section_path(),
        "page": claim.place.page,
        "ocr": claim.place.ocr,
        "speaker": claim.place.speaker,
        "period": claim.period,
        "round": claim.round,
        "query": claim.query,
        "serves": claim.serves,
    })
}
