//! Why the run stopped, where other settings would have, and what a person makes of that.

use crate::engine;
use crate::error::Result;
use crate::record::*;
use crate::report::html::{Element, Html, badge, drawings, el, row, table};
use crate::report::{because, count, measure_cells, reviewed, unseen, verdict};
use crate::state::State;
use crate::stop::Replay;
use crate::web::layout::{View, alert, button, field, link, muted};
use std::collections::HashSet;

const ROUNDS_SHOWN: usize = 8;
const CLAIMS_SHOWN: usize = 25;

/// Each control's setting and label, and whether it is for a review, another run, or both.
const CONTROLS: [(&str, &str, Option<bool>); 10] = [
    ("stop.recall.target", "Recall target", Some(true)),
    ("stop.recall.confidence", "Confidence", Some(true)),
    ("budget.rounds", "Rounds, at most", Some(false)),
    ("budget.queries", "Searches, at most", Some(false)),
    ("budget.sources", "Sources read, at most", None),
    ("budget.seconds", "Seconds, at most", Some(false)),
    ("stop.coverage.origins", "Origins a subquestion needs", Some(false)),
    ("stop.coverage.fact_origins", "Origins a plain fact needs", Some(false)),
    ("stop.duplicates.share", "Share of results already seen", Some(false)),
    ("stop.duplicates.rounds", "…this many rounds running", Some(false)),
];
const MODEL_CONTROLS: [(&str, &str); 2] =
    [("budget.tokens", "Tokens, at most"), ("budget.usd", "Dollars, at most (-1: any)")];

/// Each with its present value.
fn controls(state: &State) -> Vec<(&'static str, &'static str, f64)> {
    let (policy, is_review) = (state.policy.to_value(), state.policy.review.screen);
    let own = CONTROLS
        .into_iter()
        .filter(|it| it.2.is_none_or(|only| only == is_review))
        .map(|it| (it.0, it.1));
    let all = own.chain(MODEL_CONTROLS.into_iter().filter(|_| state.policy.has_model()));
    all.filter_map(|(key, label)| {
        Some((key, label, policy.pointer(&format!("/{}", key.replace('.', "/")))?.as_f64()?))
    })
    .collect()
}

/// The settings that the request changes.
pub fn overrides(view: &View) -> Vec<String> {
    let changed = |(key, _, now): (&str, &str, f64)| {
        view.ask
            .get(key)
            .filter(|given| given.parse() != Ok(now))
            .map(|given| format!("{key}={given}"))
    };
    controls(view.state).into_iter().filter_map(changed).collect()
}

pub fn page(view: &View) -> Html {
    let state = view.state;
    let Some(last) = state.decisions.last() else { return muted("No round has ended yet.").into() };
    let headline = match state.stopped_by() {
        Some(_) => {
            format!("It stopped after round {} because {}.", last.round, because(state, last))
        }
        None => format!("No rule had stopped it by round {}.", last.round),
    };
    let gaps =
        state.searched().filter(|(sub, _)| last.standing.get(&sub.id) == Some(&Standing::Gap));
    let gaps = Vec::from_iter(gaps.map(|(sub, _)| format!("“{}”", sub.topic.text))).join(", ");
    let (round, outcome) = what_if(view).unwrap_or_else(|error| (None, alert(&error)));
    let input = |(key, label, now): (&str, &str, f64)| {
        let value = view.ask.get(key).map_or(now.to_string(), String::from);
        let step = if key.contains("recall") || key.ends_with("share") || key.ends_with("usd") {
            "0.01"
        } else {
            "1"
        };
        field(
            label,
            el("input")
                .attr("type", "number")
                .attr("name", key)
                .attr("step", step)
                .attr("value", value)
                .attr("form", "search-on")
                .attr("data-tries", ""),
        )
    };
    el("div")
        .with(el("h1").with("Was it right to stop?"))
        .with(el("p").with(el("strong").with(headline)).all((!gaps.is_empty()).then(|| format!(" Still open: {gaps}"))))
        .all(state.reviews.iter().map(|review| el("p").class("note").with(reviewed(review))))
        .with(el("div").attr("id", "curve").with(drawings::curve(&state.decisions, round)))
        .with(muted(format!("Relevant sources still unseen: {}.", unseen(state, last).trim_end_matches('.'))))
        .with(el("h2").with("With other settings"))
        .with(el("div").class("card").with(el("div").class("fields").all(controls(state).into_iter().map(input))).with(outcome.attr("id", "result").attr("aria-live", "polite")))
        .all(view.has_report().then(|| choice(view)))
        .with(el("h2").with("Each rule against its threshold"))
        .with(rules(&state.decisions, last))
        .with(muted("A rule stops the run when all of its lines are met; for a budget or a failed model, any one. If several do, the highest is named."))
        .into()
}

