//! Recognises items, attributes, macro calls and paths among tokens.

use super::cursor::{cursors, Cursor};
use super::imports::STANDARD;
use super::token::{comma_parts, starts_with, Kind, Token};
use std::ops::Range;

/// The built-in types to which a value can be cast.
const PRIMITIVES: [&str; 16] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64", "char", "bool",
];

/// `name!(input)`.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub name: &'a str,
    pub input: &'a Token,
    pub semicolon: Option<&'a Token>,
}

impl<'a> Call<'a> {
    pub fn first_argument(self) -> &'a [Token] {
        comma_parts(&self.input.inner).next().unwrap_or_default()
    }
}

/// `macro_rules! name { rules }`.
pub struct MacroDefinition<'a> {
    /// Empty if another macro gives it.
    pub name: &'a str,
    pub written_name: &'a str,
    pub rules: &'a Token,
    /// After its semicolon, if it has one.
    pub end: usize,
}

/// `mod name { … }` or `mod name;`.
pub struct ModuleItem<'a> {
    /// In a macro's rules it may be a variable.
    pub name: &'a Token,
    /// The braces or the semicolon.
    pub body: &'a Token,
}

/// `#[says]`, `#![says]` or a doc comment.
pub struct Attribute<'a> {
    pub range: Range<usize>,
    pub says: &'a [Token],
    pub is_inner: bool,
}

impl Attribute<'_> {
    pub fn is(&self, name: &str) -> bool {
        starts_with(self.says, name)
    }
}

/// `extern crate name as alias`. With no `as`, both are the same token.
pub struct ExternCrate<'a> {
    pub name: &'a Token,
    pub alias: &'a Token,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Private,
    /// `pub(…)`.
    Restricted,
    Public,
}

/// Items. The cursor is at the keyword, or at the name of a macro that is called.
impl<'a> Cursor<'a> {
    pub fn call(self) -> Option<Call<'a>> {
        let [name, bang, input, after @ ..] = self.rest() else { return None };
        if !bang.is("!") || input.kind != Kind::Group || !name.may_be_name() {
            return None;
        }
        let semicolon = after.first().filter(|next| next.is(";"));
        Some(Call { name: name.text.trim_start_matches("r#"), input, semicolon })
    }

    pub fn definition(self) -> Option<MacroDefinition<'a>> {
        let [keyword, bang, name, rules, after @ ..] = self.rest() else { return None };
        if !keyword.is("macro_rules") || !bang.is("!") {
            return None;
        }
        let end = after.first().filter(|next| next.is(";")).unwrap_or(rules).range.end;
        Some(MacroDefinition {
            name: name.name().unwrap_or(""),
            written_name: &name.text,
            rules,
            end,
        })
    }

    /// Whether this is the `name` of `macro_rules! name`.
    pub fn is_name_of_definition(self) -> bool {
        matches!(self.before(), [.., keyword, bang] if keyword.is("macro_rules") && bang.is("!"))
    }

    pub fn module(self) -> Option<ModuleItem<'a>> {
        let [keyword, name, body, ..] = self.rest() else { return None };
        let is_module = keyword.is("mod") && name.may_be_name() && body.is_any(&["{", ";"]);
        is_module.then_some(ModuleItem { name, body })
    }

    /// The `name` of `mod name { … }`, from its braces.
    pub fn body_of_module(self) -> Option<&'a str> {
        match self.before() {
            [.., keyword, name] if keyword.is("mod") && self.is("{") => name.name(),
            _ => None,
        }
    }

    pub fn extern_crate(self) -> Option<ExternCrate<'a>> {
        if !self.is("extern") || !self.precedes("crate") {
            return None;
        }
        match self.statement() {
            [_, _, name] => Some(ExternCrate { name, alias: name }),
            [_, _, name, _, alias] => Some(ExternCrate { name, alias }),
            _ => None,
        }
    }

    /// Whether this is the `use` of an import, and not that of `impl Trait + use<'a>`.
    pub fn is_import(self) -> bool {
        self.is("use") && !self.precedes("<")
    }

    /// What stands between this `impl` and its body, unless it starts a type, as in `-> impl Fn()`.
    pub fn impl_header(self) -> Option<&'a [Token]> {
        // The last two end a repetition in a macro's rules.
        let may_lead = ["unsafe", "*", "?"].iter().any(|lead| self.follows(lead));
        if !self.is("impl") || !(self.starts_statement() || may_lead) {
            return None;
        }
        self.after().split(|token| token.is("{")).next()
    }

    /// Whether nothing but whole statements and attributes come before this.
    pub fn starts_statement(self) -> bool {
        self.before().last().is_none_or(|before| before.is_any(&[";", "{", "["]))
    }

    /// The name that one of these `keywords` declares here.
    pub fn declares(self, keywords: &[&str]) -> Option<&'a Token> {
        if self.is_any(keywords) {
            self.after().first()
        } else {
            None
        }
    }

    pub fn visibility(self) -> Visibility {
        match self.before() {
            [.., keyword] if keyword.is("pub") => Visibility::Public,
            [.., keyword, scope] if keyword.is("pub") && scope.is("(") => Visibility::Restricted,
            _ => Visibility::Private,
        }
    }

    /// The attributes of this item, from the first to the last.
    pub fn attributes(self) -> Vec<Attribute<'a>> {
        let mut before = match (self.visibility(), self.before()) {
            (Visibility::Public, [before @ .., _]) => before,
            (Visibility::Restricted, [before @ .., _, _]) => before,
            (_, before) => before,
        };
        let mut attributes = Vec::new();
        while let [earlier @ .., hash, brackets] = before {
            if !hash.is("#") || !brackets.is("[") {
                break;
            }
            let range = hash.range.start..brackets.range.end;
            attributes.push(Attribute { range, says: &brackets.inner, is_inner: false });
            before = earlier;
        }
        attributes.reverse();
        attributes
    }

    /// This item's `#[name…]`.
    pub fn marked(self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().into_iter().rfind(|attribute| attribute.is(name))
    }

    pub fn is_exported(self) -> bool {
        self.marked("macro_export").is_some()
    }

    /// The attribute that starts at this `#`.
    pub fn attribute(self) -> Option<Attribute<'a>> {
        let (brackets, is_inner) = match self.rest() {
            [hash, ..] if !hash.is("#") => return None,
            [_, bang, brackets, ..] if bang.is("!") => (brackets, true),
            [_, brackets, ..] => (brackets, false),
            _ => return None,
        };
        let range = self.range.start..brackets.range.end;
        brackets.is("[").then_some(Attribute { range, says: &brackets.inner, is_inner })
    }

    /// Whether `feature = …` starts here, as in a `cfg`.
    pub fn is_feature_test(self) -> bool {
        self.is("feature") && self.precedes("=")
    }
}

