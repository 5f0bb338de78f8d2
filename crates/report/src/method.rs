//! How the search went, and why it stopped.

use super::blocks::Line;
use super::composer::Composer;
use super::phrases::{because, verb};
use super::workflows::search::unseen;
use inquest_common::text::count;
use inquest_core::record::{Form, Rule};

impl Composer<'_> {
    pub fn method(&mut self) {
        let state = self.state;
        let Some(decision) = state.decisions.last() else { return };
        self.heading(2, "How the search went");
        let works = state.setup.works();
        let over =
            works.map(|works| format!(" over {}", count(works, "record"))).unwrap_or_default();
        let failed =
            if state.usage.failed == 0 { "none".into() } else { state.usage.failed.to_string() };
        let opposed = state.searched().filter(|(_, branch)| branch.opposed).count();
        let opposing = match opposed {
            0 => "was not searched for".into(),
            _ if state
                .searched()
                .all(|(sub, branch)| branch.opposed || sub.topic.form == Form::Fact) =>
            {
                "was searched for".to_string()
            }
            some => {
                format!("was searched for in {some} of {} subquestions", state.searched().count())
            }
        };
        let text = format!(
            "{} in {}{over}; {failed} failed. Of {} read, {} {} relevant. Opposing evidence {opposing}. \
             The search stopped because {}. Relevant sources still unseen: {}. For details: ",
            count(state.usage.queries, "search"),
            count(decision.round as usize, "round"),
            count(decision.read, "source"),
            decision.relevant,
            verb(decision.relevant, "was", "were"),
            because(state, decision),
            unseen(state, decision),
        );
        let mut line =
            Line::new().text(text).code(format!("inquest why {}", state.short_id())).text(".");
        if let Some(usage) = super::prose::usage(state) {
            line = line.text(format!(" {usage}"));
        }
        if decision.stop == Some(Rule::BLOCKED) {
            line = line
                .text(" To go on once that is mended: ")
                .code(format!("inquest resume {}", state.short_id()))
                .text(".");
        }
        self.paragraph(line);
        self.failures();
    }
}
