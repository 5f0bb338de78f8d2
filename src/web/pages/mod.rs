//! One file a page.

mod cell;
pub mod duplicates;
mod extract;
pub mod follow_up;
pub mod full_text;
pub mod graph;
pub mod home;
pub mod live;
pub mod messages;
pub mod original;
pub mod quote;
pub mod report;
pub mod review;
pub mod run_list;
pub mod searches;
pub mod sources;
pub mod start;
pub mod stop;
pub mod table;