/// Paths. The cursor is at one of their words.
impl<'a> Cursor<'a> {
    /// The `a` of `a::b`, from the `b`.
    pub fn qualifier(self) -> Option<Cursor<'a>> {
        let colons = self.previous().filter(|colons| colons.is("::"))?;
        colons.previous().filter(|word| word.may_be_name())
    }

    /// Whether another word of the path follows. `name::<T>` has none.
    pub fn is_qualifier(self) -> bool {
        match self.after() {
            [colons, next, ..] => colons.is("::") && !next.is("<"),
            _ => self.precedes("::"),
        }
    }

    /// The first word of this path.
    pub fn path_root(self) -> Cursor<'a> {
        std::iter::successors(Some(self), |word| word.qualifier()).last().unwrap_or(self)
    }

    /// Whether this is the first word of a path that starts with `::`.
    pub fn follows_leading_colons(self) -> bool {
        let Some(colons) = self.previous().filter(|colons| colons.is("::")) else { return false };
        // In a macro's rules, `$($step)::+::name` goes on from the repetition. With a space before
        // the `::`, as in `impl $($generics)* ::Trait`, it is taken to start a path.
        let ends_repetition = match colons.before() {
            [.., dollar, _, last] | [.., dollar, _, _, last] if dollar.is("$") => {
                last.is_any(&["*", "+", "?"]) && last.range.end == colons.range.start
            }
            _ => false,
        };
        !ends_repetition && !colons.previous().is_some_and(|it| it.may_be_name() || it.ends_type())
    }

    /// Whether this is the `>` that ends a type, as in `<A as Trait>` or `A::<T>`. The `>` of
    /// `impl<T>`, of `for<'a>` and of a comparison does not.
    fn ends_type(self) -> bool {
        let mut depth = 0;
        for token in std::iter::successors(Some(self), |token| token.previous()) {
            depth += i32::from(token.is(">")) - i32::from(token.is("<"));
            if depth <= 0 {
                let binds_lifetime = token.follows("for") && token.after()[0].is_lifetime();
                return token.is("<") && self.is(">") && !token.follows("impl") && !binds_lifetime;
            }
            // No type holds these, so a `<` further back belongs to something else.
            let is_and = token.is("&") && token.previous().is_some_and(|left| left.may_be_value());
            if is_and || token.is_any(&[";", "{", "|", "=>"]) {
                break;
            }
        }
        false
    }

    /// The `b` of `a as b`, from the `a`, unless that is a cast or `<A as Trait>`.
    pub fn renamed_to(self) -> Option<&'a Token> {
        let [keyword, new, ..] = self.after() else { return None };
        if !keyword.is("as") {
            return None;
        }
        let is_import = self.context.import.is_some() || self.follows("crate");
        // A macro may make an import of its input. There only the new name tells it from a cast.
        let is_type = new.text.starts_with(char::is_uppercase) || new.is_any(&PRIMITIVES);
        (is_import || self.context.in_call && !is_type).then_some(new)
    }

    /// Where the path of this call starts, if the macro may be the standard library's.
    pub fn standard_call_start(self) -> Option<Cursor<'a>> {
        if !self.follows("::") {
            return Some(self);
        }
        let root = self.qualifier().filter(|root| root.is_any(&STANDARD))?;
        Some(root.previous().filter(|colons| colons.is("::")).unwrap_or(root))
    }
}

/// What each rule of a macro expands to.
pub fn rule_outputs(rules: &Token) -> impl Iterator<Item = &[Token]> {
    let outputs = cursors(&rules.inner).filter(|group| group.follows("=>"));
    outputs.map(|output| &output.token().inner[..])
}
