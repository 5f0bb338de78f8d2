//! The form that starts a run, above the list of runs.

use super::{run_list, start};
use crate::web::app::App;
use crate::web::layout::frame;
use crate::web::request::Request;
use inquest_common::error::Result;
use maud::html;

pub fn page(app: &App, request: &Request) -> Result<String> {
    let main = html! { main id="main" { (start::blank(app)?) (run_list::section(app, request)?) } };
    Ok(frame("Ask", html! {}, main))
}
