//! Splits the crates into units, and records what each unit defines and mentions.

use super::families::{family_of, signs};
use super::hooks::{names_exit, HookCall, Hooks};
use super::macros::{is_capitalised, Expansion, MacroRules};
use super::mentions::{mentions, mentions_outside, Mention, UsedAs};
use super::reasons;
use super::scope::{type_name, Scope};
use super::unit::{Form, Outline, Reason, TypeMeaning, Unit, ANY_MEMBER};
use crate::bundle::load::Sources;
use crate::bundle::plan::{Plan, Role, PROGRAM};
use crate::bundle::syntax::{
    cursors, flatten, name_of, span_of, walk, Cursor, Import, Syntax, Token,
};
use itertools::Itertools;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use syn::{ImplItem, Item, TraitItem};

/// The outline of the crates that the program may reach, as far out as the `furthest` role. One
/// that cannot be read is left empty, since that is an error only if the program does reach it.
pub fn outline(plan: &Plan, sources: &Sources, furthest: Role) -> Outline {
    let mut outline = Outline::default();
    for (krate, owner) in plan.crates.iter().enumerate() {
        let may_exit = owner.role == Role::Provided;
        let root = Unit {
            form: Form::Module,
            krate,
            module: krate,
            parent: krate,
            may_exit,
            ..Unit::default()
        };
        outline.units.push(root);
        for (name, &other) in &owner.externs {
            outline.modules.entry(name.clone()).or_default().insert(other);
        }
    }
    let mut loaded = BTreeMap::new();
    let mut due = vec![PROGRAM];
    while let Some(krate) = due.pop() {
        if plan.crates[krate].role > furthest {
            outline.unread.insert(krate);
        } else if let Some(text) = sources.loaded(krate) {
            if loaded.insert(krate, text).is_none() {
                due.extend(sources.named_by(krate));
            }
        }
    }
    let macros = &MacroRules::new(&loaded.values().map(|loaded| &loaded.syntax).collect_vec());
    let mut module_names: HashSet<String> = outline.modules.keys().cloned().collect();
    for cursor in loaded.values().flat_map(|loaded| walk(&loaded.syntax.tokens)) {
        module_names.extend(cursor.module().map(|module| module.name.text.clone()));
        outline.blurred.extend(cursor.renamed_to().map(|new| new.text.clone()));
    }
    module_names.extend(outline.blurred.iter().cloned());
    let module_names = &module_names;
    for (krate, loaded) in loaded {
        let (syntax, scope) = (&loaded.syntax, &Scope::of(&loaded.items));
        let is_core = plan.crates[krate].is_core();
        let hooks = &if is_core { Hooks::of(&syntax.tokens) } else { Hooks::default() };
        let outline = &mut outline;
        Outliner {
            plan,
            macros,
            module_names,
            hooks,
            krate,
            syntax,
            module: krate,
            scope,
            outline,
        }
        .items(&loaded.items);
    }
    outline
}

/// Outlines one module.
struct Outliner<'a, 'b> {
    plan: &'a Plan<'a>,
    macros: &'a MacroRules<'a>,
    /// Every name that may be a module's.
    module_names: &'a HashSet<String>,
    hooks: &'a Hooks,
    krate: usize,
    syntax: &'a Syntax,
    module: usize,
    scope: &'b Scope,
    outline: &'b mut Outline,
}

impl Outliner<'_, '_> {
    fn items(&mut self, items: &[Item]) {
        self.outline.units[self.module].has_glob = self.scope.has_bundled_glob();
        for item in items {
            let range = span_of(item);
            match item {
                Item::Use(item) => self.imports(item, range),
                Item::Macro(item) => self.macro_item(item, range),
                _ => self.item(item, range),
            }
        }
    }

    /// A unit of this module, which mentions what `tokens` do.
    fn unit(&self, range: Range<usize>, tokens: &[Token], reasons: Vec<Reason>) -> Unit {
        let owner = &self.plan.crates[self.krate];
        let mut unit = Unit {
            form: Form::Other,
            krate: self.krate,
            module: self.module,
            parent: self.module,
            range,
            reasons,
            mentions: mentions(tokens, self.scope, self.macros),
            has_glob: walk(tokens).any(|star| self.is_glob_of_module(star)),
            may_exit: !owner.is_core() && names_exit(tokens),
            ..Unit::default()
        };
        if owner.role <= Role::Workspace {
            unit.signs = signs(tokens);
        }
        unit
    }

    fn is_core(&self) -> bool {
        self.plan.crates[self.krate].is_core()
    }

    /// The glob of an enum brings in only its variants, which are no units.
    fn is_glob_of_module(&self, star: Cursor) -> bool {
        if !star.is("*") || star.context.import.is_none() {
            return false;
        }
        let is_enum = |name: &str| is_capitalised(name) && !self.module_names.contains(name);
        !star.qualifier().is_some_and(|qualifier| is_enum(&qualifier.text))
    }

