//! Settings that `cargo run --release` obeys and `cargo metadata` does not tell.

use crate::terminal::shown;
use cargo_metadata::Package;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// The checks that change what a program does, and that no judge switches on.
const CHECKS: [&str; 2] = ["overflow-checks", "debug-assertions"];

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

/// Tells if Cargo builds one of the `packages` with a check that the judge's build lacks.
pub fn profile_warning(root: &Path, packages: &[&Package]) -> Option<String> {
    for check in CHECKS {
        if let Some(place) = switched_on(check, root, packages) {
            return Some(format!("{place} sets {check}, and the judge does not"));
        }
    }
    None
}

/// What switches `check` on, if anything does.
fn switched_on(check: &str, root: &Path, packages: &[&Package]) -> Option<String> {
    let variable = format!("CARGO_PROFILE_RELEASE_{}", check.to_uppercase().replace('-', "_"));
    if std::env::var(&variable).is_ok_and(|value| value == "true") {
        return Some(variable);
    }
    if std::env::var("RUSTFLAGS").is_ok_and(|flags| flags_set(check, &flags)) {
        return Some("RUSTFLAGS".into());
    }
    // The first file to set the profile itself wins over the later ones.
    let mut is_settled = false;
    for file in setting_files(root) {
        let Some(settings) = read(&file) else { continue };
        if rustflags(&settings).any(|flags| flags_set(check, flags)) {
            return Some(format!("`rustflags` in {}", shown(&file)));
        }
        let Some(release) = settings.get("profile").and_then(|all| all.get("release")) else {
            continue;
        };
        let setting = |profile: &Value| profile.get(check).and_then(Value::as_bool);
        if setting(release) == Some(true) && !is_settled {
            return Some(format!("[profile.release] in {}", shown(&file)));
        }
        is_settled |= setting(release).is_some();
        for (name, profile) in
            release.get("package").and_then(Value::as_table).into_iter().flatten()
        {
            if setting(profile) == Some(true) && packages.iter().any(|it| is_named(it, name, root))
            {
                return Some(format!("[profile.release.package.{name}] in {}", shown(&file)));
            }
        }
    }
    None
}

/// Cargo's configuration files and then the root manifest, from the strongest to the weakest.
fn setting_files(root: &Path) -> impl Iterator<Item = PathBuf> {
    let here = std::env::current_dir().ok().filter(|here| here.starts_with(root));
    let start = here.unwrap_or(root.into());
    let mut folders: Vec<_> = start.ancestors().map(|folder| folder.join(".cargo")).collect();
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    folders.extend(home.or(std::env::home_dir().map(|home| home.join(".cargo"))));
    let files = folders.into_iter().flat_map(|at| [at.join("config"), at.join("config.toml")]);
    files.chain([root.join("Cargo.toml")])
}

/// Each word or line of the `rustflags` under `[build]` and under any `[target.…]`.
fn rustflags(settings: &Table) -> impl Iterator<Item = &str> {
    let targets =
        settings.get("target").and_then(Value::as_table).into_iter().flat_map(Table::values);
    let lists = targets.chain(settings.get("build")).filter_map(|table| table.get("rustflags"));
    let words = lists.flat_map(|list| list.as_array().map_or(std::slice::from_ref(list), |it| it));
    words.filter_map(Value::as_str)
}

fn flags_set(check: &str, flags: &str) -> bool {
    let value = flags.split(check).nth(1).and_then(|rest| rest.split(' ').next());
    value.is_some_and(|value| !["=n", "=no", "=off", "=false"].contains(&value))
}

/// Whether `key`, as in `name`, `name@1.2` or `*` for all from outside, means `package`.
fn is_named(package: &Package, key: &str, root: &Path) -> bool {
    let is_outside = package.source.is_some() || !package.manifest_path.starts_with(root);
    key.split(['@', ':']).next() == Some(&package.name) || key == "*" && is_outside
}
