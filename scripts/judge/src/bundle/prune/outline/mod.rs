//! Cuts a crate into units that stay or go whole, each with the reasons that would keep it.

mod import_units;
mod macro_units;

use super::expansion::Macros;
use super::header::Scope;
use super::mentions::{has_glob, mentions, Mention, Usage};
use super::unit::{Definition, Outline, Reason, Unit};
use crate::bundle::imports::flatten;
use crate::bundle::plan::Plan;
use crate::bundle::syntax::{all_cursors, cursors, name_of, span_of, Syntax, Token};
use itertools::Itertools;
use std::collections::HashSet;
use std::ops::Range;
use syn::{ImplItem, Item, TraitItem};

/// Attributes by which the linker reaches an item that no code names.
const LINKED: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "used", "link_section"];

pub struct Outliner<'a> {
    pub plan: &'a Plan<'a>,
    pub krate: usize,
    pub syntax: &'a Syntax<'a>,
    pub macros: &'a Macros<'a>,
    pub macro_names: &'a HashSet<String>,
    pub outline: &'a mut Outline,
}

/// The module being read.
struct Module {
    unit: usize,
    scope: Scope,
}

impl Outliner<'_> {
    /// Outlines the `items` of the crate or module that `unit` stands for.
    pub fn module(&mut self, unit: usize, items: &[Item]) {
        let mut scope = Scope::default();
        for item in items {
            match item {
                Item::Use(item) => scope.imports.extend(flatten(&item.tree)),
                Item::Mod(syn::ItemMod { ident, .. }) => drop(scope.types.insert(name_of(ident))),
                _ => scope.types.extend(type_name(item)),
            }
        }
        self.outline.units[unit].has_glob = scope.has_glob(false);
        let module = Module { unit, scope };
        items.iter().for_each(|item| self.item(item, &module));
    }

    /// Adds the unit at `range`, which mentions what `tokens` do.
    fn add(
        &mut self,
        module: &Module,
        parent: usize,
        range: Range<usize>,
        tokens: &[Token],
        reasons: Vec<Reason>,
    ) -> usize {
        let (krate, mentions, has_glob) =
            (self.krate, mentions(tokens, &module.scope, self.macro_names), has_glob(tokens));
        let unit = Unit {
            krate,
            module: module.unit,
            parent,
            range,
            reasons,
            mentions,
            has_glob,
            ..Unit::default()
        };
        self.outline.units.push(unit);
        self.outline.units.len() - 1
    }

    fn item(&mut self, item: &Item, module: &Module) {
        let (syntax, range) = (self.syntax, span_of(item));
        let tokens = syntax.within(&range);
        let head = tokens.split_last().map_or(tokens, |(_, head)| head);
        let named = |name| vec![Reason::Named(Usage::Item, name_of(name))];
        let (tokens, mut reasons) = match item {
            Item::Use(item) => return self.imports(item, range, module),
            Item::Mod(item) => (&[][..], vec![Reason::Named(Usage::Module, name_of(&item.ident))]),
            Item::Impl(item) if item.trait_.is_none() => (head, Vec::new()),
            Item::Impl(_) => (tokens, vec![Reason::Subjects(module.scope.subjects(header(head)))]),
            Item::Trait(item) => (head, vec![Reason::MembersOf(name_of(&item.ident))]),
            Item::Macro(item) => return self.macro_item(item, range, module),
            Item::Const(item) if item.ident == "_" => (tokens, vec![Reason::Parent]),
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. }) => (tokens, named(ident)),
            Item::Fn(item) => (tokens, named(&item.sig.ident)),
            Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Type(_) => {
                (tokens, Vec::new())
            }
            _ => (tokens, vec![Reason::Parent]),
        };
        reasons.extend(type_name(item).into_iter().flat_map(as_type));
        let attributes = cursors(tokens)
            .filter_map(|cursor| cursor.attribute())
            .flat_map(|brackets| all_cursors(&brackets.inner));
        if attributes.into_iter().any(|word| LINKED.contains(&&*word.token().text)) {
            reasons.push(Reason::Crate);
        }
        reasons.extend(nested_impls(tokens, &module.scope));
        let unit = self.add(module, module.unit, range, tokens, reasons);
        self.describe(item, unit, tokens, module);
    }

    /// Records what the item of `unit` defines, and outlines what it holds.
    fn describe(&mut self, item: &Item, unit: usize, tokens: &[Token], module: &Module) {
        let definition = match item {
            Item::Type(alias) => {
                let parameters = alias
                    .generics
                    .type_params()
                    .map(|parameter| name_of(&parameter.ident))
                    .collect_vec();
                Definition::Alias(
                    module.scope.named_in(self.syntax.within(&span_of(&alias.ty)), &parameters),
                )
            }
            _ => Definition::Unit(unit),
        };
        type_name(item)
            .into_iter()
            .for_each(|name| self.outline.define(name, self.krate, definition.clone()));
        match item {
            Item::Mod(item) => {
                self.outline.units[unit].is_module = true;
                self.module(unit, item.content.as_ref().map_or(&[], |(_, items)| items));
            }
            Item::ExternCrate(item) => {
                let mention =
                    Mention { name: name_of(&item.ident), usage: Usage::Module, lone: false };
                self.outline.units[unit].mentions.insert(mention);
            }
            Item::Trait(item) => {
                self.outline.traits.entry(name_of(&item.ident)).or_default().extend(members(item));
                for member in &item.items {
                    let reason = match member {
                        TraitItem::Fn(method) if method.default.is_some() => {
                            Reason::DefaultMethod(name_of(&item.ident), name_of(&method.sig.ident))
                        }
                        _ => Reason::Parent,
                    };
                    self.member(module, unit, span_of(member), reason);
                }
            }
            Item::Impl(syn::ItemImpl { trait_: Some((path, _)), .. }) => {
                self.outline.units[unit].implements =
                    path.segments.last().map(|last| name_of(&last.ident));
            }
            Item::Impl(item) => {
                let subjects = module.scope.subjects(header(tokens));
                for member in &item.items {
                    let reason = match member {
                        ImplItem::Fn(syn::ImplItemFn {
                            sig: syn::Signature { ident, .. }, ..
                        })
                        | ImplItem::Const(syn::ImplItemConst { ident, .. }) => {
                            Reason::MemberOf(subjects.clone(), name_of(ident))
                        }
                        _ => Reason::Subjects(subjects.clone()),
                    };
                    self.member(module, unit, span_of(member), reason);
                }
            }
            _ => {}
        }
    }

    fn member(&mut self, module: &Module, parent: usize, range: Range<usize>, reason: Reason) {
        let tokens = self.syntax.within(&range);
        let reasons = [reason].into_iter().chain(nested_impls(tokens, &module.scope)).collect();
        self.add(module, parent, range, tokens, reasons);
    }
}

