//! The graph, the discovery curve and bar charts, as SVG that the style sheet colours.

mod chart;
mod curve;
mod graph;
mod svg;

pub(super) use chart::chart;
pub use curve::curve;
pub use graph::graph;
