//! The `metadata.yaml` of a problem from testcase.ac.

use crate::files;
use crate::terminal::shown;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

pub const METADATA: &str = "metadata.yaml";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub title: Option<String>,
    pub external_link: Option<String>,
    pub time_limit_ms: Option<f64>,
    pub memory_limit_mb: Option<f64>,
    pub is_special_judge: bool,
    pub output_only: bool,
    /// The languages of some files, by their names.
    codes: Option<BTreeMap<String, String>>,
}

impl Metadata {
    /// The metadata in the `bytes` of that file of `folder`.
    pub fn parse(bytes: &[u8], folder: &Path) -> Result<Metadata> {
        let read: Option<Metadata> = serde_saphyr::from_slice(bytes)
            .with_context(|| format!("cannot read {}", shown(&folder.join(METADATA))))?;
        Ok(read.unwrap_or_default())
    }

    /// The metadata that an import has copied to `folder`, if it had any.
    pub fn of_copy(folder: &Path) -> Result<Metadata> {
        if !folder.join(METADATA).is_file() {
            return Ok(Metadata::default());
        }
        Metadata::parse(&files::read(&folder.join(METADATA))?, folder)
    }

    pub fn is_for_pypy(&self, file: &str) -> bool {
        self.codes.as_ref().and_then(|codes| codes.get(file)).is_some_and(|code| code == "pypy3")
    }
}
