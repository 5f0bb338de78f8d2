//! The JSON that `docs/scripting.md` documents.

use super::format::ReportFormat;
use inquest_core::record::{Answer, Claim, SourceId, SubId, name_of};
use inquest_core::state::State;
use serde_json::{Value, json};
use std::collections::HashMap;

pub const FORMAT: ReportFormat = ReportFormat {
    names: &["json"],
    help: "What `run --json` prints",
    extension: "json",
    media_type: "application/json",
    render: |state, markdown, seal| format!("{:#}\n", json(state, markdown, seal)),
};

pub fn json(state: &State, markdown: &str, seal: &str) -> Value {
    let decision = state.decisions.last();
    let subquestions = state.searched().map(|(sub, branch)| {
        let tried: Vec<_> = state
            .searches_of(branch)
            .filter(|it| it.succeeded())
            .map(|it| &it.query.proposal.text)
            .collect();
        json!({
            "id": sub.id,
            "text": sub.topic.text,
            "status": name_of(state.standing(sub, &state.policy)),
            "answer": state.answer(sub.id).map(answer),
            "part_of": sub.part_of,
            "delegate": sub.topic.member.as_ref().map(|member| &member.name),
            "depends_on": sub.depends_on,
            "raised_by": sub.topic.raised_by.as_ref().map(|lead| &lead.source),
            "queries": tried,
        })
    });
    let notices =
        state.notices.iter().map(String::as_str).chain(inquest_core::stop::correction(state));
    let mut report = json!({
        "run": state.run,
        "question": state.start.question,
        "answer": state.answer(SubId::ROOT).map(answer),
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
            "recall": decision.and_then(|decision| inquest_core::stop::recall(state, decision)),
        },
        "subquestions": subquestions.collect::<Vec<_>>(),
        "sources": sources(state),
        "claims": state.standing_claims().into_iter().map(claim).collect::<Vec<_>>(),
        "flow": super::workflows::wording(state).flow.map(|flow| flow(state)),
        "sentences": state.prose.iter().flat_map(|prose| prose.sentences()).collect::<Vec<_>>(),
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
    report["parts"] = super::parts::json(state);
    report
}

fn sources(state: &State) -> Vec<Value> {
    let order: HashMap<&SourceId, usize> = state.read.iter().zip(1..).collect();
    let source = |id: &SourceId| {
        let meta = &state.sources.get(id)?.meta;
        Some(json!({
            "id": id,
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
            "extent": meta.extent,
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

pub fn answer(answer: &Answer) -> Value {
    json!({
        "kind": answer.kind,
        "text": answer.text,
        "value": answer.value,
        "unit": answer.unit,
        "confidence": answer.confidence,
        "claims": answer.claims,
        "items": answer.items,
        "working": answer.working,
    })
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
