//! A run, explained: its answer, its searches, and each stop rule, round by round, value against threshold.

use super::phrases::{at_least, because, confidence, percent, reviewed};
use super::workflows::wording;
use super::{gist, why_answers};
use inquest_core::record::{Action, Decision, Measure, Rule, Standing, SubId, name_of};
use inquest_core::state::State;
use inquest_core::stop::{label, measures};

/// A longer run shows its first rounds and its last.
const FIRST_COLUMNS: usize = 2;
const MAX_COLUMNS: usize = 10;
const CURVE_POINTS: usize = 40;

pub fn why(state: &State, all_rounds: bool) -> String {
    let id = state.short_id();
    let question = state.start.question.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut text = format!("Run {id}: {question}\n\n");
    let Some(last) = state.decisions.last() else {
        return text
            + &format!("No round has ended yet. If it is not running: inquest resume {id}\n");
    };
    if state.seeks_answers() {
        let answer = match state.cell_checks.is_empty() {
            true => gist::outcome(state, state.attempt(SubId::ROOT)),
            false => gist::with_confidence(super::cells::overall_answer(state).as_deref()),
        };
        text += &format!("Answer: {answer}.\n");
    }
    text += &match state.stopped_by() {
        Some(_) => format!("Stopped after round {}: {}.\n", last.round, because(state, last)),
        None if last.stop.is_some() && state.is_screened_by_people() => format!(
            "Not stopped: answers have changed since it stopped in round {}. If it is not running: inquest resume {id}\n",
            last.round
        ),
        None => format!(
            "Not stopped: no rule was met by round {}. If it is not running: inquest resume {id}\n",
            last.round
        ),
    };
    if state.is_screened_by_people() && state.stopped_by().is_none() {
        let (read, open) = (state.read.len(), state.unsettled().len());
        text += &format!(
            "So far {read} answered, of which {} included and {open} not settled. The table ends at round {}.\n",
            state.sought().len(),
            last.round
        );
    }
    text.extend(state.reviews.iter().map(|review| reviewed(review) + "\n"));
    text.extend(super::steering::by_assistant(state).map(|line| line + "\n"));
    let open =
        state.searched().filter(|(sub, _)| last.standing.get(&sub.id) == Some(&Standing::Gap));
    let open: String = open.map(|(sub, _)| format!("  {}  {}\n", sub.id, sub.topic.text)).collect();
    if !open.is_empty() {
        text += &format!("This does not mean that all is answered. Still open:\n{open}");
    }
    text += &why_answers::answers(state);
    text += &actions(state);
    let shown = |at: usize| {
        all_rounds
            || at < FIRST_COLUMNS
            || at + MAX_COLUMNS - FIRST_COLUMNS >= state.decisions.len()
    };
    let columns: Vec<usize> = (0..state.decisions.len()).filter(|&at| shown(at)).collect();
    text += &format!("\n{}", table(state, &columns, last));
    text += "\nA rule stops the run when all of its lines are met (for budget or a failed model, any one).\nIf several do, the highest in this table is named.\n";
    if columns.len() < state.decisions.len() {
        text += &format!("Some rounds are left out. All of them: inquest why {id} --all\n");
    }
    text += &format!("\nRelevant sources so far   {}\n", curve(&state.decisions));
    for (label, details) in super::method::details(state, last) {
        text += &format!("{label:<26}{}\n", wrap(&details, 26));
    }
    let wording = wording(state);
    text += &format!("{:<26}{}\n", wording.unseen_label, wrap(&(wording.unseen)(state, last), 26));
    text + &format!(
        "\nEvery search and judgment:  inquest log {id}\n{}\n",
        (wording.next_step)(state)
    )
}

fn actions(state: &State) -> String {
    let line =
        |it: &Action| format!("  round {:<4}{}\n", it.round, wrap(&super::log::action(it), 12));
    let lines = String::from_iter(state.actions.iter().map(line));
    if lines.is_empty() { lines } else { format!("\nWhat the model had code do\n{lines}") }
}

