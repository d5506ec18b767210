//! Records which names the kept code uses, and in which modules each name may be defined.

use super::mentions::{Lookup, UsedAs};
use super::unit::{Form, Outline, Unit};
use crate::bundle::plan::Plan;
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Area {
    Module(usize),
    Crate(usize),
    /// Any module, since the use is in a macro whose callers are not known.
    Macros,
}

pub struct Uses<'a> {
    outline: &'a Outline,
    /// For each crate, those whose names it may use.
    pub visible: Vec<BTreeSet<usize>>,
    /// Whether some macro may put a glob import into any module.
    macros_import: bool,
    used: HashSet<(Area, UsedAs, &'a str)>,
    /// Names that code uses other than to import or implement them. Through a bound or a
    /// `dyn`, such a trait's methods can be called in modules that never name it.
    in_bounds: HashSet<&'a str>,
    /// For each name, the modules that import or implement it.
    viewers: HashMap<&'a str, HashSet<usize>>,
    /// The modules with a glob import, which may see any trait.
    globbers: HashSet<usize>,
    /// The private macros by crate and name, and where each has been expanded.
    private_macros: HashMap<(usize, &'a str), Vec<&'a Unit>>,
    expanded: HashSet<(Area, usize, &'a str)>,
}

impl<'a> Uses<'a> {
    pub fn new(plan: &Plan, outline: &'a Outline) -> Uses<'a> {
        let mut private_macros = HashMap::<_, Vec<_>>::new();
        for unit in &outline.units {
            if let Some(name) = private_name(unit, outline) {
                private_macros.entry((unit.krate, name)).or_default().push(unit);
            }
        }
        Uses {
            outline,
            private_macros,
            expanded: HashSet::new(),
            visible: (0..plan.crates.len()).map(|index| plan.visible_from(index)).collect(),
            macros_import: outline
                .units
                .iter()
                .any(|it| matches!(it.form, Form::Rules { .. }) && it.has_glob),
            used: HashSet::new(),
            in_bounds: HashSet::new(),
            viewers: HashMap::new(),
            globbers: HashSet::new(),
        }
    }

    /// Grows with every new use.
    pub fn count(&self) -> usize {
        self.used.len()
    }

    /// Takes in what a newly kept `unit` mentions.
    pub fn add_unit(&mut self, unit: &'a Unit) {
        let is_globbed = unit.has_glob || self.has_glob(unit.module);
        if is_globbed {
            self.globbers.insert(unit.module);
        }
        let viewed = match &unit.form {
            Form::Import { import, .. } => Some(import.original()),
            Form::TraitImpl(name) => Some(name.as_str()),
            _ => None,
        };
        if let Some(name) = viewed {
            self.viewers.entry(name).or_default().insert(unit.module);
        }
        let is_private_macro = private_name(unit, self.outline).is_some();
        for mention in &unit.mentions {
            let (usage, name) = (mention.usage, mention.name.as_str());
            if usage != UsedAs::Member && viewed != Some(name) {
                self.in_bounds.insert(name);
            }
            if usage == UsedAs::Macro && !is_private_macro {
                self.add_call(unit, name);
            }
            match (&unit.form, &mention.lookup) {
                _ if is_private_macro => {
                    self.add_visible_from(unit.krate, usage, name);
                }
                (Form::Rules { .. }, _) => self.add_everywhere(usage, name),
                (_, Lookup::Here) if !is_globbed => self.add_in_module(unit.module, usage, name),
                (_, Lookup::After(qualifier)) if !unit.has_glob => {
                    self.add_qualified(unit, Some(qualifier), usage, name);
                }
                _ => {
                    self.add_in_module(unit.module, usage, name);
                    self.add_visible_from(unit.krate, usage, name);
                }
            }
        }
    }

    /// The methods that a private macro calls need their traits in scope where it is expanded.
    fn add_call(&mut self, caller: &Unit, name: &'a str) {
        let area = if matches!(caller.form, Form::Rules { .. }) {
            Area::Macros
        } else {
            Area::Module(caller.module)
        };
        if !self.expanded.insert((area, caller.krate, name)) {
            return;
        }
        let rules = self.private_macros.get(&(caller.krate, name)).cloned().unwrap_or_default();
        for mention in rules.into_iter().flat_map(|unit| &unit.mentions) {
            match mention.usage {
                UsedAs::Member => self.used.extend([(area, UsedAs::Member, &*mention.name)]),
                UsedAs::Macro => self.add_call(caller, &mention.name),
                _ => {}
            }
        }
    }

    /// Adds the use of `qualifier::name` by `unit`. This is what tells `solver::solve` from
    /// `textbook::solve`.
    pub fn add_qualified(
        &mut self,
        unit: &Unit,
        qualifier: Option<&str>,
        usage: UsedAs,
        name: &'a str,
    ) {
        match qualifier.and_then(|qualifier| self.modules_meant(unit, qualifier)) {
            Some(modules) => {
                self.used.extend(modules.into_iter().map(|it| (Area::Module(it), usage, name)))
            }
            None => self.add_visible_from(unit.krate, usage, name),
        }
    }

    /// The modules that `qualifier` may mean in `unit`, if it surely means one of them, and none
    /// of them gets names from elsewhere by a glob.
    fn modules_meant(&self, unit: &Unit, qualifier: &str) -> Option<Vec<usize>> {
        let Outline { units, modules, blurred, definitions, .. } = self.outline;
        let meant = match qualifier {
            "crate" => vec![unit.krate],
            "self" => vec![unit.module],
            // The second is for a module inside a function.
            "super" => vec![units[unit.module].module, unit.module],
            _ if blurred.contains(qualifier) || definitions.contains_key(qualifier) => return None,
            _ => modules.get(qualifier)?.iter().copied().collect(),
        };
        meant.iter().all(|&module| !units[module].has_glob).then_some(meant)
    }

    pub fn add_in_module(&mut self, module: usize, usage: UsedAs, name: &'a str) {
        self.used.insert((Area::Module(module), usage, name));
    }

    pub fn add_visible_from(&mut self, krate: usize, usage: UsedAs, name: &'a str) {
        self.used.extend(self.visible[krate].iter().map(|&it| (Area::Crate(it), usage, name)));
    }

    pub fn add_everywhere(&mut self, usage: UsedAs, name: &'a str) {
        let areas = (0..self.visible.len()).map(Area::Crate).chain([Area::Macros]);
        self.used.extend(areas.map(|area| (area, usage, name)));
    }

    fn has_glob(&self, module: usize) -> bool {
        self.macros_import || self.outline.units[module].has_glob
    }

    /// Whether some use of `name` may mean `unit`.
    pub fn is_used(&self, unit: &Unit, usage: UsedAs, name: &str) -> bool {
        self.is_used_in([Area::Module(unit.module), Area::Crate(unit.krate)], usage, name)
    }

    /// Whether `member` is used in the module of `unit`, or where its names may be seen unbidden.
    pub fn is_used_near(&self, unit: &Unit, member: &str) -> bool {
        self.is_used_by(self.globbers.iter().chain([&unit.module]), member)
    }

    /// Whether `member` is used in one of the `modules`, or by a macro that one of them may call.
    fn is_used_by<'b>(&self, modules: impl Iterator<Item = &'b usize>, member: &str) -> bool {
        self.is_used_in(
            modules.copied().map(Area::Module).chain([Area::Macros]),
            UsedAs::Member,
            member,
        )
    }

    /// Whether some code that can see the trait `owner` calls its `method`, which is `unit`.
    pub fn is_called(&self, unit: &Unit, owner: &str, method: &str) -> bool {
        if !self.is_used(unit, UsedAs::Member, method) {
            return false;
        }
        let viewers = self.viewers.get(owner).into_iter().flatten();
        self.in_bounds.contains(owner)
            || self.outline.renamed.contains(owner)
            || self.is_used_near(unit, method)
            || self.is_used_by(viewers, method)
    }

    fn is_used_in(&self, areas: impl IntoIterator<Item = Area>, usage: UsedAs, name: &str) -> bool {
        // With a shorter lifetime, so that any `name` can be looked up.
        let used: &HashSet<(Area, UsedAs, &str)> = &self.used;
        areas.into_iter().any(|area| used.contains(&(area, usage, name)))
    }
}

/// The name of `unit`, if it is a macro that is expanded only where that name is written.
fn private_name<'a>(unit: &'a Unit, outline: &Outline) -> Option<&'a str> {
    match &unit.form {
        Form::Rules { name, is_private: true } if !outline.renamed.contains(name) => Some(name),
        _ => None,
    }
}
