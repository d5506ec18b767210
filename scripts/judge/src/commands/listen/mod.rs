//! `listen`: creates each problem that the Competitive Companion browser extension sends.

mod command;
mod http;
mod task;

pub use command::run;