fn table(state: &State, columns: &[usize], last: &Decision) -> String {
    let decisions = &state.decisions;
    let row = |rule: &str, label: &str, cell: &dyn Fn(usize) -> String, end: &str| {
        let cells: String = columns.iter().map(|&at| format!("{:>7}", cell(at))).collect();
        format!("{rule:<12}{label:<30}{cells}   {end}").trim_end().to_string() + "\n"
    };
    let gained = |at: usize, of: fn(&Decision) -> usize| {
        (of(&decisions[at]) as i64
            - at.checked_sub(1).map_or(0, |before| of(&decisions[before])) as i64)
            .to_string()
    };
    let mut text = row("Round", "", &|at| decisions[at].round.to_string(), "Stops at");
    text += &row("", "new sources read", &|at| gained(at, |it| it.read), "");
    text += &row("", "newly found relevant", &|at| gained(at, |it| it.relevant), "");
    text += "\n";
    for check in &last.checks {
        for (line, measure) in measures(state, check).enumerate() {
            let of = |at: usize| {
                decisions[at].check(check.rule).and_then(|check| check.measure(&measure.name))
            };
            let name = if line == 0 { name_of(check.rule) } else { String::new() };
            let is_cause = check.fired && measure.met && (check.rule != Rule::BLOCKED || line > 0);
            let end = format!("{:<10}{}", threshold(measure), if is_cause { "<- met" } else { "" });
            text += &row(&name, label(&measure.name), &|at| of(at).map_or("-".into(), value), &end);
        }
    }
    text + &row(
        "Decision",
        "",
        &|at| if decisions[at].stop.is_some() { "STOP" } else { "go on" }.into(),
        "",
    )
}

/// A measure's name, value and threshold, as a reader knows them.
pub fn measure_cells(measure: &Measure) -> [String; 3] {
    [label(&measure.name).into(), value(measure), threshold(measure)]
}

fn value(measure: &Measure) -> String {
    let Some(value) = measure.value else { return "-".into() };
    match measure.name.as_str() {
        "asked" | "model_down" => if measure.met { "yes" } else { "no" }.into(),
        "covered" | "providers_down" => format!("{value}/{}", measure.threshold),
        "seen" => percent(value),
        "seconds" => format!("{value:.1}"),
        "recall_low" => at_least(value),
        "confidence" => confidence(value),
        "p_value" | "usd" => format!("{value:.3}"),
        "tokens" => format!("{:.0}k", value / 1e3),
        _ => value.to_string(),
    }
}

fn threshold(measure: &Measure) -> String {
    match measure.name.as_str() {
        "asked" | "model_down" => "yes".into(),
        "covered" | "providers_down" => "all".into(),
        "seen" => percent(measure.threshold),
        "recall_low" => at_least(measure.threshold),
        "p_value" => format!("{:.3}", measure.threshold),
        _ => measure.threshold.to_string(),
    }
}

/// Relevant sources by round, as bars and numbers.
fn curve(decisions: &[Decision]) -> String {
    let step = decisions.len().div_ceil(CURVE_POINTS).max(1);
    let mut points: Vec<usize> =
        decisions.iter().rev().step_by(step).map(|decision| decision.relevant).collect();
    points.reverse();
    let most = points.iter().copied().max().unwrap_or(0).max(1) as f64;
    let bar = |&found: &usize| {
        "▁▂▃▄▅▆▇█".chars().nth((found as f64 / most * 7.0) as usize).unwrap_or('█')
    };
    let numbers: Vec<String> = points.iter().map(ToString::to_string).collect();
    let numbers = match numbers.as_slice() {
        [first, .., last] if numbers.len() > MAX_COLUMNS => format!("{first} … {last}"),
        _ => numbers.join(", "),
    };
    format!("{}  {numbers}", points.iter().map(bar).collect::<String>())
}

/// Breaks a text into lines that go on at `indent`.
pub fn wrap(text: &str, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let options = textwrap::Options::new(96).initial_indent(&margin).subsequent_indent(&margin);
    textwrap::fill(&text.split_whitespace().collect::<Vec<_>>().join(" "), options)
        .trim_start()
        .into()
}
