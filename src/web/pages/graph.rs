//! The graph of subquestions, round by round.

use crate::web::view::View;
use inquest_report::html::drawings;
use inquest_report::round_line;
use maud::{Markup, html};

pub fn page(view: &View) -> Markup {
    let (state, decisions) = (view.state, &view.state.decisions);
    let asked = view.request.get("step").and_then(|step| step.parse().ok());
    let step = asked.unwrap_or(decisions.len()).clamp(1, decisions.len().max(1));
    let decision = decisions.get(step - 1);
    html! {
        h1 { "The subquestions" }
        @if decisions.len() > 1 {
            form data-auto {
                label {
                    span { "Replay it round by round" }
                    input type="range" name="step" min="1" max=(decisions.len()) value=(step);
                }
            }
        }
        div id="result" {
            @if let Some(decision) = decision {
                p role="status" { (round_line(state, decision)) }
            } @else {
                p.muted { "No round has ended yet." }
            }
            (drawings::graph(state, decision))
        }
    }
}
