//! The Cargo workspace that the toolkit works on.

use crate::toolchain::{cargo, output, Cache, JUDGE_TARGET};
use anyhow::Result;
use cargo_metadata::{Metadata, MetadataCommand, Package};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The library that the template is written on, for input and output.
pub const LIBRARY: &str = "boj_core";

pub struct Workspace {
    pub metadata: Metadata,
}

impl Workspace {
    /// The workspace of `manifest`, or the one around the current folder.
    pub fn open(manifest: Option<&Path>) -> Result<Workspace> {
        let mut cargo = cargo();
        cargo.args(["metadata", "--format-version=1", "--filter-platform", JUDGE_TARGET]);
        if let Some(manifest) = manifest {
            cargo.arg("--manifest-path").arg(manifest);
        }
        Ok(Workspace { metadata: MetadataCommand::parse(output(&mut cargo)?)? })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn target_folder(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub fn cache(&self) -> Cache {
        Cache::in_target(self.target_folder())
    }

    pub fn samples(&self) -> PathBuf {
        self.root().join("samples")
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo();
        cargo.arg(subcommand).current_dir(self.root());
        cargo
    }

    /// The same workspace, with whatever has been added to it since it was opened.
    pub fn reopen(&self) -> Result<Workspace> {
        Workspace::open(Some(&self.root().join("Cargo.toml")))
    }
}

pub fn parent(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub fn folder_of(package: &Package) -> &Path {
    parent(package.manifest_path.as_std_path())
}
