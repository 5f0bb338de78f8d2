//! Gives a source that a person has ruled relevant the quote that it lacks.

use super::admit;
use crate::context::Context;
use inquest_analysis::read::verdicts;
use inquest_common::error::Result;
use inquest_core::record::*;

/// Does nothing unless the source was overruled to relevant and has no claim.
pub fn quote_source(cx: &mut Context, subquestion: SubId, source: &SourceId) -> Result<()> {
    let state = cx.state();
    let Some((sub, branch)) = state.graph.get(subquestion).zip(state.branches.get(&subquestion))
    else {
        return Ok(());
    };
    let is_accepted = branch.overruled.get(source).is_some_and(|it| it.relevant);
    let is_quoted = branch.claims.iter().any(|&at| state.claims[at].source == *source);
    let judgment = state.judgments_so_far().find(|it| it.reading.source == *source);
    let Some(judgment) = judgment.filter(|_| is_accepted && !is_quoted) else { return Ok(()) };
    let (reading, ask) = (judgment.reading.clone(), sub.topic.ask.clone());
    let mut quote = verdicts::finding(&*cx.journal.document(source)?, &ask);
    if !cx.quote_rules.overruled_is_direct {
        quote.stance = Stance::Nearby;
    }
    admit::admit_quote(cx, subquestion, &reading, &quote)
}
