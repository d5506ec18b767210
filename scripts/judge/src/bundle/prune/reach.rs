//! Spreads from `main` to every unit that has a reason to stay.

use super::mentions::Usage;
use super::unit::{Definition, Outline, Reason, Unit, ANY_MEMBER};
use super::Keep;
use crate::bundle::plan::{Plan, Role};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Aliases of aliases are followed this far, and then taken to be in use.
const MOST_ALIASES: usize = 8;

/// Where a mention may find its meaning.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Area {
    Module(usize),
    Crate(usize),
    /// Any module, since it is in a macro.
    Macros,
}

/// Whether each unit stays. `roots` are the units of the crates.
pub fn reach(plan: &Plan, outline: &Outline, roots: &[usize], keep: Keep) -> Vec<bool> {
    let units = &outline.units;
    let visible = (0..plan.crates.len()).map(|index| plan.visible_from(index)).collect();
    let (kept, has_code) = (vec![false; units.len()], vec![false; units.len()]);
    let macros_import = units.iter().any(|unit| unit.is_macro && unit.has_glob);
    let mut reach = Reach {
        outline,
        visible,
        kept,
        has_code,
        macros_import,
        used: HashSet::new(),
        in_bounds: HashSet::new(),
        viewers: HashMap::new(),
    };
    reach.keep(roots[0]);
    reach.used.insert((Area::Module(roots[0]), Usage::Item, "main"));
    // It may be imported, and then nothing else need be at the root.
    reach.has_code[roots[0]] = true;
    loop {
        let progress =
            |reach: &Reach| (reach.used.len(), reach.kept.iter().filter(|&&kept| kept).count());
        let before = progress(&reach);
        for (index, unit) in units.iter().enumerate() {
            let owner = &plan.crates[unit.krate];
            if !reach.kept[roots[unit.krate]] {
                continue;
            }
            let whole = match keep {
                Keep::Reached => false,
                Keep::OwnPackage => owner.role == Role::Own,
                Keep::Everything => !owner.target.is_proc_macro(),
            };
            if !reach.kept[index] && (whole || reach.has_reason(unit)) {
                reach.keep(index);
            }
            if reach.kept[index] {
                reach.follow_import(unit, whole);
            }
            if index == roots[unit.krate] {
                let named = owner
                    .externs
                    .iter()
                    .filter(|(name, _)| reach.is_used(unit, Usage::Module, name));
                named.collect_vec().into_iter().for_each(|(_, &other)| reach.keep(roots[other]));
            }
        }
        if progress(&reach) == before {
            return reach.kept;
        }
    }
}

struct Reach<'a> {
    outline: &'a Outline,
    /// For each crate, those whose names it may use.
    visible: Vec<BTreeSet<usize>>,
    kept: Vec<bool>,
    has_code: Vec<bool>,
    /// Whether some macro may put a glob import into any module.
    macros_import: bool,
    used: HashSet<(Area, Usage, &'a str)>,
    /// Names that code uses other than to import or implement them. Through a bound or a
    /// `dyn`, such a trait's methods can be called in modules that never name it.
    in_bounds: HashSet<&'a str>,
    /// For each name, the modules that import or implement it. Under "*", those with a glob.
    viewers: HashMap<&'a str, HashSet<usize>>,
}

impl<'a> Reach<'a> {
    fn keep(&mut self, index: usize) {
        let units = &self.outline.units;
        if std::mem::replace(&mut self.kept[index], true) {
            return;
        }
        let unit = &units[index];
        self.keep(unit.parent);
        let mut above = unit.parent;
        while !unit.is_module
            && unit.import.is_none()
            && !std::mem::replace(&mut self.has_code[above], true)
        {
            above = units[above].parent;
        }
        let globbed = unit.has_glob || units[unit.module].has_glob || self.macros_import;
        let imported = unit.import.as_ref().map(|import| import.original());
        for name in
            imported.into_iter().chain(unit.implements.as_deref()).chain(globbed.then_some("*"))
        {
            self.viewers.entry(name).or_default().insert(unit.module);
        }
        for mention in &unit.mentions {
            let is_own = unit.implements.as_ref() == Some(&mention.name);
            if mention.usage != Usage::Member && !is_own {
                self.in_bounds.insert(&mention.name);
            }
            self.used.insert((
                if unit.is_macro { Area::Macros } else { Area::Module(unit.module) },
                mention.usage,
                &mention.name,
            ));
            if unit.is_macro {
                // It is expanded in whichever module calls it.
                self.used.extend(
                    (0..self.visible.len())
                        .map(|krate| (Area::Crate(krate), mention.usage, &*mention.name)),
                );
            } else if !mention.lone || globbed {
                self.mention(unit, mention.usage, &mention.name);
            }
        }
    }

    fn mention(&mut self, by: &Unit, usage: Usage, name: &'a str) {
        self.used
            .extend(self.visible[by.krate].iter().map(|&krate| (Area::Crate(krate), usage, name)));
    }

