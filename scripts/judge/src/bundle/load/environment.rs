//! The values that Cargo gives a crate at compile time: options for `cfg`, variables for `env!`.

use crate::bundle::plan::{rust_version, Crate, Plan, Role};
use crate::workspace::folder_of;
use anyhow::Result;
use cargo_metadata::camino::Utf8PathBuf;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub plan: &'a Plan<'a>,
    pub owner: &'a Crate<'a>,
    /// The files that loading has read.
    pub files: &'a RefCell<BTreeSet<PathBuf>>,
}

impl Environment<'_> {
    /// Whether `option` is set, written as `name` or `name="value"`.
    pub fn has(self, option: &str) -> Result<bool> {
        let feature = option.strip_prefix("feature=").map(|name| name.trim_matches('"'));
        if feature.is_some_and(|feature| self.owner.features.contains(feature)) {
            return Ok(true);
        }
        // A build script may set any option, a feature too, and may write spaces around the `=`.
        let script = self.plan.builds.script_of(self.owner.package)?;
        let mut set = script.into_iter().flat_map(|script| &script.cfgs);
        Ok(set.any(|set| set.splitn(2, '=').map(str::trim).eq(option.splitn(2, '='))))
    }

    /// The value that the manifest or a build script gives `env!(name)`. The user's shell is
    /// never asked, because its variables can be secret and the file will be published.
    pub fn variable(self, name: &str) -> Result<Option<String>> {
        if let Some(value) = self.manifest_variable(name) {
            return Ok(Some(value));
        }
        let Some(script) = self.plan.builds.script_of(self.owner.package)? else { return Ok(None) };
        if name == "OUT_DIR" {
            return Ok(Some(script.out_dir.to_string()));
        }
        Ok(script.env.iter().rfind(|(key, _)| key == name).map(|(_, value)| value.clone()))
    }

    fn manifest_variable(self, name: &str) -> Option<String> {
        let Crate { package, target, .. } = self.owner;
        let text = |value: &Option<String>| value.clone().unwrap_or_default();
        let path = |value: &Option<Utf8PathBuf>| value.clone().unwrap_or_default().into_string();
        Some(match name {
            "CARGO_PKG_NAME" => package.name.to_string(),
            "CARGO_PKG_VERSION" => package.version.to_string(),
            "CARGO_PKG_VERSION_MAJOR" => package.version.major.to_string(),
            "CARGO_PKG_VERSION_MINOR" => package.version.minor.to_string(),
            "CARGO_PKG_VERSION_PATCH" => package.version.patch.to_string(),
            "CARGO_PKG_VERSION_PRE" => package.version.pre.to_string(),
            "CARGO_PKG_AUTHORS" => package.authors.join(":"),
            "CARGO_PKG_DESCRIPTION" => text(&package.description),
            "CARGO_PKG_HOMEPAGE" => text(&package.homepage),
            "CARGO_PKG_REPOSITORY" => text(&package.repository),
            "CARGO_PKG_LICENSE" => text(&package.license),
            "CARGO_PKG_LICENSE_FILE" => path(&package.license_file),
            "CARGO_PKG_README" => path(&package.readme),
            "CARGO_PKG_RUST_VERSION" => text(&rust_version(package)),
            "CARGO_PRIMARY_PACKAGE" if self.owner.role == Role::Own => "1".into(),
            "CARGO_CRATE_NAME" => self.owner.name(),
            "CARGO_BIN_NAME" if target.is_bin() || target.is_example() => target.name.clone(),
            "CARGO_MANIFEST_PATH" => package.manifest_path.to_string(),
            "CARGO_MANIFEST_DIR" => folder_of(package).display().to_string(),
            _ => return None,
        })
    }
}
