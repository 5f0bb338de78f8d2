//! The graph, the discovery curve, bar charts, forest plots and flow diagrams, as SVG that the
//! style sheet colours.

mod chart;
mod curve;
mod flow;
mod forest;
mod graph;
mod svg;

pub(super) use chart::chart;
pub use curve::curve;
pub(super) use flow::flow;
pub(crate) use flow::flow_file;
pub(super) use forest::forest;
pub use graph::graph;
