//! The one HTTP client: limits, pacing, retries, and the guard on addresses.

mod client;
mod download;
mod exchange;
mod guard;
mod lock;
mod pace;
mod page;
mod pause;
mod robots;
mod throttle;

pub use client::{AGENT, Client, connect};
pub use exchange::{Fault, Request, Response};
pub use guard::Guard;
pub use pace::Pace;
pub use page::Arrival;
pub use pause::Pausable;
pub use reqwest::Method;
pub use robots::Robots;
