//! Clients of language model servers. A new provider is an entry in `providers`, and a new API
//! is one file that defines a `Dialect`.

mod anthropic;
mod api_error;
mod coerce;
mod decode;
mod dialect;
mod endpoint;
mod lenient_json;
mod ollama;
mod openai;
mod providers;
mod reply;
mod schema;
mod server;
#[cfg(test)]
mod tests;

pub use crate::traits::{Call, Completion};
pub use decode::decode;
pub use endpoint::server_address;
pub use providers::hosted_provider;
pub use schema::schema_of;
pub use server::Server;
