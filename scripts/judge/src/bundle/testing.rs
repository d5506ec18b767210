//! What the tests of the stages share.
