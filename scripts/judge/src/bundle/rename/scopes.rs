//! Finds the modules and blocks in which a crate's name means something else.
//!
//! In `util::f()`, `util` is the crate only if no module or type of that name is in scope. Such a
//! name may be declared, imported, or brought in by a chain of glob imports.

use crate::bundle::plan::{Plan, PROGRAM};
use crate::bundle::prune::Part;
use crate::bundle::syntax::{cursors, flatten, range_of, walk};
use crate::bundle::syntax::{Cursor, ExternCrate, Import, Syntax, Token, Visibility};
use itertools::Itertools;
use std::collections::HashSet;
use std::ops::Range;

const TYPE_KEYWORDS: [&str; 6] = ["mod", "struct", "enum", "union", "trait", "type"];

/// What one module or block declares.
#[derive(Default)]
pub struct Declared {
    /// Modules too.
    types: Vec<(String, Visibility)>,
    /// Each with the offset at which its `use` starts.
    imports: Vec<(Import, Visibility, usize)>,
    /// Each `extern crate` that keeps its name.
    pub linked: Vec<String>,
}

impl Declared {
    fn by(tokens: &[Token], syntax: &Syntax) -> Declared {
        let mut declared = Declared::default();
        for keyword in cursors(tokens) {
            if let Some(name) = keyword.declares(&TYPE_KEYWORDS).and_then(Token::name) {
                declared.types.push((name.into(), keyword.visibility()));
            } else if let Some(ExternCrate { name, alias }) = keyword.extern_crate() {
                if name.range == alias.range {
                    declared.linked.push(name.text.clone());
                } else {
                    declared.types.push((alias.text.clone(), keyword.visibility()));
                }
            } else if keyword.is_import() {
                let text = format!("{};", syntax.text(range_of(keyword.statement())));
                // One with a macro's variable in it cannot be read.
                let Ok(item) = syn::parse_str::<syn::ItemUse>(&text) else { continue };
                for import in flatten(&item.tree) {
                    declared.imports.push((import, keyword.visibility(), keyword.range.start));
                }
            }
        }
        declared
    }

    pub fn imports(&self, name: &str) -> bool {
        self.imports.iter().any(|(import, ..)| import.binds(name))
    }

    pub fn has_glob(&self) -> bool {
        self.imports.iter().any(|(import, ..)| import.is_glob())
    }
}

pub struct ModuleScope {
    part: usize,
    /// Its braces, or all of a crate's text, which ends in a newline.
    pub body: Range<usize>,
    /// What a path may call it.
    names: Vec<String>,
    /// For a crate, itself.
    parent: usize,
    pub declared: Declared,
    /// The blocks of its own code that declare something.
    blocks: Vec<(Range<usize>, Declared)>,
}

/// Every module of every part. The first are the parts' roots, in order.
pub struct Scopes {
    pub modules: Vec<ModuleScope>,
}

/// A search for what `name` means.
struct Search<'a> {
    name: &'a str,
    /// Where the `use` starts that asks, which cannot hide its own path.
    asking: Option<usize>,
    /// The modules that globs have led to, and whether their private items could be seen.
    seen: HashSet<(usize, bool)>,
}

impl Scopes {
    pub fn new(plan: &Plan, parts: &[Part]) -> Scopes {
        let mut modules = Vec::new();
        for (part, Part { index, syntax, .. }) in parts.iter().enumerate() {
            let externs = plan.crates.iter().flat_map(|other| &other.externs);
            modules.push(ModuleScope {
                part,
                body: 0..syntax.source.text.len(),
                names: externs
                    .filter(|(_, to)| *to == index)
                    .map(|(name, _)| name.clone())
                    .collect(),
                parent: part,
                declared: Declared::by(&syntax.tokens, syntax),
                blocks: Vec::new(),
            });
        }
        let mut scopes = Scopes { modules };
        for (part, Part { syntax, .. }) in parts.iter().enumerate() {
            for braces in
                walk(&syntax.tokens).filter(|it| it.is("{") && it.context.import.is_none())
            {
                scopes.add(part, braces, Declared::by(&braces.inner, syntax));
            }
        }
        scopes
    }

