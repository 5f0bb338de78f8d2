//! What differs from one API to the next.

use super::reply::Reply;
use crate::traits::Call;
use inquest_http::Request;
use serde_json::Value;

/// One API, which several providers may speak.
pub struct Dialect {
    /// The path of a call, under the server's address.
    pub path: &'static str,
    /// Completes the path of the address that the user gave.
    pub root: fn(given: &str, is_hosted: bool) -> String,
    /// Adds the key and whatever else each request needs.
    pub sign: fn(Request, key: Option<&str>) -> Request,
    pub body: fn(&Options, &Call, Workarounds) -> Value,
    pub read: fn(&Value) -> Option<Reply>,
}

/// What every request to one model shares.
pub struct Options<'a> {
    pub model: &'a str,
    pub effort: &'a str,
    /// The name of the field that limits a reply's length.
    pub cap: &'static str,
    /// The window to ask for, where a request can.
    pub window: Option<usize>,
}

/// Changes to a request, for a server that refused the standard one.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Workarounds {
    pub schema_in_prompt: bool,
    pub other_cap: bool,
    pub no_system_role: bool,
}