    fn add(&mut self, unit: Unit) -> usize {
        self.outline.units.push(unit);
        self.outline.units.len() - 1
    }

    fn item(&mut self, item: &Item, range: Range<usize>) {
        let whole = self.syntax.within(&range);
        // The body of these is made of units of its own.
        let tokens = match item {
            Item::Mod(_) => &[],
            Item::Trait(_) | Item::Impl(syn::ItemImpl { trait_: None, .. }) => {
                &whole[..whole.len() - 1]
            }
            Item::Struct(item) if self.has_loose_fields(item) => &whole[..whole.len() - 1],
            _ => whole,
        };
        let mut reasons = reasons::for_item(item, whole, self.scope);
        reasons.extend(reasons::for_hidden_impls(tokens, self.scope, self.macros));
        let unit = self.add(self.unit(range, tokens, reasons));
        if let Some(name) = type_name(item) {
            self.outline.define(name, self.krate, self.definition(item, unit));
        }
        match item {
            Item::Mod(item) => self.child_module(item, unit),
            Item::Trait(item) => self.trait_members(item, unit),
            Item::Fn(_) => self.hook_calls(unit),
            Item::Struct(item) if self.has_loose_fields(item) => self.fields(item, unit),
            Item::Impl(syn::ItemImpl { trait_: Some((path, _)), .. }) => {
                let name = path.segments.last().map(|last| name_of(&last.ident));
                self.outline.units[unit].form = Form::TraitImpl(name.unwrap_or_default());
                if self.is_core() {
                    self.outline.units[unit].family = family_of(reasons::header(whole));
                }
            }
            Item::Impl(item) => self.inherent_members(item, unit, reasons::header(whole)),
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. }) => {
                self.outline.look_alikes.insert(name_of(ident));
            }
            Item::ExternCrate(item) => {
                let mention = Mention::anywhere(&name_of(&item.ident), UsedAs::Module);
                self.outline.units[unit].mentions.insert(mention);
            }
            _ => {}
        }
    }

    fn definition(&self, item: &Item, unit: usize) -> TypeMeaning {
        let Item::Type(alias) = item else { return TypeMeaning::Unit(unit) };
        let parameters = alias.generics.type_params().map(|it| name_of(&it.ident)).collect_vec();
        TypeMeaning::Alias(
            self.scope.named_in(self.syntax.within(&span_of(&alias.ty)), &parameters),
        )
    }

    fn child_module(&mut self, item: &syn::ItemMod, module: usize) {
        self.outline.units[module].form = Form::Module;
        self.outline.modules.entry(name_of(&item.ident)).or_default().insert(module);
        let items = item.content.as_ref().map_or(&[][..], |(_, items)| items);
        let scope = &Scope::of(items);
        Outliner { module, scope, outline: self.outline, ..*self }.items(items);
    }

    /// A method with a default body goes if nothing calls it. The other members stay.
    fn trait_members(&mut self, item: &syn::ItemTrait, parent: usize) {
        let owner = name_of(&item.ident);
        for member in &item.items {
            let name = match member {
                TraitItem::Fn(method) => name_of(&method.sig.ident),
                TraitItem::Const(constant) => name_of(&constant.ident),
                TraitItem::Type(alias) => name_of(&alias.ident),
                _ => ANY_MEMBER.into(),
            };
            self.outline.traits.entry(owner.clone()).or_default().push(name.clone());
            let reason = match member {
                TraitItem::Fn(method) if method.default.is_some() => {
                    Reason::DefaultMethod { owner: owner.clone(), method: name }
                }
                _ => Reason::Parent,
            };
            self.member(parent, span_of(member), vec![reason]);
        }
    }

    /// Whether each field is a unit of its own. Elsewhere, a field that no code names may still
    /// matter, because it is dropped or printed.
    fn has_loose_fields(&self, item: &syn::ItemStruct) -> bool {
        self.is_core() && matches!(item.fields, syn::Fields::Named(_))
    }

    fn fields(&mut self, item: &syn::ItemStruct, parent: usize) {
        for field in &item.fields {
            let name = field.ident.as_ref().map(name_of).unwrap_or_default();
            // A lone word may name it in a literal or a pattern, and a macro may use it as a member.
            let usages = [UsedAs::Field, UsedAs::Item, UsedAs::Member];
            let reasons = usages.map(|usage| Reason::Named(usage, name.clone()));
            self.member(parent, span_of(field), reasons.into());
        }
    }

    /// Makes a unit of each statement in `function` that calls a hook.
    fn hook_calls(&mut self, function: usize) {
        if !self.is_core() {
            return;
        }
        let tokens = self.syntax.within(&self.outline.units[function].range);
        let calls = self.hooks.calls_in(tokens);
        let statements = calls.iter().map(|call| call.statement.clone()).collect_vec();
        if !calls.is_empty() {
            let rest = mentions_outside(&statements, tokens, self.scope, self.macros);
            self.outline.units[function].mentions = rest;
        }
        for HookCall { statement, reasons } in calls {
            self.member(function, statement, reasons);
        }
    }

    fn inherent_members(&mut self, item: &syn::ItemImpl, parent: usize, header: &[Token]) {
        let subjects = self.scope.subjects(header);
        for member in &item.items {
            let reason = match member {
                ImplItem::Fn(it) => Reason::MemberOf(subjects.clone(), name_of(&it.sig.ident)),
                ImplItem::Const(it) => Reason::MemberOf(subjects.clone(), name_of(&it.ident)),
                _ => Reason::Subjects(subjects.clone()),
            };
            let unit = self.member(parent, span_of(member), vec![reason]);
            self.hook_calls(unit);
        }
    }

    fn member(&mut self, parent: usize, range: Range<usize>, mut reasons: Vec<Reason>) -> usize {
        let tokens = self.syntax.within(&range);
        reasons.extend(reasons::for_hidden_impls(tokens, self.scope, self.macros));
        self.add(Unit { parent, ..self.unit(range, tokens, reasons) })
    }

    /// Each import of a `use` is a unit, and they share its range.
    fn imports(&mut self, item: &syn::ItemUse, range: Range<usize>) {
        let is_private = matches!(item.vis, syn::Visibility::Inherited);
        for import in flatten(&item.tree) {
            let from = self.plan.crates[self.krate].externs.get(import.root());
            let reasons = match &import.binding {
                None => vec![Reason::Parent],
                // A derive often has its trait's name, and using the trait does not use it.
                Some(name)
                    if from.is_some_and(|&it| self.plan.crates[it].target.is_proc_macro()) =>
                {
                    vec![Reason::Named(UsedAs::Macro, name.clone())]
                }
                Some(name) => reasons::for_import(&import, name, self.scope),
            };
            if from.is_some_and(|from| self.outline.unread.contains(from)) {
                self.outline.foreign.insert(import.original().into());
                self.outline.has_unread_glob |= import.is_glob();
            }
            self.note_binding(&import, is_private);
            let may_exit = !self.is_core() && names_exit(self.syntax.within(&range));
            let form = Form::Import { import, is_private };
            self.add(Unit { form, may_exit, ..self.unit(range.clone(), &[], reasons) });
        }
    }

    /// Notes what the imported name now means, where that is not the bundled item of the same name.
    fn note_binding(&mut self, import: &Import, is_private: bool) {
        let Some(name) = import.binding.clone() else { return };
        if is_private {
            self.outline.private_imports.insert((self.module, name.clone()));
        }
        if import.is_standard() && !is_private {
            self.outline.foreign.insert(name.clone());
            self.outline.define(name, self.krate, TypeMeaning::Alias(Vec::new()));
        } else if name != import.original() && name != "_" {
            let original = import.original().to_string();
            self.outline.renamed.insert(original.clone());
            let made_of = if import.is_standard() { Vec::new() } else { vec![original] };
            self.outline.define(name, self.krate, TypeMeaning::Alias(made_of));
        }
    }

    /// A macro that is defined, or called among items.
    fn macro_item(&mut self, item: &syn::ItemMacro, range: Range<usize>) {
        let tokens = self.syntax.within(&range);
        if let Some(name) = &item.ident {
            let is_procedural = self.plan.crates[self.krate].target.is_proc_macro();
            let known = if is_procedural {
                &mut self.outline.look_alikes
            } else {
                &mut self.outline.macros
            };
            known.insert(name_of(name));
            let reasons = vec![Reason::Called(name_of(name))];
            let keywords =
                walk(tokens).filter(|word| word.is_any(&["macro_rules", "macro_export"]));
            let form = Form::Rules { name: name_of(name), is_private: keywords.count() == 1 };
            self.add(Unit { form, ..self.unit(range, tokens, reasons) });
            return;
        }
        let Some(call) = cursors(tokens).find_map(Cursor::call) else { return };
        let expansion = self.macros.expand(call);
        let reasons = reasons::for_call(call.name, &expansion, self.scope);
        let unit = self.add(Unit { form: Form::Call, ..self.unit(range, tokens, reasons) });

        let Expansion { names, keywords, words, is_unknown, headers } = expansion;
        if let (true, [header]) = (self.is_core(), &headers[..]) {
            self.outline.units[unit].family = family_of(header);
        }
        if keywords.contains("use") || is_unknown {
            self.outline.units[self.module].has_glob = true;
        }
        if keywords.contains("use") {
            self.outline.foreign.extend(words.into_iter().map(String::from));
        } else if keywords.contains("trait") {
            self.outline.foreign.extend(names.iter().map(|&name| name.into()));
        }
        for name in names {
            // An alias may stand for anything, so it always counts as kept.
            let definition = if keywords.contains("type") {
                TypeMeaning::Alias(Vec::new())
            } else {
                TypeMeaning::Perhaps(unit)
            };
            self.outline.define(name.into(), self.krate, definition);
        }
    }
}
