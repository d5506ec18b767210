//! `new`: starts a problem from the files in `template/`.

use super::Status;
use crate::terminal::{shown, toolkit};
use crate::workspace::{folder_of, Workspace};
use crate::{cli, samples};
use anstream::println;
use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use std::fs;
use std::path::{Path, PathBuf};

/// The library that the template is written on.
const LIBRARY: &str = "boj_core";
/// Names that Cargo or Rust keeps for itself.
const RESERVED: [&str; 8] =
    ["build", "deps", "examples", "incremental", "std", "alloc", "test", "target"];

pub fn run(workspace: &Workspace, options: &cli::New) -> Result<Status> {
    let name = options.name.as_str();
    // A package's name cannot start with a digit, but a binary's can.
    let package = if name.starts_with(char::is_numeric) { format!("p{name}") } else { name.into() };
    let folders = [workspace.root().join("crates").join(name), workspace.samples().join(name)];
    check_free(workspace, name, &package, &folders)?;
    let files = files(workspace, options, &package, &folders)?;

    // What to take away again if this fails: each folder, from the highest part of it that is new.
    let created: Vec<_> = folders
        .iter()
        .filter_map(|folder| folder.ancestors().take_while(|part| !part.exists()).last())
        .collect();
    let lockfile = workspace.root().join("Cargo.lock");
    let locked = fs::read(&lockfile)?;
    if let Err(error) = install(workspace, name, &files) {
        created.into_iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
        fs::write(lockfile, locked)?;
        return Err(error);
    }
    files.iter().for_each(|(file, _)| println!("{}", shown(file)));
    println!("Next: cargo run --bin {name} -- {}", shown(&folders[1].join("1.in")));
    println!("      {} test {name}", toolkit());
    Ok(Status::Well)
}

fn check_free(workspace: &Workspace, name: &str, package: &str, folders: &[PathBuf]) -> Result<()> {
    samples::check_name(name)?;
    ensure!(name.is_ascii(), "'{name}' is not a plain name: a crate's letters are A to Z");
    ensure!(!RESERVED.contains(&name), "Cargo keeps the name '{name}' for itself");
    ensure!(
        !name.ends_with("-textbook"),
        "a name that ends in -textbook is kept for a problem's textbook version"
    );
    // Cargo takes - for _, and some file systems ignore case.
    let folded = |name: &str| name.to_lowercase().replace('-', "_");
    let members = workspace.metadata.workspace_packages();
    let targets =
        members.iter().flat_map(|member| &member.targets).filter(|target| !target.is_test());
    let mut taken = workspace
        .metadata
        .packages
        .iter()
        .map(|other| other.name.as_str())
        .chain(targets.map(|target| target.name.as_str()));
    ensure!(
        !taken.any(|other| [name, package].map(folded).contains(&folded(other))),
        "the name '{name}' is taken"
    );
    for folder in folders {
        ensure!(
            folder.symlink_metadata().is_err(),
            "the name '{name}' is taken: {} exists",
            shown(folder)
        );
    }
    Ok(())
}

fn files(
    workspace: &Workspace,
    options: &cli::New,
    package: &str,
    [krate, samples]: &[PathBuf; 2],
) -> Result<Vec<(PathBuf, String)>> {
    let mut manifest = include_str!("../../template/manifest.toml").to_string();
    let mut files =
        vec![(krate.join("src").join("main.rs"), include_str!("../../template/main.rs"))];
    if options.stress {
        manifest += include_str!("../../template/stress.toml");
        files.push((
            krate.join("examples").join("textbook.rs"),
            include_str!("../../template/textbook.rs"),
        ));
        files.push((
            krate.join("examples").join("generate.rs"),
            include_str!("../../template/generate.rs"),
        ));
    }
    let manifest = manifest
        .replace("{name}", &options.name)
        .replace("{package}", package)
        .replace("{dependencies}", &dependencies(workspace, krate)?);
    files.extend([
        (krate.join("Cargo.toml"), &*manifest),
        (samples.join("1.in"), "1 2\n"),
        (samples.join("1.out"), "3\n"),
    ]);
    Ok(files.into_iter().map(|(file, text)| (file, text.into())).collect())
}

/// The manifest's lines for the library, and for the itertools that it stands on.
fn dependencies(workspace: &Workspace, krate: &Path) -> Result<String> {
    let has_library = |package: &&Package| {
        package.source.is_none() && package.targets.iter().any(|target| target.name == LIBRARY)
    };
    let library = workspace.metadata.packages.iter().find(has_library).with_context(|| {
        format!("this workspace lacks the `{LIBRARY}` library that a new problem reads its input with: copy the `core` crate into it")
    })?;
    let path = pathdiff::diff_paths(folder_of(library), krate).unwrap_or(folder_of(library).into());
    // A JSON string is a TOML string.
    let path =
        serde_json::to_string(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))?;
    let mut lines =
        format!("{} = {{ path = {path}, version = \"{}\" }}", library.name, library.version);
    if let Some(itertools) =
        library.dependencies.iter().find(|dependency| dependency.name == "itertools")
    {
        lines +=
            &format!("\nitertools = \"{}\"", itertools.req.to_string().trim_start_matches('^'));
    }
    Ok(lines)
}

/// Writes the files, and has Cargo take them in.
fn install(workspace: &Workspace, name: &str, files: &[(PathBuf, String)]) -> Result<()> {
    files.iter().try_for_each(|(file, text)| samples::create(file, text))?;
    let reopened = Workspace::open(Some(&workspace.root().join("Cargo.toml")))?;
    let is_member = reopened.all_problems().iter().any(|problem| problem.name == name);
    ensure!(is_member, "this workspace lacks \"crates/*\" among its members: add it under [workspace] in Cargo.toml");
    Ok(())
}
