//! Reads the settings that `cargo run --release` obeys, but that `cargo metadata` does not report.

use crate::terminal::shown;
use crate::toolchain::Compiler;
use crate::workspace::folder_of;
use anyhow::Result;
use cargo_config2::{Config, Walk};
use cargo_metadata::Package;
use std::path::Path;
use toml::{Table, Value};

/// The `cfg` names that some judges set.
pub const JUDGES: [&str; 3] = ["ONLINE_JUDGE", "online_judge", "atcoder"];
/// What a message calls the flags.
pub const RUSTFLAGS: &str = "`rustflags` (from a variable or .cargo/config.toml)";

fn read(file: &Path) -> Option<Table> {
    std::fs::read_to_string(file).ok()?.parse().ok()
}

/// Whether the workspace at `root` has Cargo's first resolver. That is the default unless the
/// root manifest is of a package, and of edition 2021 or later.
pub fn has_old_resolver(root: &Path, packages: &[Package]) -> bool {
    let file = root.join("Cargo.toml");
    let manifest = read(&file).unwrap_or_default();
    let resolver =
        ["workspace", "package"].iter().find_map(|it| manifest.get(*it)?.get("resolver"));
    match resolver {
        Some(resolver) => resolver.as_str() == Some("1"),
        None => {
            !packages.iter().any(|it| it.manifest_path == file && it.edition.as_str() >= "2021")
        }
    }
}

/// The `rust-version` of `package`, as it is written. `cargo_metadata` turns 1.70 into 1.70.0.
pub fn rust_version(package: &Package) -> Option<String> {
    package.rust_version.as_ref()?;
    let version = |table: &Value| Some(table.get("package")?.get("rust-version")?.as_str()?.into());
    let manifests = folder_of(package).ancestors().filter_map(|it| read(&it.join("Cargo.toml")));
    let mut manifests = manifests.map(Value::Table).peekable();
    // If the package has no string there, it inherits the one of its workspace.
    version(manifests.peek()?).or_else(|| manifests.find_map(|it| version(it.get("workspace")?)))
}

/// The flags that Cargo adds to each call of rustc, from its variables and configuration files.
#[derive(Default)]
pub struct Rustflags(Vec<String>);

impl Rustflags {
    pub fn read(compiler: &Compiler) -> Result<Rustflags> {
        let flags = Config::load_with_cwd(&compiler.folder)?.rustflags(compiler.host()?)?;
        Ok(Rustflags(flags.map(|flags| flags.flags).unwrap_or_default()))
    }

    /// A warning for each `--cfg` that no judge sets.
    pub fn cfg_warnings(&self) -> impl Iterator<Item = String> + '_ {
        let options = self.values(&["--cfg"]).filter(|option| !JUDGES.contains(option));
        options
            .map(|it| format!("{RUSTFLAGS} sets `--cfg {it}`, and the bundle is made without it"))
    }

    /// The values of the flag with these `spellings`, as in `--cfg a`, `--cfg=a` or `-Ca`.
    fn values<'a>(&'a self, spellings: &'a [&str]) -> impl Iterator<Item = &'a str> {
        self.0.iter().enumerate().filter_map(|(position, word)| {
            match spellings.iter().find_map(|spelling| word.strip_prefix(spelling))? {
                "" => self.0.get(position + 1).map(String::as_str),
                joined => Some(joined.trim_start_matches('=')),
            }
        })
    }

    /// Whether `-C option` is on or off, if it is given. The last time counts.
    pub fn switch(&self, option: &str) -> Option<bool> {
        let options = self.values(&["-C", "--codegen"]);
        let pairs = options.map(|given| given.split_once('=').unwrap_or((given, "on")));
        let (_, value) = pairs.filter(|(name, _)| name.replace('_', "-") == option).last()?;
        Some(!["n", "no", "off", "false"].contains(&value))
    }
}

/// Names the release profile that turns `check` on for one of the `packages`, if any does.
/// Cargo is started in `folder`, and `root` is the workspace's folder.
pub fn profile_with(
    check: &str,
    folder: &Path,
    root: &Path,
    packages: &[&Package],
) -> Option<String> {
    let variable = format!("CARGO_PROFILE_RELEASE_{}", check.to_uppercase().replace('-', "_"));
    let value = std::env::var(&variable).ok();
    if value.as_deref() == Some("true") {
        return Some(variable);
    }
    // The first place that sets the profile itself wins over the later ones.
    let mut is_settled = value.is_some();
    for file in Walk::new(folder).chain([root.join("Cargo.toml")]) {
        let Some(settings) = read(&file) else { continue };
        let Some(release) = settings.get("profile").and_then(|all| all.get("release")) else {
            continue;
        };
        let setting = |profile: &Value| profile.get(check).and_then(Value::as_bool);
        if setting(release) == Some(true) && !is_settled {
            return Some(format!("[profile.release] in {}", shown(&file)));
        }
        is_settled |= setting(release).is_some();
        let overrides = release.get("package").and_then(Value::as_table);
        for (name, profile) in overrides.into_iter().flatten() {
            let applies = packages.iter().any(|package| is_named(package, name, root));
            if applies && setting(profile) == Some(true) {
                return Some(format!("[profile.release.package.{name}] in {}", shown(&file)));
            }
        }
    }
    None
}

/// Whether `key`, as in `name`, `name@1.2` or `*` for all from outside, means `package`.
fn is_named(package: &Package, key: &str, root: &Path) -> bool {
    let is_outside = package.source.is_some() || !package.manifest_path.starts_with(root);
    key.split(['@', ':']).next() == Some(&package.name) || key == "*" && is_outside
}
