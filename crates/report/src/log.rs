//! Events and claims as lines for a person to read.

use super::phrases::{because, percent};
use super::why::wrap;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;

fn title<'a>(state: &'a State, source: &SourceId) -> &'a str {
    state.sources.get(source).map_or("", Source::label)
}

/// One event, given the state before it. Bookkeeping gives `None`.
pub fn describe(state: &State, event: &Event) -> Option<String> {
    Some(match event {
        Event::Start(start) => format!("asked      {}", start.question),
        Event::Resume(resumption) => format!("resumed    {}", resumption.changes.join("; ")),
        Event::Pause(pause) => format!("paused     {}", pause.reason),
        Event::Notice(notice) => format!("note       {}", notice.text),
        Event::Request(RequestEvent { request, by }) => {
            format!("request    by {}: {}", by.label(), serde_json::to_string(request).ok()?)
        }
        Event::Step(Step { round, step: StepKind::Search, .. }) => {
            format!("---------- round {round}")
        }
        Event::Subquestion(sub) => {
            let raised = sub
                .topic
                .raised_by
                .iter()
                .map(|lead| format!("; raised by “{}”", title(state, &lead.source)));
            let links = sub
                .part_of
                .iter()
                .map(|id| format!("; part of {id}"))
                .chain(sub.depends_on.iter().map(|id| format!("; depends on {id}")));
            format!(
                "question   {} {} ({}{})",
                sub.id,
                sub.topic.text,
                name_of(sub.topic.form),
                links.chain(raised).collect::<String>()
            )
        }
        Event::Message(message) => self::message(message),
        Event::Query(query) => match query.repeats {
            Some(earlier) => format!(
                "skipped    {} `{}` is too close to {earlier}",
                query.id, query.proposal.text
            ),
            None if query.held => format!(
                "held back  {} `{}` from {}: private text helped to word it",
                query.id,
                query.proposal.label(),
                query.provider
            ),
            None => {
                let named =
                    query.proposal.lead.as_ref().map(|lead| {
                        format!("“{}” names {}", title(state, &lead.source), lead.name)
                    });
                let why = query
                    .retries
                    .map(|failed| format!("{failed} failed"))
                    .or(named)
                    .unwrap_or(query.proposal.why.clone());
                format!(
                    "planned    {} for {}: `{}` ({}: {why})",
                    query.id,
                    query.subquestion,
                    query.proposal.text,
                    name_of(query.proposal.purpose)
                )
            }
        },
        Event::Outcome(outcome) => {
            let query = state.query(outcome.query)?;
            let result = match &outcome.failure {
                Some(failure) => format!("FAILED: {failure}"),
                None => count(outcome.hits.len(), "result"),
            };
            let page = Some(query.proposal.page).filter(|page| *page > 0);
            let page = String::from_iter(page.map(|it| format!(", page {}", it.saturating_add(1))));
            format!(
                "searched   {} on {}: `{}`{page} -> {result}",
                query.id, query.provider, query.proposal.text
            )
        }
        Event::Deferral(it) => format!("put off    {} {it}", it.provider),
        Event::DeferralEnd(it) => format!("back to    {}", it.provider),
        Event::Fetch(Fetch { url, miss: Some(miss), .. }) => {
            format!("{:<11}{url}: {}", name_of(miss.kind), miss.reason)
        }
        Event::Fetch(fetch) => format!("fetched    {} for {}", fetch.url, fetch.source),
        Event::DuplicateList(it) => {
            format!("duplicates {} merged, {} possible", it.merged, it.possible.len())
        }
        Event::Deduplication(it) if it.same => {
            format!("merged     {} into {}: by a person", it.other, it.kept)
        }
        Event::Deduplication(it) => {
            format!("separated  {} from {}: by a person", it.other, it.kept)
        }
        Event::Merge(tie) => format!("merged     {} into {}: {}", tie.source, tie.to, tie.reason),
        Event::Origin(tie) => format!("one origin {} and {}: {}", tie.source, tie.to, tie.reason),
        Event::Judgment(Judgment { subquestion, reading, verdict, .. }) => format!(
            "{} {} {:.2} for {subquestion} from {}: “{}” ({})",
            if verdict.relevant { "relevant  " } else { "irrelevant" },
            reading.source,
            verdict.score,
            reading.query,
            title(state, &reading.source),
            verdict.reason
        ),
        Event::Overruling(it) => {
            let verdict = if it.relevant { "relevant" } else { "irrelevant" };
            format!("overruled  {} is {verdict} for {}: {}", it.source, it.subquestion, it.reason)
        }
        Event::Claim(claim) => format!(
            "claim      {} {} for {} in {}: “{}”",
            claim.id,
            name_of(claim.stance),
            claim.subquestion,
            claim.source,
            claim.quote
        ),
        Event::Answer(it) => {
            let cited =
                it.best.iter().map(|it| format!("; from {}", super::prose::ids(&it.claims)));
            let missing = it.missing.iter().filter(|_| super::gist::given(state, it).is_none());
            let missing = missing.map(|it| format!("; missing: {it}"));
            format!(
                "answer     {} after round {}: {}{}",
                it.subquestion,
                it.round,
                super::gist::outcome(state, Some(it)),
                String::from_iter(cited.chain(missing))
            )
        }
        Event::Extension(it) => {
            let before = state.grid()?;
            let rows = it.grid.rows.iter().skip(before.rows.len());
            let columns = it.grid.columns.iter().skip(before.columns.len());
            let added = rows.map(|it| format!("the row “{it}”"));
            let added = added.chain(columns.map(|it| format!("the column “{it}”")));
            format!("added      {}", Vec::from_iter(added).join(", "))
        }
        Event::CellCheck(it) => super::cells::describe(state, it),
        Event::Appraisal(it) => {
            let found = match (&it.result, &it.left_out) {
                (Some(it), _) => format!("{}, {}", it.effect.outcome, it.effect),
                (None, Some(reason)) => format!("left out ({})", name_of(reason)),
                (None, None) => "the local reader's result stands".into(),
            };
            format!("appraised  {} for {}: {found}", it.source, it.subquestion)
        }
        Event::CellReading(it) => {
            let found = match &it.answer {
                Some(answer) => &answer.text,
                None if it.is_unstated => "not stated",
                None => "the local reader's answer stands",
            };
            format!("cell       {}, by the model: {found}", it.subquestion)
        }
        Event::Rejection(it) => {
            format!("rejected   a quote of {}, which {}: “{}”", it.source, it.reason, it.quote)
        }
        Event::Decision(decision) => match decision.stop {
            Some(rule) => {
                format!("decision   stop ({}): {}", name_of(rule), because(state, decision))
            }
            None => "decision   continue".into(),
        },
        Event::Review(review) => format!("review     {}", super::phrases::reviewed(review)),
        Event::Report(report) => format!("report     seal {}", report.seal),
        Event::ModelCall(it) => {
            let fault = it.fault.iter().map(|it| format!("; {}: {}", name_of(it.kind), it.message));
            format!(
                "model      {} {} by {} on {}: {} tokens in, {} out{}",
                it.id,
                it.task,
                it.member,
                it.model,
                it.input_tokens,
                it.output_tokens,
                String::from_iter(fault)
            )
        }
        Event::Shortfall(it) => {
            format!("no budget  for a call to {} of up to {} tokens", it.task, it.cost.tokens)
        }
        Event::Action(it) => format!("action     {}", action(it)),
        Event::Inquiry(it) => {
            let answer = &it.answer.as_ref()?.answer.text;
            format!("proposed   for {} by the model: {answer}", it.subquestion)
        }
        Event::Note(note) => {
            let said = |it: &Sentence| format!(" {} ({})", it.text, super::prose::ids(&it.claims));
            let answer = String::from_iter(note.answer.iter().map(said));
            format!("interview  {} for {}: {} ->{answer}", note.id, note.subquestion, note.question)
        }
        Event::RejectedSentence(it) => {
            let outcome = if it.repaired { "repaired   " } else { "struck     " };
            format!("{outcome}“{}”: {}", it.text, it.reason)
        }
        Event::Prose(it) => {
            format!(
                "written    {}; {} left out",
                count(it.sentences().count(), "sentence"),
                it.left_out
            )
        }
        Event::Pool(_) => "pool       the ledger keeps a copy of every record".into(),
        Event::Vote(it) => {
            let verdict = it.verdict.map_or("taken back".into(), name_of);
            let stage = if it.stage == Stage::FullText { "full text" } else { "" };
            let role = if it.adjudicates { "adjudicating" } else { "" };
            let parts = [&*it.screener, role, stage, &verdict, &it.reason, &it.note];
            let parts = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty()));
            format!("vote       {}: {}", it.source, parts.join(", "))
        }
        Event::FullTextFile(it) if it.is_failed_fetch() => {
            format!("fetch      {}. {}", it.name, it.problem)
        }
        Event::FullTextFile(it) => format!("file       {}", it.name),
        Event::Attachment(it) => match (&it.full_text, &it.not_retrieved) {
            (Some(text), _) => format!("attachment {}: {text}, by {}", it.record, it.matched_by),
            (_, Some(reason)) => format!("attachment {}: not retrievable. {reason}", it.record),
            _ => format!("attachment {}: taken back", it.record),
        },
        Event::Stale(it) => format!("stale      {}: {}", it.source, it.reason),
        Event::RetractionCheck(it) => super::retractions::describe(it),
        Event::Trials(it) => format!("matched    {}", count(it.trials.len(), "registered trial")),
        Event::FactCheck(it) => {
            let checks = it.apply(state.fact_check.clone()).checks;
            let with = |verdict| checks.iter().filter(|it| it.verdict == verdict).count();
            format!(
                "fact check {} triangulated, {} unconfirmed, {} conflicting",
                with(Confirmation::Triangulated),
                with(Confirmation::Unconfirmed),
                with(Confirmation::Conflicting)
            )
        }
        Event::Changes(it) => format!("compared   with run {}", it.earlier_run),
        Event::Step(_)
        | Event::Tables(_)
        | Event::Source(_)
        | Event::Assignment(_)
        | Event::Applied(_)
        | Event::Prompts(_)
        | Event::Reservation(_) => return None,
    })
}

