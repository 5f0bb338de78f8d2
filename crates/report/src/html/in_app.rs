//! The report and its figures as the app shows them, with links in place of commands.

use super::{Links, render};
use crate::blocks::Block;
use crate::compose::{body, numbering};
use crate::composer::Composer;
use inquest_core::record::SubId;
use inquest_core::state::State;
use maud::{Markup, html};

/// A report in three pieces, so that a page can put its own things between them.
pub struct Report {
    /// The heading, the question, and how sure the answer is.
    pub lead: Markup,
    /// What follows, up to the first section.
    pub grounds: Markup,
    pub rest: Markup,
}

pub fn report(state: &State, links: Links) -> Report {
    let Composer { blocks, lead, .. } = body(state);
    let (lead, blocks) = blocks.split_at(lead);
    let first_section = blocks.iter().position(|it| matches!(it, Block::Heading(2, _)));
    let (grounds, rest) = blocks.split_at(first_section.unwrap_or(blocks.len()));
    let answer = state.answer(SubId::ROOT);
    Report {
        lead: html! {
            div.answer.sure[answer.is_some_and(|it| it.is_sure())].probable[answer.is_some_and(|it| !it.is_sure())] {
                (render(lead, links))
            }
        },
        grounds: render(grounds, links),
        rest: render(rest, links),
    }
}

/// The verification table, the series and the arithmetic, if the run has any. Sources have the
/// numbers that the report gives them.
pub fn figures(state: &State, links: Links) -> Option<Markup> {
    let mut composer = Composer::new(state);
    numbering(state).into_iter().for_each(|source| _ = composer.cite(source));
    composer.verification();
    composer.arithmetic();
    let has_any = !composer.blocks.is_empty();
    composer.sources();
    has_any.then(|| render(&composer.blocks, links))
}