    /// Uses what a kept import names, in the ways that its own name is used.
    fn follow_import(&mut self, unit: &'a Unit, every_way: bool) {
        let Some(import) = unit.import.as_ref().filter(|import| !import.is_standard()) else {
            return;
        };
        // An import may start from another of its module's, which is then needed as if by code.
        if import
            .path
            .first()
            .is_some_and(|root| self.outline.private_imports.contains(&(unit.module, root.clone())))
        {
            self.has_code[unit.module] = true;
        }
        for (position, name) in import.path.iter().enumerate() {
            let binding = import.binding.as_ref().filter(|_| position + 1 == import.path.len());
            for usage in [Usage::Item, Usage::Module, Usage::Macro] {
                let needed = match binding {
                    // An import that is kept must lead somewhere, be it only for its methods.
                    Some(binding) if usage == Usage::Macro => {
                        every_way || self.is_used(unit, usage, binding)
                    }
                    Some(_) => true,
                    None => usage == Usage::Module,
                };
                if needed {
                    self.mention(unit, usage, name);
                }
            }
        }
    }

    fn has_reason(&self, unit: &Unit) -> bool {
        (!unit.is_private || self.has_code[unit.module])
            && unit.reasons.iter().any(|reason| self.holds(reason, unit))
    }

    /// Whether `member` is used in the module of `unit`, or where its names may be seen unbidden.
    fn is_used_near(&self, member: &str, unit: &Unit) -> bool {
        let areas = [Area::Module(unit.module), Area::Macros];
        self.is_used_in(areas.into_iter().chain(self.viewers_of("*")), member)
    }

    /// Whether some code that can see the trait `owner` calls `method`.
    fn is_called(&self, owner: &str, method: &str, unit: &Unit) -> bool {
        let anywhere = self.in_bounds.contains(owner) || self.outline.renamed.contains(owner);
        self.is_used(unit, Usage::Member, method)
            && (anywhere
                || self.is_used_near(method, unit)
                || self.is_used_in(self.viewers_of(owner), method))
    }

    fn viewers_of(&self, name: &str) -> impl Iterator<Item = Area> + '_ {
        self.viewers.get(name).into_iter().flatten().map(|&module| Area::Module(module))
    }

    fn is_used_in(&self, mut areas: impl Iterator<Item = Area>, member: &str) -> bool {
        let used: &HashSet<(Area, Usage, &str)> = &self.used;
        areas.any(|area| used.contains(&(area, Usage::Member, member)))
    }

    fn is_used(&self, unit: &Unit, usage: Usage, name: &str) -> bool {
        let used: &HashSet<(Area, Usage, &str)> = &self.used;
        [Area::Module(unit.module), Area::Crate(unit.krate)]
            .into_iter()
            .any(|area| used.contains(&(area, usage, name)))
    }

    fn holds(&self, reason: &Reason, unit: &Unit) -> bool {
        let all_kept = |names: &[String]| {
            names.iter().all(|name| self.type_is_kept(name, unit, 0) != Some(false))
        };
        match reason {
            Reason::Crate => true,
            Reason::Parent => self.kept[unit.parent],
            Reason::DefaultMethod(owner, method) => {
                self.kept[unit.parent] && self.is_called(owner, method, unit)
            }
            Reason::Named(usage, name) => {
                self.kept[unit.parent] && self.is_used(unit, *usage, name)
            }
            Reason::Called(name) => self.is_used(unit, Usage::Macro, name),
            Reason::MembersOf(name) => self.kept[unit.parent] && self.trait_is_used(name, unit, 0),
            Reason::Subjects(names) => all_kept(names),
            Reason::MemberOf(names, member) => {
                self.is_used(unit, Usage::Member, member) && all_kept(names)
            }
            Reason::AnySubject(words) => {
                let known =
                    words.iter().filter_map(|word| self.type_is_kept(word, unit, 0)).collect_vec();
                known.is_empty() || known.contains(&true)
            }
        }
    }

    fn definitions<'b>(
        &'b self,
        name: &str,
        from: &'b Unit,
    ) -> impl Iterator<Item = &'a Definition> + 'b {
        let all = self.outline.definitions.get(name).into_iter().flatten();
        all.filter(|(krate, _)| self.visible[from.krate].contains(krate))
            .map(|(_, definition)| definition)
    }

    /// Whether any meaning of `name` is kept. `None` if it surely has none in the bundle.
    fn type_is_kept(&self, name: &str, from: &Unit, depth: usize) -> Option<bool> {
        self.definitions(name, from)
            .find(|definition| !matches!(definition, Definition::Perhaps(_)))?;
        Some(self.definitions(name, from).any(|definition| match definition {
            Definition::Unit(unit) | Definition::Perhaps(unit) => self.kept[*unit],
            Definition::Alias(_) if depth == MOST_ALIASES => true,
            Definition::Alias(names) => {
                names.iter().all(|name| self.type_is_kept(name, from, depth + 1) != Some(false))
            }
        }))
    }

    /// Whether `name` may be a trait that some kept call needs in scope.
    fn trait_is_used(&self, name: &str, from: &Unit, depth: usize) -> bool {
        let is_unknown =
            self.outline.foreign.contains(name) && name.starts_with(char::is_uppercase);
        let mut members = self.outline.traits.get(name).into_iter().flatten();
        let renames_one = |definition: &Definition| match definition {
            Definition::Alias(names) if names.len() == 1 && depth < MOST_ALIASES => {
                self.trait_is_used(&names[0], from, depth + 1)
            }
            _ => false,
        };
        is_unknown && self.has_code[from.module]
            || members.any(|member| member == ANY_MEMBER || self.is_used_near(member, from))
            || self.definitions(name, from).any(renames_one)
    }
}
