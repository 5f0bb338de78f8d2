//! The tools that read one run: its report, its evidence, and why it stopped.

use super::state::ServerState;
use super::tool::{CAUTION, Effect, Paging, Tool};
use inquest_common::error::{Error, Result};
use inquest_core::record::{Claim, Span, Stance, SubId};
use inquest_core::state::State;
use inquest_engine::{LastReport, last_report};
use inquest_report::{listed_claims, outcome_json};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// Bytes of a report in one result, which clients cap.
const REPORT_BYTES: usize = 30_000;
const CONTEXT: usize = 600;
const WIDEST_CONTEXT: usize = 10_000;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "read_report",
            Effect::Reads,
            "Read a run's answer (its kind, text, confidence and claims) and its latest report, \
             in Markdown. If the answer is null, `missing` and `closest` say what the sources \
             lack and which claims come nearest. The report's [n] marks number the sources; to \
             cite in check_sentences, take claim ids from the answer or from read_evidence.",
            report,
        ),
        Tool::new(
            "read_evidence",
            Effect::Reads,
            "List a run's claims, a page at a time: each an exact quote with its id, source and \
             stance. support and contradiction bear on the subquestion; nearby is related work \
             that does not answer it. Works while the run is going, too.",
            evidence,
        ),
        Tool::new(
            "read_claim",
            Effect::Reads,
            "Read one claim amid the stored text of its source, with the search that found it \
             and the judgments of that source. Do this before you lean on a quote.",
            claim,
        ),
        Tool::new(
            "explain_stop",
            Effect::Reads,
            "Explain why a run stopped: its searches, and its answer and each stop rule against \
             its threshold, round by round. Use it to judge whether missing evidence means \
             anything, and whether to search on.",
            why,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Report {
    /// The run's id.
    run: String,
    /// For a long report, the next_offset of the last call.
    offset: Option<usize>,
}

fn report(server: &ServerState, Report { run, offset }: Report) -> Result<Value> {
    let (ledger, run) = server.find(&run)?;
    let LastReport { state, markdown, seal, .. } =
        last_report(&ledger, &run)?.ok_or_else(|| {
            Error::new(
                format!("run {run} has no report yet"),
                "Wait with follow_investigation, or see what it has so far with read_evidence.",
            )
        })?;
    // An assistant would pass on a limit that an earlier version gave and that does not hold.
    let text = match inquest_core::stop::correction(&state) {
        Some(_) => inquest_report::markdown(&state, &seal),
        None => markdown,
    };
    let start = text.floor_char_boundary(offset.unwrap_or(0));
    let end = text.floor_char_boundary(start + REPORT_BYTES);
    let fields = json!({
        "run": run,
        "caution": CAUTION,
        "question": state.start.question,
        "stopped_by": state.stopped_by(),
        "seal": seal,
        "grid": (start == 0).then(|| inquest_report::grid_json(&state)),
        "report": Span::new(start, end).of(&text),
        "next_offset": (end < text.len()).then_some(end),
    });
    Ok(outcome_json(&state, SubId::ROOT, fields))
}

/// A claim with what a reader needs to weigh it.
pub fn cited(state: &State, claim: &Claim) -> Value {
    let source = state.sources.get(&claim.source).map(|source| {
        let meta = &source.meta;
        json!({
            "id": source.id,
            "title": source.label(),
            "published": meta.published,
            "publisher": meta.publisher,
            "url": meta.url,
            "doi": meta.doi,
            "origin": state.origin_of(claim),
            "preprint": state.quotes_preprint(&source.id),
            "retracted": state.is_retracted(&source.id),
            "stale": state.stale.contains_key(&source.id),
        })
    });
    json!({
        "id": claim.id,
        "quote": claim.quote,
        "stance": claim.stance,
        "subquestion": claim.subquestion,
        "asked": state.graph.get(claim.subquestion).map(|sub| &sub.topic.text),
        "section": claim.place.section_path(),
        "page": claim.place.page,
        "ocr": claim.place.ocr,
        "speaker": claim.place.speaker,
        "source": source,
    })
}

#[derive(Deserialize, JsonSchema)]
struct Evidence {
    /// The run's id.
    run: String,
    /// Only the claims of this subquestion and its parts, such as q2.
    subquestion: Option<String>,
    /// Only the claims with this stance.
    stance: Option<Stance>,
    #[serde(flatten)]
    paging: Paging,
}

fn evidence(server: &ServerState, args: Evidence) -> Result<Value> {
    let (_, state) = server.open(&args.run)?;
    let mut claims = listed_claims(&state);
    claims.retain(|claim| args.stance.is_none_or(|stance| stance == claim.stance));
    if let Some(id) = args.subquestion {
        let sub = id.parse().ok().and_then(|id| state.graph.get(id)).ok_or_else(|| {
            Error::new(
                format!("there is no subquestion `{id}`"),
                "follow_investigation lists them.",
            )
        })?;
        let family = state.graph.family(sub.id);
        claims.retain(|claim| family.iter().any(|it| it.id == claim.subquestion));
    }
    let (page, next) = args.paging.of(&claims);
    Ok(json!({
        "run": state.run,
        "caution": CAUTION,
        "claims": page.iter().map(|claim| cited(&state, claim)).collect::<Value>(),
        "total": claims.len(),
        "next_offset": next,
    }))
}

#[derive(Deserialize, JsonSchema)]
struct OneClaim {
    /// The run's id.
    run: String,
    /// The claim's id, such as c5.
    claim: String,
    /// Bytes of the source on each side of the quote: 600 by default, and at most 10000.
    context: Option<usize>,
}

fn claim(server: &ServerState, OneClaim { run, claim, context }: OneClaim) -> Result<Value> {
    let (ledger, state) = server.open(&run)?;
    let claim = claim.parse().ok().and_then(|id| state.claim(id)).ok_or_else(|| {
        Error::new(format!("run {run} has no claim `{claim}`"), "read_evidence lists them.")
    })?;
    let (text, context) = (ledger.text(&claim.text)?, context.unwrap_or(CONTEXT));
    let (before, after) = inquest_report::around(&text, claim.span, context.min(WIDEST_CONTEXT));
    let judgments = state
        .judgments
        .iter()
        .filter(|it| it.subquestion == claim.subquestion && it.reading.source == claim.source)
        .map(|it| &it.verdict)
        .map(|it| {
            json!({ "relevant": it.relevant, "score": it.score, "reason": it.reason, "judge": it.judge })
        });
    let search = state.query(claim.query);
    Ok(json!({
        "run": state.run,
        "caution": CAUTION,
        "claim": cited(&state, claim),
        "withdrawn": !state.stands(claim),
        "before": before.of(&text),
        "after": after.of(&text),
        "search": search.map(|it| json!({ "service": it.provider, "text": it.proposal.text })),
        "judgments": judgments.collect::<Value>(),
    }))
}

#[derive(Deserialize, JsonSchema)]
struct Why {
    /// The run's id.
    run: String,
}

fn why(server: &ServerState, Why { run }: Why) -> Result<Value> {
    let (_, state) = server.open(&run)?;
    Ok(json!({
        "run": state.run,
        "caution": CAUTION,
        "stopped_by": state.stopped_by(),
        "round": state.round,
        "recall": state.decisions.last().and_then(|decision| inquest_core::stop::recall(&state, decision)),
        "explanation": inquest_report::why(&state, false),
    }))
}
