//! The stored vocabulary. These types are the file format: a change here is a change to
//! what old ledgers mean. No I/O.

mod action;
mod answer;
mod appraisal;
mod changes;
mod decision;
mod deferral;
mod draft;
mod duplicates;
mod edits;
mod effect;
mod event;
mod figure;
mod finding;
mod grid;
mod ids;
mod message;
mod model;
mod prose;
mod query;
mod question;
mod retraction;
mod run;
mod screening;
mod source;
mod study;
mod subquestion;
mod survey;
mod table;
mod trial;

pub use action::*;
pub use answer::*;
pub use appraisal::*;
pub use changes::*;
pub use decision::*;
pub use deferral::*;
pub use draft::*;
pub use duplicates::*;
pub use edits::*;
pub use effect::*;
pub use event::*;
pub use figure::*;
pub use finding::*;
pub use grid::*;
pub use ids::*;
pub use inquest_common::failure::*;
pub use inquest_common::hash::*;
use inquest_common::is_default;
pub use inquest_document::{
    Change, Document, Duplicate, Extent, Mark, MarkKind, Meta, Metric, Period, Place, Quantity,
    Span,
};
pub use message::*;
pub use model::*;
pub use prose::*;
pub use query::*;
pub use question::*;
pub use retraction::*;
pub use run::*;
pub use screening::*;
pub use source::*;
pub use study::*;
pub use subquestion::*;
pub use survey::*;
pub use table::*;
pub use trial::*;

/// The name under which a unit variant is stored, such as `support`.
pub fn name_of(value: impl serde::Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}
