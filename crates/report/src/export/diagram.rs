//! A review's flow diagram, as a picture.

use super::{Export, Render};
use crate::Content;
use crate::html::drawings::flow_file;
use crate::prisma::{Diagram, Flow};

pub const FORMAT: Export = Export {
    names: &["flow", "svg"],
    help: "A review's PRISMA 2020 flow diagram, in SVG",
    extension: "svg",
    media_type: "image/svg+xml",
    render: Render::Screening(|state, _| Content::Text(flow_file(&Diagram::of(&Flow::of(state))))),
};