/// The reasons that keep a type called `name`.
fn as_type(name: String) -> [Reason; 2] {
    [Usage::Item, Usage::Module].map(|usage| Reason::Named(usage, name.clone()))
}

fn type_name(item: &Item) -> Option<String> {
    match item {
        Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Union(syn::ItemUnion { ident, .. })
        | Item::Type(syn::ItemType { ident, .. })
        | Item::Trait(syn::ItemTrait { ident, .. }) => Some(name_of(ident)),
        _ => None,
    }
}

/// The names by which a trait is used without being named.
fn members(item: &syn::ItemTrait) -> impl Iterator<Item = String> + '_ {
    item.items.iter().map(|member| match member {
        TraitItem::Fn(method) => name_of(&method.sig.ident),
        TraitItem::Const(syn::TraitItemConst { ident, .. })
        | TraitItem::Type(syn::TraitItemType { ident, .. }) => name_of(ident),
        _ => super::unit::ANY_MEMBER.into(),
    })
}

fn header(head: &[Token]) -> &[Token] {
    head.splitn(2, |token| token.is("impl")).last().unwrap_or_default()
}

/// An `impl` inside a body counts everywhere, even if nothing uses the item around it.
fn nested_impls(tokens: &[Token], scope: &Scope) -> Vec<Reason> {
    let inside = tokens
        .iter()
        .filter(|body| body.is("{"))
        .flat_map(|body| all_cursors(&body.inner))
        .collect_vec();
    let local = inside
        .iter()
        .filter(|word| ["struct", "enum", "trait"].iter().any(|keyword| word.has(-1, keyword)))
        .collect_vec();
    let starts_item = |before: &Token| [";", "{", "[", "unsafe"].contains(&&*before.text);
    let impls =
        inside.iter().filter(|word| word.has(0, "impl") && word.get(-1).is_none_or(starts_item));
    let headers =
        impls.filter_map(|keyword| keyword.rest()[1..].split(|token| token.is("{")).next());
    let headers = headers.filter(|header| {
        !header.iter().any(|word| local.iter().any(|name| name.has(0, &word.text)))
    });
    headers.map(|header| Reason::Subjects(scope.subjects(header))).collect()
}
