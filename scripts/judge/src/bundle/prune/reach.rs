//! Starts from `main`, and finds every unit that has a reason to stay.
//!
//! When a unit is kept, the names that it mentions count as used. That may give other units a
//! reason. A kept unit is never removed again, so the search ends when a pass changes nothing.

use super::families::Family;
use super::macros::is_capitalised;
use super::mentions::{UsedAs, ANY_USAGE};
use super::unit::{Form, Outline, Reason, TypeMeaning, Unit, ANY_MEMBER};
use super::uses::Uses;
use crate::bundle::plan::{Plan, PROGRAM};
use crate::bundle::syntax::Import;
use itertools::Itertools;
use std::collections::{BTreeSet, HashSet};

/// Aliases of aliases are followed this far, and then taken to be in use.
const MOST_ALIASES: usize = 8;

/// What to keep besides what `main` reaches.
#[derive(Clone, Default, PartialEq)]
pub struct Keep {
    /// The `impl`s of `core` for standard types that the program shows no sign of.
    pub all_families: bool,
    /// Whatever has one of these names, and each `impl` and macro call that mentions one.
    pub names: BTreeSet<String>,
    /// All of each of these crates, if the program reaches it at all.
    pub crates: BTreeSet<usize>,
}

impl Keep {
    /// Whether `unit` may be the `impl` that the compiler missed, or hold it.
    fn is_about(&self, unit: &Unit) -> bool {
        matches!(unit.form, Form::TraitImpl(_) | Form::Call)
            && !self.names.is_empty()
            && unit.mentions.iter().any(|mention| self.names.contains(&mention.name))
    }
}

/// Whether each unit stays.
pub fn reach<'a>(plan: &'a Plan, outline: &'a Outline, keep: &'a Keep) -> Vec<bool> {
    let none = vec![false; outline.units.len()];
    let uses = Uses::new(plan, outline);
    let signs = HashSet::new();
    let mut reach =
        Reach { plan, outline, uses, signs, may_exit: false, kept: none.clone(), has_code: none };
    reach.keep(PROGRAM);
    reach.uses.add_in_module(PROGRAM, UsedAs::Item, "main");
    // `main` may be imported, and then nothing else need be at the root.
    reach.has_code[PROGRAM] = true;
    for (name, usage) in keep.names.iter().cartesian_product(ANY_USAGE) {
        reach.uses.add_everywhere(usage, name);
    }
    loop {
        let before = reach.progress();
        for index in 0..outline.units.len() {
            reach.visit(index, keep);
        }
        if reach.progress() == before {
            return reach.kept;
        }
    }
}

struct Reach<'a> {
    plan: &'a Plan<'a>,
    outline: &'a Outline,
    uses: Uses<'a>,
    /// The families that the kept code has a sign of.
    signs: HashSet<Family>,
    /// Whether the kept code may end the process.
    may_exit: bool,
    kept: Vec<bool>,
    /// Whether a module keeps more than imports and modules. If not, its private imports go.
    has_code: Vec<bool>,
}

impl<'a> Reach<'a> {
    fn progress(&self) -> usize {
        self.uses.count() + self.kept.iter().filter(|&&kept| kept).count()
    }

    fn visit(&mut self, index: usize, keep: &Keep) {
        let unit = &self.outline.units[index];
        if !self.kept[unit.krate] {
            return;
        }
        let is_whole = keep.crates.contains(&unit.krate);
        if !self.kept[index] && (is_whole || self.has_reason(unit, keep) || keep.is_about(unit)) {
            self.keep(index);
        }
        match &unit.form {
            Form::Import { import, .. } if self.kept[index] && !import.is_standard() => {
                self.follow(import, unit, is_whole);
            }
            Form::Module if index == unit.krate => {
                for (name, &other) in &self.plan.crates[index].externs {
                    if self.uses.is_used(unit, UsedAs::Module, name) {
                        self.keep(other);
                    }
                }
            }
            _ => {}
        }
    }

    fn keep(&mut self, index: usize) {
        if self.kept[index] {
            return;
        }
        self.kept[index] = true;
        let unit = &self.outline.units[index];
        self.keep(unit.parent);
        self.uses.add_unit(unit);
        self.signs.extend(&unit.signs);
        self.may_exit |= unit.may_exit;
        if !matches!(unit.form, Form::Module | Form::Import { .. }) {
            let mut above = unit.parent;
            while !self.has_code[above] {
                self.has_code[above] = true;
                above = self.outline.units[above].parent;
            }
        }
    }

