//! The lead model's part in the plan.

use super::calls;
use crate::context::Context;
use inquest_analysis::Draft;
use inquest_analysis::llm::planning::{self, Plan};
use inquest_common::error::Result;
use inquest_core::record::Role;

/// Adds the lead's subquestions to the rules' plan. With no usable reply, that plan stands.
pub async fn extend_plan(cx: &mut Context, by_rules: Vec<Draft>) -> Result<Vec<Draft>> {
    if cx.team().is_none() {
        return Ok(by_rules);
    }
    // The lead's perspectives replace the policy's stock ones.
    let mut drafts = by_rules.clone();
    drafts.retain(|draft| draft.topic.role != Role::Perspective);
    let job = planning::plan(cx.state(), &drafts);
    let Some(plan) = calls::ask::<Plan>(cx, vec![job]).await?.pop().flatten() else {
        return Ok(by_rules);
    };
    plan.add_to(cx.state(), &mut drafts);
    Ok(drafts)
}
