//! The graph of subquestions, round by round.

use crate::web::view::View;
use inquest_common::text::{count, grouped};
use inquest_core::record::Decision;
use inquest_report::html::drawings;
use maud::{Markup, html};

pub fn page(view: &View) -> Markup {
    let (state, decisions) = (view.state, &view.state.decisions);
    let asked = view.request.get("step").and_then(|step| step.parse().ok());
    let step = asked.unwrap_or(decisions.len()).clamp(1, decisions.len().max(1));
    let decision = decisions.get(step - 1);
    // The last decision knows nothing of what was overruled or added after it.
    let is_steered = view.history.is_steered && step >= decisions.len();
    html! {
        h1 { "How the question was divided" }
        p.muted { "Each subquestion is searched for by itself, until it has enough evidence." }
        @if decisions.len() > 1 {
            form data-auto {
                label {
                    span { "Step through the rounds of searching" }
                    input type="range" name="step" min="1" max=(decisions.len()) value=(step);
                }
            }
        }
        div id="result" {
            @if let Some(decision) = decision {
                p role="status" {
                    @if is_steered { "As it stands now, with the changes made after the last round." } @else { (round_summary(decision)) }
                }
            } @else {
                p.muted { "No round has ended yet." }
            }
            (drawings::graph(state, decision.filter(|_| !is_steered)))
        }
    }
}

pub fn round_summary(decision: &Decision) -> String {
    let Decision { round, read, relevant, .. } = decision;
    format!(
        "Round {round}: {} read so far, {} relevant.",
        count(*read, "source"),
        grouped(*relevant)
    )
}
