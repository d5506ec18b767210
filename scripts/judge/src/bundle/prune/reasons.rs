//! Lists, for each kind of item, the reasons that would keep it.

use super::macros::{is_capitalised, Expansion, MacroRules};
use super::mentions::UsedAs;
use super::scope::{type_name, Scope};
use super::unit::Reason;
use crate::bundle::syntax::{cursors, name_of, walk, Cursor, Import, Token};
use syn::Item;

/// Attributes by which the linker reaches an item that no code names.
const LINKED: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "used", "link_section"];
/// Modules of the standard library from which no import adds a method to any type.
const TRAITLESS: [&str; 8] =
    ["boxed", "cell", "collections", "marker", "rc", "string", "sync", "vec"];

/// For an item that is no import and no macro. `tokens` are all of it.
pub fn for_item(item: &Item, tokens: &[Token], scope: &Scope) -> Vec<Reason> {
    let named = |usage, name| vec![Reason::Named(usage, name_of(name))];
    let mut reasons = match item {
        Item::Mod(item) => return named(UsedAs::Module, &item.ident),
        // It stays when one of its members does.
        Item::Impl(item) if item.trait_.is_none() => Vec::new(),
        Item::Impl(_) => vec![Reason::Subjects(scope.subjects(header(tokens)))],
        Item::Trait(item) => vec![Reason::MembersOf(name_of(&item.ident))],
        Item::Const(item) if item.ident == "_" => vec![Reason::Parent],
        Item::Const(item) => named(UsedAs::Item, &item.ident),
        Item::Static(item) => named(UsedAs::Item, &item.ident),
        Item::Fn(item) => named(UsedAs::Item, &item.sig.ident),
        Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Type(_) => Vec::new(),
        _ => vec![Reason::Parent],
    };
    reasons.extend(type_name(item).iter().flat_map(|name| for_type(name)));
    let attributes = cursors(tokens).filter_map(Cursor::attribute);
    if attributes.flat_map(|attribute| walk(attribute.says)).any(|word| word.is_any(&LINKED)) {
        reasons.push(Reason::Crate);
    }
    reasons
}

fn for_type(name: &str) -> [Reason; 2] {
    [UsedAs::Item, UsedAs::Module].map(|usage| Reason::Named(usage, name.into()))
}

/// What stands between the keyword and the body of the `impl` that is `tokens`.
pub fn header(tokens: &[Token]) -> &[Token] {
    let after_keyword = tokens.splitn(2, |token| token.is("impl")).last().unwrap_or_default();
    after_keyword.split_last().map_or(&[], |(_body, header)| header)
}

/// For an import that is no glob, and gives its item this `name`.
pub fn for_import(import: &Import, name: &str, scope: &Scope) -> Vec<Reason> {
    let is_standard = import.is_standard() || scope.is_standard_root(import.root());
    // A trait is used without being named, and which standard names are traits is not known.
    let is_plain = import.path.get(1).is_some_and(|module| TRAITLESS.contains(&&**module));
    let named = |usage| Reason::Named(usage, name.into());
    let mut reasons = vec![named(UsedAs::Item), named(UsedAs::Module), named(UsedAs::Macro)];
    if !is_standard || !is_capitalised(import.original()) {
        reasons.push(Reason::MembersOf(import.original().into()));
    } else if !is_plain {
        reasons.push(Reason::Parent);
    }
    reasons
}

/// A call stays for any reason that one of the items it may expand to would.
pub fn for_call(name: &str, expansion: &Expansion, scope: &Scope) -> Vec<Reason> {
    let Expansion { names, keywords, is_unknown, .. } = expansion;
    let mut reasons = for_impls(expansion, scope);
    reasons.extend(names.iter().flat_map(|name| for_type(name)));
    let is_nameless = keywords.contains("use") || keywords.contains("trait") || names.contains("_");
    if is_nameless || name == "compile_error" {
        reasons.push(Reason::Parent);
    }
    if keywords.contains("macro_rules") || *is_unknown || reasons.is_empty() {
        reasons.push(Reason::Crate);
    }
    reasons
}

/// An `impl` inside a body counts everywhere, even if nothing uses the item around it.
pub fn for_hidden_impls(tokens: &[Token], scope: &Scope, macros: &MacroRules) -> Vec<Reason> {
    let mut expansion = Expansion::default();
    for body in tokens.iter().filter(|body| body.is("{")) {
        macros.find_hidden_impls(&body.inner, &mut expansion);
    }
    for_impls(&expansion, scope)
}

fn for_impls(Expansion { headers, words, .. }: &Expansion, scope: &Scope) -> Vec<Reason> {
    let reason = |header: &&[Token]| match scope.subjects(header) {
        // As in `impl Drop for $type`.
        subjects if subjects.is_empty() => {
            Reason::AnySubject(words.iter().map(|&it| it.into()).collect())
        }
        subjects => Reason::Subjects(subjects),
    };
    headers.iter().map(reason).collect()
}