/// The round at which the request's settings would have stopped the run, and what that costs.
fn what_if(view: &View) -> Result<(Option<u32>, Element)> {
    let (state, overrides) = (view.state, overrides(view));
    if overrides.is_empty() {
        return Ok((None, el("div").with(muted("Change a setting to see where the run would have stopped, and which quotes would be lost. Nothing is searched."))));
    }
    let mut replay = Replay::new(&overrides);
    replay.check_overrides(state)?;
    engine::replay(view.ledger, &state.run, &mut replay)?;
    let Some(stop) = replay.would_stop else {
        let text =
            format!("It would have gone on past round {}, where the record ends.", state.round);
        return Ok((
            None,
            el("div").with(
                el("p")
                    .with(el("strong").with(text))
                    .with(" To find out what lies beyond, search on with these settings."),
            ),
        ));
    };
    let earlier = engine::load_until(view.ledger, &state.run, stop.event)?;
    let had = HashSet::<_>::from_iter(earlier.standing_claims().iter().map(|claim| claim.id));
    let lost = Vec::from_iter(
        state.standing_claims().into_iter().filter(|claim| !had.contains(&claim.id)),
    );
    let Decision { round, read, stop: rule, .. } = stop.decision;
    let answer = |state: &State| {
        state
            .graph
            .get(SubId::ROOT)
            .filter(|_| !state.policy.review.screen)
            .map(|root| verdict(state, root).to_lowercase())
    };
    let differs = answer(&earlier).zip(answer(state)).filter(|(then, now)| then != now);
    let text = format!(
        "It would have stopped after round {round} ({}), with {} read.",
        name_of(rule),
        count(read, "source")
    );
    let summary = el("p")
        .with(el("strong").with(text))
        .all(
            differs
                .map(|(then, now)| format!(" The answer would have been “{then}”, not “{now}”.")),
        )
        .with(if lost.is_empty() {
            " No quote would be lost.".into()
        } else {
            format!(" You would lose {}:", count(lost.len(), "quote"))
        });
    let items = lost.iter().take(CLAIMS_SHOWN).map(|claim| {
        let cite = link(view.quote_url(claim.id), claim.id.to_string()).class("cite");
        el("li").with(badge(&name_of(claim.stance))).with(format!(" “{}” ", claim.quote)).with(cite)
    });
    let more = (lost.len() > CLAIMS_SHOWN)
        .then(|| muted(format!("And {} more.", lost.len() - CLAIMS_SHOWN)));
    Ok((Some(round), el("div").with(summary).with(el("ul").class("plain").all(items)).all(more)))
}

fn choice(view: &View) -> Element {
    let input = |name| el("input").attr("name", name);
    let accept = view
        .form("accept")
        .class("card")
        .with(el("h3").with("Accept the stop"))
        .with(field(
            "Note",
            input("note").attr("required", "").attr("placeholder", "why this is enough"),
        ))
        .with(button("Accept"));
    let add =
        (!view.state.policy.review.screen).then(|| field("A subquestion to add", input("add")));
    let search_on = view
        .form("search-on")
        .class("card")
        .attr("id", "search-on")
        .with(el("h3").with("Search on, with the settings above"))
        .with(field("A search to add", input("query")))
        .all(add)
        .with(field("Note", input("note")))
        .with(button("Search on").class("primary"));
    el("div")
        .with(el("h2").with("Your decision"))
        .with(muted("Either is recorded in the ledger."))
        .with(el("div").class("pair").with(accept).with(search_on))
}

fn rules(decisions: &[Decision], last: &Decision) -> Element {
    let shown = &decisions[decisions.len().saturating_sub(ROUNDS_SHOWN)..];
    let rounds = shown.iter().map(|decision| format!("Round {}", decision.round));
    let head = ["Rule".into(), "Measure".into()]
        .into_iter()
        .chain(rounds)
        .chain(["Stops at".into(), String::new()]);
    let mut rows = Vec::new();
    for check in &last.checks {
        for (line, measure) in check.measures.iter().enumerate() {
            let [label, _, threshold] = measure_cells(measure);
            let name =
                el("strong").with(if line == 0 { name_of(check.rule) } else { String::new() });
            let values = shown.iter().map(|decision| {
                let then = decision.check(check.rule).and_then(|it| it.measure(&measure.name));
                Html::from_iter(then.map(|it| measure_cells(it)[1].clone()))
            });
            let met = Html::from_iter((check.fired && measure.met).then(|| badge("met")));
            let cells = [name.into(), label.into()]
                .into_iter()
                .chain(values)
                .chain([threshold.into(), met]);
            rows.push(row(cells).attr_if(last.stop == Some(check.rule), "class", "chosen"));
        }
    }
    table(head, rows)
}
