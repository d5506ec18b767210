//! What a crate's code can ask of Cargo while it compiles: options for `cfg`, variables for `env!`.

use super::plan::{Crate, Plan};
use anyhow::Result;

#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub plan: &'a Plan<'a>,
    pub owner: &'a Crate<'a>,
}

impl Environment<'_> {
    /// Whether `option` is set, written as `name` or `name="value"`.
    pub fn has(self, option: &str) -> Result<bool> {
        if let Some(feature) = option.strip_prefix("feature=") {
            return Ok(self.owner.features.contains(feature.trim_matches('"')));
        }
        let script = self.plan.build_scripts.of(self.owner)?;
        Ok(script.is_some_and(|script| script.cfgs.iter().any(|set| set == option)))
    }

    pub fn variable(self, name: &str) -> Result<Option<String>> {
        let Crate { package, target, .. } = self.owner;
        let text = |value: &Option<String>| value.clone().unwrap_or_default();
        let path = |value: &Option<_>| {
            value.as_ref().map(cargo_metadata::camino::Utf8PathBuf::to_string).unwrap_or_default()
        };
        Ok(Some(match name {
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
            "CARGO_CRATE_NAME" => self.owner.name(),
            "CARGO_BIN_NAME" if target.is_bin() || target.is_example() => target.name.clone(),
            "CARGO_MANIFEST_PATH" => package.manifest_path.to_string(),
            "CARGO_MANIFEST_DIR" => crate::workspace::folder_of(package).display().to_string(),
            // Any other of Cargo's would be the toolkit's own value, not this crate's.
            _ if name.starts_with("CARGO_") => return Ok(None),
            _ => match self.plan.build_scripts.of(self.owner)? {
                Some(script) if name == "OUT_DIR" => script.out_dir.to_string(),
                None if name == "OUT_DIR" => return Ok(None),
                script => {
                    let set =
                        script.and_then(|script| script.env.iter().rfind(|(key, _)| key == name));
                    return Ok(set.map(|(_, value)| value.clone()).or(std::env::var(name).ok()));
                }
            },
        }))
    }
}