/// What a model asked code to do, and what came of it.
pub fn action(action: &Action) -> String {
    let refused = if action.refused { "refused: " } else { "" };
    format!("{} {} -> {refused}{}", name_of(action.kind), action.asked, action.result)
}

fn message(message: &Message) -> String {
    let route = format!("{} to {}", name_of(message.from), name_of(message.to));
    match &message.body {
        Body::Command(command) => {
            let queries: String = command.queries.iter().map(|id| format!(" {id}")).collect();
            format!("COMMAND    {route}: {}{queries}", command.instructions)
        }
        Body::Status(status) => {
            let blocker = status
                .blocker
                .iter()
                .map(|it| format!("; blocked: {}", it.cause))
                .collect::<String>();
            let turn = status.turn.iter().map(|turn| {
                let summaries = turn.summaries.iter().map(|it| format!(", {} summarised", it.id));
                let asks = turn.asks.iter().map(|question| format!("; asks next: {question}"));
                format!(
                    "; context {}{}",
                    percent(turn.context),
                    String::from_iter(summaries.chain(asks))
                )
            });
            let turn = String::from_iter(turn);
            format!(
                "STATUS     {route}: {}{blocker}; proposes {}{turn}",
                status.progress,
                count(status.next.len(), "search")
            )
        }
        Body::Question(question) => format!("QUESTION   {route}: {}", question.text),
        Body::Report(report) => {
            let unresolved: String =
                report.unresolved.iter().map(|it| format!("; unresolved: {it}")).collect();
            format!("REPORT     {route}: {}{unresolved}", report.findings)
        }
    }
}

/// A claim with its source and the search that found it.
pub fn describe_claim(state: &State, claim: &Claim) -> String {
    const INDENT: usize = 21;
    let query = state.query(claim.query).map_or("", |query| &query.proposal.text);
    let line = |text: String| format!("{:INDENT$}{}\n", "", wrap(&text, INDENT));
    let place = [claim.place.section_path(), claim.place.page_name()];
    let place = Vec::from_iter(place.into_iter().flatten()).join(", ");
    let place = if place.is_empty() { place } else { line(format!("at: {place}")) };
    format!(
        "{:<6}{:<15}{}\n",
        claim.id,
        name_of(claim.stance),
        wrap(&format!("“{}”", claim.quote), INDENT)
    ) + &line(format!("in: {} ({})", title(state, &claim.source), claim.source))
        + &place
        + &line(format!("found in round {} by: {query}", claim.round))
}

/// Up to `bytes` of a text on each side of a quote.
pub fn around(text: &str, Span { start, end }: Span, bytes: usize) -> (Span, Span) {
    let before = Span::new(text.floor_char_boundary(start.saturating_sub(bytes)), start);
    (before, Span::new(end, text.floor_char_boundary(end.saturating_add(bytes))))
}
