//! A `use` tree as a flat list of what it imports.

use super::token::name_of;
use itertools::Itertools;
use syn::UseTree;

/// The crates that every compiler has.
pub const STANDARD: [&str; 3] = ["std", "core", "alloc"];

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// The imported item's path. For a glob, that of its module.
    pub path: Vec<String>,
    /// The name that it gets. `None` for a glob.
    pub binding: Option<String>,
}

impl Import {
    pub fn original(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn root(&self) -> &str {
        self.path.first().map_or("", String::as_str)
    }

    /// The step of the path before `position`. It is none if it does not tell by itself where it
    /// leads, as the second of `super::super` does not.
    pub fn qualifier_at(&self, position: usize) -> Option<&str> {
        match &self.path[..position] {
            [_, .., last] if last == "super" => None,
            before => before.last().map(String::as_str),
        }
    }

    pub fn binds(&self, name: &str) -> bool {
        self.binding.as_deref() == Some(name)
    }

    pub fn is_glob(&self) -> bool {
        self.binding.is_none()
    }

    pub fn is_standard(&self) -> bool {
        STANDARD.contains(&self.root())
    }
}

/// The leaves of `tree`, from left to right.
pub fn flatten(tree: &UseTree) -> Vec<Import> {
    fn leaves(tree: &UseTree, path: &[String]) -> Vec<Import> {
        let longer = |last| match name_of(last) {
            last if last == "self" && !path.is_empty() => path.to_vec(),
            last => [path, &[last]].concat(),
        };
        match tree {
            UseTree::Path(step) => leaves(&step.tree, &longer(&step.ident)),
            UseTree::Group(group) => {
                group.items.iter().flat_map(|tree| leaves(tree, path)).collect()
            }
            UseTree::Glob(_) => vec![Import { path: path.to_vec(), binding: None }],
            UseTree::Name(leaf) => {
                vec![Import { path: longer(&leaf.ident), binding: longer(&leaf.ident).pop() }]
            }
            UseTree::Rename(leaf) => {
                vec![Import { path: longer(&leaf.ident), binding: Some(name_of(&leaf.rename)) }]
            }
        }
    }
    leaves(tree, &[])
}

/// `tree` with only the leaves for which `kept` yields true, or `None` if that leaves nothing.
pub fn reduced(tree: &UseTree, kept: &mut impl Iterator<Item = bool>) -> Option<String> {
    let leaf = match tree {
        UseTree::Path(step) => {
            return Some(format!("{}::{}", step.ident, reduced(&step.tree, kept)?))
        }
        UseTree::Group(group) => {
            let trees = group.items.iter().filter_map(|tree| reduced(tree, kept)).collect_vec();
            return match &trees[..] {
                [] => None,
                [one] if !one.starts_with("self") => Some(one.clone()),
                _ => Some(format!("{{{}}}", trees.join(", "))),
            };
        }
        UseTree::Glob(_) => "*".into(),
        UseTree::Name(leaf) => leaf.ident.to_string(),
        UseTree::Rename(leaf) => format!("{} as {}", leaf.ident, leaf.rename),
    };
    kept.next()?.then_some(leaf)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_is_flattened_and_reduced_in_the_same_order() {
        let tree: UseTree = syn::parse_str("a::{self, b::{c as d, *}, e}").unwrap();
        let bindings =
            flatten(&tree).into_iter().map(|import| import.binding.unwrap_or("*".into()));
        assert!(bindings.eq(["a", "d", "*", "e"]));
        let keep = |kept: [bool; 4]| reduced(&tree, &mut kept.into_iter());
        assert_eq!(keep([true, false, false, false]).unwrap(), "a::{self}");
        assert_eq!(keep([false, true, false, true]).unwrap(), "a::{b::c as d, e}");
        assert_eq!(keep([false; 4]), None);
    }
}
