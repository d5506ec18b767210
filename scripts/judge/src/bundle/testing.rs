//! Makes tiny workspaces for the tests of the stages.

#[path = "../../tests/toolkit/bundler/fixture.rs"]
mod fixture;

use super::plan::{plan, Plan};
use crate::toolchain::{cargo, output, Compiler};
use cargo_metadata::MetadataCommand;
use itertools::Itertools;

/// The program `main`, with the one dependency `dep`.
pub fn with_dep(main: &str, dep: &str) -> String {
    let manifest = "-- app/Cargo.toml\n[dependencies]\ndep.path = \"../dep\"";
    format!("\n{manifest}\n-- app/src/main.rs\n{main}\n-- dep/src/lib.rs\n{dep}")
}

/// What `test` makes of the plan for `case`, which may also say `exclude: CRATE`.
pub fn with_plan<T>(case: &str, test: impl FnOnce(&Plan) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    fixture::unpack(case, folder.path());
    let printed = output(cargo().current_dir(&folder).args(["metadata", "--format-version=1"]));
    let metadata = MetadataCommand::parse(printed.unwrap()).unwrap();
    let app = metadata.packages.iter().find(|package| package.name == "app").unwrap();
    let program = app.targets.iter().find(|target| target.is_bin()).unwrap();
    let compiler = Compiler::new(folder.path(), folder.path().join("target"));
    let exclude = fixture::said(case, "exclude: ").map(String::from).collect_vec();
    test(&plan(&metadata, &compiler, app, program, &exclude).unwrap())
}

/// `text` on one line, with single spaces.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().join(" ")
}
