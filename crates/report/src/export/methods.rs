//! A review's methods paragraph and flow diagram, to go into a manuscript.

use super::{Export, Render};
use crate::blocks::{Block, Line};
use crate::composer::Composer;
use crate::prisma::{Diagram, Flow, methods};
use inquest_core::export_metadata::ExportMetadata;
use inquest_core::state::State;

pub const FORMAT: Export = Export {
    names: &["methods"],
    help: "A review's methods paragraph and flow diagram, in Markdown; for Word with -o FILE.docx",
    extension: "md",
    media_type: "text/markdown; charset=utf-8",
    render: Render::Methods(compose),
};

fn compose(state: &State, export_metadata: &ExportMetadata) -> Vec<Block> {
    let (mut text, flow) = (Composer::new(state), Flow::of(state));
    text.heading(1, "Study selection");
    text.unfinished(&flow);
    text.paragraph(Line::new().text(methods(state, &flow)));
    text.blocks.push(Block::Flow(Diagram::of(&flow)));
    let check = format!("inquest verify {} --seal {}", state.short_id(), export_metadata.head);
    text.paragraph(Line::new().text("To check this record: ").code(check));
    text.blocks
}
