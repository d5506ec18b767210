//! A whole workspace in one text.
//!
//! Each `-- path` starts a file. Each top folder is a member, whose `[package]` table is filled
//! in, unless a line above the first file names it as `outside: FOLDER…`. The program is `app`.

use itertools::Itertools;
use std::fs;
use std::path::Path;

/// What the lines above the first file say after `key`.
pub fn said<'a>(case: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let header = case.lines().take_while(|line| !line.starts_with("-- "));
    header.filter_map(move |line| line.strip_prefix(key))
}

pub fn unpack(case: &str, folder: &Path) {
    let write = |path: &str, text: &str| {
        let file = folder.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    };
    let files = case.split("\n-- ").skip(1).filter_map(|file| file.split_once('\n')).collect_vec();
    let outside = said(case, "outside: ").flat_map(str::split_whitespace).collect_vec();
    let sources = files.iter().filter_map(|(path, _)| Some(path.split_once("/src/")?.0));
    let packages = sources.unique().collect_vec();
    let is_inside = |package: &&&str| !package.contains('/') && !outside.contains(package);
    let members = packages.iter().filter(is_inside).collect_vec();
    let lists = format!("members = {members:?}\nexclude = {outside:?}");
    write("Cargo.toml", &format!("[workspace]\nresolver = \"2\"\n{lists}\n"));
    for package in packages {
        write(&format!("{package}/Cargo.toml"), &manifest(package, ""));
    }
    for (path, text) in files {
        let text = path.strip_suffix("/Cargo.toml").map_or(text.into(), |it| manifest(it, text));
        if said(case, "saved on Windows").next().is_some() {
            write(path, &format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")));
        } else {
            write(path, &(text + "\n"));
        }
    }
}

fn manifest(folder: &str, rest: &str) -> String {
    let name = folder.rsplit('/').next().unwrap();
    let edition = if rest.contains("edition =") { "" } else { "edition = \"2021\"\n" };
    format!("[package]\nname = \"{name}\"\nversion = \"1.2.3\"\n{edition}{rest}")
}
