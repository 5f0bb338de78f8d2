//! The graph, the discovery curve, bar charts, forest plots and flow diagrams, as SVG that the
//! style sheet colours.

mod answers;
mod chart;
mod curve;
mod flow;
mod forest;
mod graph;
mod svg;

pub use answers::answers;
pub(super) use chart::chart;
pub(super) use curve::curve;
pub use curve::narrow_curve;
pub(super) use flow::flow;
pub(crate) use flow::flow_file;
pub(super) use forest::forest;
pub use graph::graph;
