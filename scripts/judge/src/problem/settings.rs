//! `[package.metadata.judge]`.

use crate::terminal::shown;
use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use serde::de::DeserializeOwned;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// In seconds.
    pub time_limit: f64,
    /// In MB.
    pub memory_limit: u32,
    pub max_size: usize,
    pub tolerance: Option<f64>,
    pub checker: Option<String>,
    // These three are only checked here. `one_key` reads them, so that a problem can be found
    // and bundled whatever is wrong with its other keys.
    problem: bool,
    aliases: Vec<String>,
    exclude: Vec<String>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            time_limit: 2.0,
            memory_limit: 256,
            max_size: 10,
            tolerance: None,
            checker: None,
            problem: true,
            aliases: Vec::new(),
            exclude: Vec::new(),
        }
    }
}

impl Settings {
    pub fn of(package: &Package) -> Result<Settings> {
        let read = Option::<Settings>::deserialize(&package.metadata["judge"]);
        let settings = read.with_context(|| place(package))?.unwrap_or_default();
        ensure!(
            settings.time_limit > 0.0 && settings.memory_limit > 0 && settings.max_size > 0,
            "{}: time-limit, memory-limit and max-size must be above 0",
            place(package)
        );
        let tolerance = settings.tolerance.unwrap_or_default();
        ensure!(tolerance >= 0.0, "{}: tolerance must not be below 0", place(package));
        Ok(settings)
    }
}

pub fn one_key<T: DeserializeOwned>(package: &Package, key: &str) -> Result<Option<T>> {
    let read = Option::<T>::deserialize(&package.metadata["judge"][key]);
    read.with_context(|| format!("`{key}` {}", place(package)))
}

fn place(package: &Package) -> String {
    format!("in [package.metadata.judge] of {}", shown(package.manifest_path.as_std_path()))
}
