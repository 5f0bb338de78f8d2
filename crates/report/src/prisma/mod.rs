//! A review as PRISMA 2020 reports it. The counts, the diagram, the methods paragraph and the
//! exports all come from one list of records, so they agree.

mod diagram;
mod flow;
mod methods;
mod records;

pub use diagram::{Diagram, FlowBox, FlowRow};
pub use flow::{Flow, present_decision};
pub use methods::methods;
pub use records::{Disposition, STAGES, ScreenedRecord, screened, stage_name};
