//! The types through which every stage reads and edits Rust code.
//!
//! A [`Source`] is text that remembers where each piece came from. Stages change it only through
//! [`Edits`]. A [`Syntax`] adds its tokens. Most stages use tokens and not `syn`'s tree, because
//! tokens also show the inside of macros. A stage calls [`walk()`], and asks each [`Cursor`] what
//! starts there and what surrounds it.

mod cursor;
mod imports;
mod parsed;
mod recognise;
mod source;
mod stream;
mod token;
mod walk;

pub use cursor::{cursors, Cursor};
pub use imports::{flatten, reduced, Import, STANDARD};
pub use parsed::{is_notice, span_of, Syntax, SyntaxError};
pub use recognise::{rule_outputs, Attribute, Call, ExternCrate, ModuleItem, Visibility};
pub use source::{Edits, File, Source};
pub use token::{comma_parts, name_of, range_of, starts_with, Kind, Token};
pub use walk::walk;
