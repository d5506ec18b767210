//! `search` tests the search against a model of a validator, so it needs no compiler.
//! `header` runs real validators.

mod header;
mod search;
