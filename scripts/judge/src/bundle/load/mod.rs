//! The second stage: joins the files of each crate into one text, which no longer needs Cargo.
//!
//! A file goes through `configure` (`cfg`), `comments`, `old_syntax`, `inactive` (disabled code)
//! and `embed` (`include!`, `env!`). Then `modules` loads its child modules in the same way.

mod comments;
mod conditions;
mod configure;
mod embed;
mod environment;
mod examples;
mod inactive;
mod modules;
mod old_syntax;
mod sources;

pub use comments::drop_docs;
pub use embed::UNSET;
pub use sources::Sources;
