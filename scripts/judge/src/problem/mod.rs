//! Problems: their definition, their names, their settings and samples, and how to create one.

pub mod catalogue;
pub mod creation;
mod definition;
mod generators;
pub mod import;
mod installation;
mod metadata;
mod protection;
pub mod samples;
mod settings;
mod validation;

pub use definition::{Companion, Method, Problem};
pub use definition::{CHECKER, EXPLAIN, GENERATE, TEXTBOOK};
pub use generators::Generators;
pub use protection::protect;
pub use settings::{CheckerOrder, Ignored, Settings, USUAL_TESTS};
pub use validation::{Built, Validator};
