//! The graph of subquestions, round by round.

use crate::web::layout::{View, field, muted};
use inquest_report::html::{Html, drawings, el};
use inquest_report::round_line;

pub fn page(view: &View) -> Html {
    let (state, decisions) = (view.state, &view.state.decisions);
    let asked = view.ask.get("step").and_then(|step| step.parse().ok());
    let step = asked.unwrap_or(decisions.len()).clamp(1, decisions.len().max(1));
    let decision = decisions.get(step - 1);
    let slider = el("input")
        .attr("type", "range")
        .attr("name", "step")
        .attr("min", 1)
        .attr("max", decisions.len())
        .attr("value", step);
    let form = el("form").attr("data-auto", "").with(field("Replay it round by round", slider));
    let graph = el("div")
        .attr("id", "result")
        .all(decision.map(|it| el("p").attr("role", "status").with(round_line(state, it))))
        .all(decision.is_none().then(|| muted("No round has ended yet.")))
        .with(drawings::graph(state, decision));
    Html::from_iter(
        [el("h1").with("The subquestions")]
            .into_iter()
            .chain((decisions.len() > 1).then_some(form))
            .chain([graph]),
    )
}
