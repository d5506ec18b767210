//! The second stage: each crate as one text, with all that depends on the workspace worked in.
//!
//! A file goes through `configure` (`cfg`), `comments`, `old_syntax`, `inactive` (what is off),
//! `embed` (`include!`, `env!`) and `modules`, which loads its children in the same way.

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
pub use conditions::JUDGES;
pub use sources::Sources;