    /// Uses what a kept `import` names.
    fn follow(&mut self, import: &'a Import, unit: &Unit, is_whole: bool) {
        // An import may start from another of its module's, which is then needed as if by code.
        if self.outline.private_imports.contains(&(unit.module, import.root().into())) {
            self.has_code[unit.module] = true;
        }
        for (position, step) in import.path.iter().enumerate() {
            self.uses.add_qualified(unit, import.qualifier_at(position), UsedAs::Module, step);
        }
        let Some(binding) = &import.binding else { return };
        // It must lead somewhere, for whichever reason it is kept: so also to a macro of its name.
        let name = import.original();
        self.uses.add_qualified(
            unit,
            import.qualifier_at(import.path.len() - 1),
            UsedAs::Item,
            name,
        );
        let is_called = is_whole || self.uses.is_used(unit, UsedAs::Macro, binding);
        if is_called || self.outline.macros.contains(name) {
            self.uses.add_visible_from(unit.krate, UsedAs::Macro, name);
        }
    }

    fn has_reason(&self, unit: &Unit, keep: &Keep) -> bool {
        if !keep.all_families && unit.family.is_some_and(|family| !self.signs.contains(&family)) {
            return false;
        }
        let is_private_import = matches!(unit.form, Form::Import { is_private: true, .. });
        if is_private_import && !self.has_code[unit.module] {
            return false;
        }
        unit.reasons.iter().any(|reason| self.holds(reason, unit))
    }

    fn holds(&self, reason: &Reason, unit: &Unit) -> bool {
        let has_parent = self.kept[unit.parent];
        match reason {
            Reason::Crate => true,
            Reason::Parent => has_parent,
            Reason::Exit => has_parent && self.may_exit,
            Reason::Named(usage, name) => has_parent && self.uses.is_used(unit, *usage, name),
            Reason::DefaultMethod { owner, method } => {
                has_parent && self.uses.is_called(unit, owner, method)
            }
            Reason::Called(name) => self.uses.is_used(unit, UsedAs::Macro, name),
            Reason::MembersOf(name) => has_parent && self.trait_is_used(name, unit, 0),
            Reason::Subjects(names) => self.all_are_kept(names, unit, 0),
            Reason::MemberOf(names, member) => {
                self.uses.is_used(unit, UsedAs::Member, member) && self.all_are_kept(names, unit, 0)
            }
            Reason::AnySubject(words) => {
                let mut known = words.iter().filter(|word| self.is_bundled(word, unit)).peekable();
                known.peek().is_none() || known.any(|word| self.type_is_kept(word, unit, 0))
            }
        }
    }

    /// What `name` may mean in the code of `from`.
    fn definitions(&self, name: &str, from: &Unit) -> impl Iterator<Item = &TypeMeaning> {
        let visible = &self.uses.visible[from.krate];
        let all = self.outline.definitions.get(name).into_iter().flatten();
        all.filter(|(krate, _)| visible.contains(krate)).map(|(_, definition)| definition)
    }

    /// Whether the bundle surely defines a type or trait of this name.
    fn is_bundled(&self, name: &str, from: &Unit) -> bool {
        self.definitions(name, from).any(|it| !matches!(it, TypeMeaning::Perhaps(_)))
    }

    /// `depth` counts the aliases that led here.
    fn all_are_kept(&self, names: &[String], from: &Unit, depth: usize) -> bool {
        let mut bundled = names.iter().filter(|name| self.is_bundled(name, from));
        bundled.all(|name| self.type_is_kept(name, from, depth))
    }

    fn type_is_kept(&self, name: &str, from: &Unit, depth: usize) -> bool {
        self.definitions(name, from).any(|definition| match definition {
            TypeMeaning::Unit(unit) | TypeMeaning::Perhaps(unit) => self.kept[*unit],
            TypeMeaning::Alias(_) if depth == MOST_ALIASES => true,
            TypeMeaning::Alias(names) => self.all_are_kept(names, from, depth + 1),
        })
    }

    fn may_be_unknown_trait(&self, name: &str) -> bool {
        let Outline { foreign, unread, definitions, look_alikes, .. } = self.outline;
        // A name that nothing defines may have come from an unread crate by a glob.
        let is_stray = !definitions.contains_key(name) && !look_alikes.contains(name);
        is_capitalised(name) && (foreign.contains(name) || is_stray && !unread.is_empty())
    }

    /// Whether `name` may be a trait that some kept call needs in scope.
    fn trait_is_used(&self, name: &str, from: &Unit, depth: usize) -> bool {
        if self.may_be_unknown_trait(name) && self.has_code[from.module] {
            return true;
        }
        let mut members = self.outline.traits.get(name).into_iter().flatten();
        if members.any(|member| member == ANY_MEMBER || self.uses.is_used_near(from, member)) {
            return true;
        }
        self.definitions(name, from).any(|definition| match definition {
            TypeMeaning::Alias(names) if names.len() == 1 && depth < MOST_ALIASES => {
                self.trait_is_used(&names[0], from, depth + 1)
            }
            _ => false,
        })
    }
}
