//! Every public method, function and macro of itertools, each in a bundle of its own.

use crate::bundler::{check, unpack};
use crate::support::{root, JUDGE_TARGET};
use cargo_metadata::MetadataCommand;
use itertools::Itertools;

/// One expression a line.
const CALLS: &str = include_str!("itertools_calls.txt");

const PROGRAM: &str = "
-- app/Cargo.toml
[dependencies]
itertools = \"0.16\"
-- app/src/main.rs
#![allow(deprecated, unstable_name_collisions, unused)]
use itertools::Itertools;
use std::collections::{hash_map::RandomState, BTreeMap, HashMap};
fn numbers() -> std::vec::IntoIter<i32> { vec![3, 1, 1, 4, 5, 3].into_iter() }
fn pairs() -> impl Iterator<Item = (i32, i32)> { numbers().map(|n| (n % 2, n)) }
fn results() -> impl Iterator<Item = Result<i32, char>> { numbers().map(|n| if n == 4 { Err('!') } else { Ok(n) }) }
fn ordered<K: Ord, V>(map: HashMap<K, V>) -> BTreeMap<K, V> { map.into_iter().collect() }
fn main() { println!(\"{:?}\", CALL); }
";

#[test]
#[ignore = "takes several minutes"]
fn every_call() {
    // One workspace for all, so that Cargo builds itertools once.
    let scratch = unpack(PROGRAM);
    let main = scratch.read("app/src/main.rs");
    let fails = |call: &&str| {
        scratch.write("app/src/main.rs", main.replace("CALL", call));
        std::panic::catch_unwind(|| check(&scratch, PROGRAM)).is_err()
    };
    assert_eq!(CALLS.lines().filter(fails).collect_vec(), [""; 0]);
}

#[test]
fn no_method_or_macro_is_left_out() {
    let mut cargo = MetadataCommand::new();
    cargo.current_dir(root()).other_options(["--filter-platform".into(), JUDGE_TARGET.into()]);
    let packages = cargo.exec().unwrap().packages;
    let itertools = packages
        .iter()
        .filter(|package| package.name == "itertools")
        .max_by_key(|package| &package.version)
        .unwrap();
    let source =
        std::fs::read_to_string(itertools.manifest_path.with_file_name("src/lib.rs")).unwrap();
    let names = syn::parse_file(&source).unwrap().items.into_iter().flat_map(|item| match item {
        syn::Item::Trait(methods) => {
            Vec::from_iter(methods.items.into_iter().filter_map(|item| match item {
                syn::TraitItem::Fn(method) => Some(format!(".{}", method.sig.ident)),
                _ => None,
            }))
        }
        syn::Item::Macro(rules) => Vec::from_iter(rules.ident.map(|name| format!("::{name}!"))),
        _ => Vec::new(),
    });
    let (called, missing): (Vec<_>, Vec<_>) = names
        .partition(|name| ["(", "::<"].iter().any(|next| CALLS.contains(&format!("{name}{next}"))));
    assert!(called.len() > 100 && missing.is_empty(), "{missing:?}");
}
