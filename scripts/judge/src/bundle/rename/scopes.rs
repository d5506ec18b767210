//! Which modules and blocks give a crate's name a meaning of their own.

use crate::bundle::imports::{flatten, Import};
use crate::bundle::syntax::{cursors, range_of, Cursor, Syntax, Token};
use itertools::Itertools;
use std::collections::HashSet;
use std::ops::Range;

/// What one module or block declares.
#[derive(Default)]
pub struct Declared {
    /// Modules and types, and whether each is visible from outside.
    types: Vec<(String, bool)>,
    /// Imports, whether each is visible from outside, and where its `use` starts.
    imports: Vec<(Import, bool, usize)>,
    /// Each `extern crate` that keeps its name.
    linked: Vec<String>,
}

impl Declared {
    pub fn by(tokens: &[Token], syntax: &Syntax) -> Declared {
        let mut declared = Declared::default();
        for keyword in cursors(tokens) {
            let public = keyword.has(-1, "pub") || keyword.has(-2, "pub");
            match &*keyword.token().text {
                "mod" | "struct" | "enum" | "union" | "trait" | "type" => {
                    declared.types.extend(
                        keyword.get(1).and_then(Token::name).map(|name| (name.into(), public)),
                    );
                }
                "use" => {
                    let text = format!("{};", syntax.text(range_of(keyword.statement())));
                    let imports = syn::parse_str::<syn::ItemUse>(&text)
                        .map(|item| flatten(&item.tree))
                        .unwrap_or_default();
                    declared.imports.extend(
                        imports
                            .into_iter()
                            .map(|import| (import, public, keyword.token().range.start)),
                    );
                }
                "extern" if keyword.has(3, ";") => {
                    declared.linked.extend(keyword.get(2).map(|name| name.text.clone()))
                }
                "as" if keyword.has(-3, "extern") => {
                    declared.types.extend(
                        keyword.get(1).and_then(Token::name).map(|name| (name.into(), public)),
                    );
                }
                _ => {}
            }
        }
        declared
    }

    pub fn imports(&self, name: &str) -> bool {
        self.imports.iter().any(|(import, ..)| import.binding.as_deref() == Some(name))
    }

    pub fn links(&self, name: &str) -> bool {
        self.linked.iter().any(|linked| linked == name)
    }

    pub fn has_glob(&self) -> bool {
        self.imports.iter().any(|(import, ..)| import.binding.is_none())
    }
}

pub struct Module {
    pub part: usize,
    /// Its braces, or all of a crate's text, which ends in a newline.
    pub body: Range<usize>,
    /// What a path may call it.
    names: Vec<String>,
    parent: usize,
    pub declared: Declared,
}

/// Every module of every part. The first are the parts' roots, in order.
pub struct Scopes {
    pub modules: Vec<Module>,
}

impl Scopes {
    /// `roots` has each part's tokens, and the names that other crates have for it.
    pub fn new(roots: Vec<(&Syntax, Vec<String>)>) -> Scopes {
        let mut scopes = Scopes { modules: Vec::new() };
        let syntaxes = roots.iter().map(|(syntax, _)| *syntax).collect_vec();
        for (part, (syntax, names)) in roots.into_iter().enumerate() {
            scopes.modules.push(Module {
                part,
                body: 0..syntax.source.text.len(),
                names,
                parent: part,
                declared: Declared::by(&syntax.tokens, syntax),
            });
        }
        syntaxes
            .iter()
            .enumerate()
            .for_each(|(part, syntax)| scopes.add_children(part, &syntax.tokens, syntax));
        scopes
    }

    fn add_children(&mut self, parent: usize, tokens: &[Token], syntax: &Syntax) {
        for cursor in cursors(tokens) {
            let (body, mut inside) = (cursor.token(), parent);
            if let Some((name, _)) = cursor.at(-2).and_then(Cursor::module) {
                let (part, declared) =
                    (self.modules[parent].part, Declared::by(&body.inner, syntax));
                inside = self.modules.len();
                self.modules.push(Module {
                    part,
                    body: body.range.clone(),
                    names: vec![name.into()],
                    parent,
                    declared,
                });
            }
            self.add_children(inside, &body.inner, syntax);
        }
    }

    /// Whether `name::` means something that `declared`, in or of `module`, declares or imports.
    /// The `use` that starts at `except` cannot hide its own path.
    pub fn hides(
        &self,
        declared: &Declared,
        module: usize,
        name: &str,
        except: Option<usize>,
    ) -> bool {
        self.search(declared, module, name, except, true, &mut HashSet::new())
    }

    fn search(
        &self,
        declared: &Declared,
        module: usize,
        name: &str,
        except: Option<usize>,
        private: bool,
        seen: &mut HashSet<(usize, bool)>,
    ) -> bool {
        let part = self.modules[module].part;
        let mut imports = declared
            .imports
            .iter()
            .filter(|(_, public, start)| (private || *public) && Some(*start) != except);
        declared.types.iter().any(|(own, public)| own == name && (private || *public))
            || imports.any(|(import, ..)| match &import.binding {
                Some(binding) => {
                    binding == name
                        && (import.is_standard()
                            || import.path.len() == 1
                            || self.is_type(import.original(), part))
                }
                None => self.glob_targets(import, module).into_iter().any(|target| {
                    let private = private && self.is_within(module, target);
                    seen.insert((target, private))
                        && self.search(
                            &self.modules[target].declared,
                            target,
                            name,
                            None,
                            private,
                            seen,
                        )
                }),
            })
    }

    /// Whether `name` may be a module or type that `part` can import, not just a function.
    fn is_type(&self, name: &str, part: usize) -> bool {
        let declares = |module: &Module| {
            module
                .declared
                .types
                .iter()
                .any(|(own, public)| own == name && (*public || module.part == part))
        };
        self.modules.iter().any(declares)
    }

    fn glob_targets(&self, glob: &Import, module: usize) -> Vec<usize> {
        let Module { part, .. } = self.modules[module];
        match glob.original() {
            _ if glob.is_standard() => Vec::new(),
            "crate" => vec![part],
            "super" => vec![glob
                .path
                .iter()
                .filter(|step| *step == "super")
                .fold(module, |module, _| self.modules[module].parent)],
            name => self
                .modules
                .iter()
                .positions(|module| module.names.iter().any(|own| own == name))
                .collect(),
        }
    }

    fn is_within(&self, module: usize, outer: usize) -> bool {
        let parent = self.modules[module].parent;
        module == outer || parent != module && self.is_within(parent, outer)
    }
}