    fn add(&mut self, part: usize, braces: Cursor, declared: Declared) {
        let body = braces.range.clone();
        if let Some(name) = braces.body_of_module() {
            let (parent, names) = (self.module_at(part, body.start), vec![name.into()]);
            self.modules.push(ModuleScope {
                part,
                body,
                names,
                parent,
                declared,
                blocks: Vec::new(),
            });
        } else if !declared.types.is_empty() || !declared.imports.is_empty() {
            let module = self.module_at(part, body.start);
            self.modules[module].blocks.push((body, declared));
        }
    }

    /// The innermost module of `part` around `offset`.
    pub fn module_at(&self, part: usize, offset: usize) -> usize {
        let is_around = |module: &ModuleScope| module.part == part && module.body.contains(&offset);
        self.modules.iter().rposition(is_around).unwrap_or(part)
    }

    /// What the module and the blocks around `word` declare.
    pub fn around(&self, part: usize, word: Cursor) -> impl Iterator<Item = &Declared> {
        let offset = word.range.start;
        let module = &self.modules[self.module_at(part, offset)];
        let blocks = module.blocks.iter().filter(move |(range, _)| range.contains(&offset));
        blocks.map(|(_, declared)| declared).chain([&module.declared])
    }

    /// Whether a path that starts with `word`, which is `name`, does not lead to a crate.
    pub fn is_hidden(&self, part: usize, word: Cursor, name: &str) -> bool {
        let module = self.module_at(part, word.range.start);
        self.around(part, word).any(|declared| {
            let mut search = Search { name, asking: word.context.import, seen: HashSet::new() };
            self.finds(&mut search, declared, module, true)
        })
    }

    pub fn is_taken_at_root(&self, name: &str) -> bool {
        let mut search = Search { name, asking: None, seen: HashSet::new() };
        self.finds(&mut search, &self.modules[PROGRAM].declared, PROGRAM, true)
    }

    /// Whether the name is among what is `declared` in `module`, or in one of its blocks.
    fn finds(
        &self,
        search: &mut Search,
        declared: &Declared,
        module: usize,
        sees_private: bool,
    ) -> bool {
        let is_seen = |visibility: &Visibility| sees_private || *visibility != Visibility::Private;
        if declared.types.iter().any(|(own, visibility)| own == search.name && is_seen(visibility))
        {
            return true;
        }
        for (import, visibility, start) in &declared.imports {
            if !is_seen(visibility) || search.asking == Some(*start) {
                continue;
            }
            if import.binds(search.name) && self.may_import_type(import, module) {
                return true;
            }
            for target in self.glob_targets(import, module) {
                let sees_private = sees_private && self.is_within(module, target);
                if search.seen.insert((target, sees_private))
                    && self.finds(search, &self.modules[target].declared, target, sees_private)
                {
                    return true;
                }
            }
        }
        false
    }

    /// False if `import`, in `module`, is just of a function, as in `use gcd::gcd`.
    fn may_import_type(&self, import: &Import, module: usize) -> bool {
        let declares = |other: &ModuleScope| {
            let is_near = other.part == self.modules[module].part;
            other.declared.types.iter().any(|(own, visibility)| {
                own == import.original() && (is_near || *visibility != Visibility::Private)
            })
        };
        import.is_standard() || import.path.len() == 1 || self.modules.iter().any(declares)
    }

    /// The modules whose items `import`, in `module`, may bring in as a glob.
    fn glob_targets(&self, import: &Import, module: usize) -> Vec<usize> {
        if !import.is_glob() || import.is_standard() {
            return Vec::new();
        }
        match import.original() {
            "crate" => vec![self.modules[module].part],
            "super" => {
                let steps = import.path.iter().filter(|step| *step == "super");
                vec![steps.fold(module, |module, _| self.modules[module].parent)]
            }
            name => {
                self.modules.iter().positions(|it| it.names.iter().any(|own| own == name)).collect()
            }
        }
    }

    fn is_within(&self, module: usize, outer: usize) -> bool {
        let parent = self.modules[module].parent;
        module == outer || parent != module && self.is_within(parent, outer)
    }
}
