//! The models that run in this process. To add one, write its file and name it below.

mod entry;

pub use entry::{Entry, New, Task};

inquest_common::register! {
    /// For each task, the first that does it is used.
    pub const ALL: [Entry] = each MODEL;
    mod ms_marco_minilm;
    mod deberta_mnli;
    mod all_minilm;
    mod tinyroberta_squad;
    mod flan_t5;
}
