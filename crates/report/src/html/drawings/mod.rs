//! The graph, the discovery curve, bar charts and forest plots, as SVG that the style sheet colours.

mod chart;
mod curve;
mod forest;
mod graph;
mod svg;

pub(super) use chart::chart;
pub use curve::curve;
pub(super) use forest::forest;
pub use graph::graph;
