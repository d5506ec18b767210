//! Reads and checks a problem's settings, from `[package.metadata.judge]` in its manifest.

use crate::terminal::shown;
use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use serde::de::DeserializeOwned;
use serde::Deserialize;
use std::collections::BTreeMap;

/// How many generated inputs `test` adds for a problem with a validator, or an imported one.
pub const USUAL_TESTS: usize = 100;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// In seconds.
    pub time_limit: f64,
    /// Whether slower languages get more time.
    pub extra_time: bool,
    /// In MB.
    pub memory_limit: u32,
    pub max_size: usize,
    pub tolerance: Option<f64>,
    pub ignore: Vec<Ignored>,
    pub checker: Option<String>,
    pub checker_order: Option<CheckerOrder>,
    pub generator: Option<Programs>,
    pub worst: Option<Programs>,
    pub validator: Option<String>,
    reference: Option<Programs>,
    /// How many generated inputs `test` adds after the samples.
    pub generated_tests: Option<usize>,
    alias: BTreeMap<String, AliasLimits>,
    // These three are only checked here. `one_key` reads them, so that a problem can be found
    // and bundled whatever is wrong with its other keys.
    problem: bool,
    aliases: Vec<String>,
    exclude: Vec<String>,
}

/// A difference between two answers that does not count.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Ignored {
    Spacing,
    Case,
}

/// The order of the three files that a checker takes.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum CheckerOrder {
    /// The input, the program's output, the expected answer.
    Testlib,
    /// The input, the expected answer, the program's output.
    Baekjoon,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`generator`, `worst` and `reference` take a program in quotes, or a list of them"
)]
pub enum Programs {
    One(String),
    Several(Vec<String>),
}

impl Programs {
    pub fn list(&self) -> &[String] {
        match self {
            Programs::One(program) => std::slice::from_ref(program),
            Programs::Several(programs) => programs,
        }
    }
}

/// The limits that change when the problem is called by one alias.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct AliasLimits {
    time_limit: Option<f64>,
    memory_limit: Option<u32>,
    max_size: Option<usize>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            time_limit: 2.0,
            extra_time: true,
            memory_limit: 256,
            max_size: 10,
            tolerance: None,
            ignore: Vec::new(),
            checker: None,
            checker_order: None,
            generator: None,
            worst: None,
            validator: None,
            reference: None,
            generated_tests: None,
            alias: BTreeMap::new(),
            problem: true,
            aliases: Vec::new(),
            exclude: Vec::new(),
        }
    }
}

impl Settings {
    pub fn references(&self) -> &[String] {
        self.reference.as_ref().map_or(&[], Programs::list)
    }

    /// The settings of a problem of `package` that is called by this `name`.
    pub fn of(package: &Package, name: &str) -> Result<Settings> {
        let read = Option::<Settings>::deserialize(&package.metadata["judge"]);
        let mut settings = read.with_context(|| place(package))?.unwrap_or_default();
        for alias in settings.alias.keys() {
            let is_listed = settings.aliases.contains(alias);
            ensure!(is_listed, "{}: {alias:?} has limits, but is not in `aliases`", place(package));
        }
        if let Some(limits) = settings.alias.get(name) {
            settings.time_limit = limits.time_limit.unwrap_or(settings.time_limit);
            settings.memory_limit = limits.memory_limit.unwrap_or(settings.memory_limit);
            settings.max_size = limits.max_size.unwrap_or(settings.max_size);
        }
        ensure!(
            settings.time_limit > 0.0 && settings.memory_limit > 0 && settings.max_size > 0,
            "{}: time-limit, memory-limit and max-size must be above 0",
            place(package)
        );
        let tolerance = settings.tolerance.unwrap_or_default();
        ensure!(tolerance >= 0.0, "{}: tolerance must not be below 0", place(package));
        ensure!(
            tolerance < 1.0,
            "{}: tolerance must be below 1, because it is the largest error that is allowed. \
             For six digits after the decimal point, write `tolerance = 1e-6`",
            place(package)
        );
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
