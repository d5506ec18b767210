//! Settles `cfg` for features and `test`, inside macros too. The target's own
//! conditions, such as `target_arch`, are left for the judge's compiler.

use super::plan::LOCAL;
use super::source::{Edits, Source};
use super::syntax::{
    all_cursors, comma_parts, cursors, range_of, starts_with, Cursor, Kind, Syntax, Token,
};
use anyhow::Result;
use itertools::Itertools;

/// The conditions that always and never hold, as any compiler understands them.
const ALWAYS: &str = "all()";
pub const NEVER: &str = "any()";

/// Names that the compiler sets, besides those that start with `target_`.
const COMPILERS: [&str; 6] =
    ["unix", "windows", "debug_assertions", "panic", "overflow_checks", "ub_checks"];
/// Names that only tools set, never `cargo run` or a build script.
const TOOLS: [&str; 10] =
    ["test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt", "fuzzing", "kani", "false"];

pub struct Configuration<'a> {
    /// Whether the crate has an option, such as `feature="std"` or a build script's `has_i128`.
    pub has: &'a dyn Fn(&str) -> Result<bool>,
    pub keep_docs: bool,
    /// A library's exported macros have the options of whichever crate calls them.
    pub defer_exported: bool,
}

pub fn configure(source: &Source, configuration: &Configuration) -> Result<Source> {
    let syntax = Syntax::new(source)?;
    let mut settler = Settler { syntax: &syntax, configuration, edits: Edits::default() };
    settler.walk(&syntax.tokens, Place::default())?;
    Ok(source.edited(settler.edits))
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// A macro may count on the attributes that it is given, so there they keep their shape.
    in_call: bool,
    in_rules: bool,
    deferred: bool,
}

struct Settler<'a> {
    syntax: &'a Syntax<'a>,
    configuration: &'a Configuration<'a>,
    edits: Edits,
}

impl Settler<'_> {
    fn walk(&mut self, tokens: &[Token], place: Place) -> Result<()> {
        for cursor in cursors(tokens) {
            if let Some(brackets) = cursor.attribute() {
                self.attribute(cursor, brackets, place)?;
                continue;
            }
            for condition in
                conditions_at(cursor, place).into_iter().filter(|condition| !condition.is_empty())
            {
                let settled = self.condition(condition, place)?;
                self.edits.replace(range_of(condition), settled);
            }
            let mut inner = place;
            if let Some(keyword) = cursor.defined_by() {
                inner.in_rules = true;
                inner.deferred |= self.configuration.defer_exported && keyword.is_exported();
            }
            inner.in_call |= cursor.at(-2).and_then(Cursor::call).is_some();
            if cursor
                .at(if cursor.has(-1, "!") { -2 } else { -1 })
                .and_then(Cursor::attribute)
                .is_none()
            {
                self.walk(&cursor.token().inner, inner)?;
            }
        }
        Ok(())
    }

    fn attribute(&mut self, start: Cursor, brackets: &Token, place: Place) -> Result<()> {
        let range = start.token().range.start..brackets.range.end;
        let settled = match self.syntax.text(range.clone()).starts_with('/') {
            true if self.configuration.keep_docs || place.in_call => return Ok(()),
            true => Vec::new(),
            false => self.settle(&brackets.inner, place)?,
        };
        let opening = if start.has(1, "!") { "#!" } else { "#" };
        match &settled[..] {
            [] => self.edits.remove(self.syntax.source.lines_of(range)),
            [same] if same == self.syntax.text(range_of(&brackets.inner)) => {}
            _ => self
                .edits
                .replace(range, settled.iter().map(|one| format!("{opening}[{one}]")).join(" ")),
        }
        Ok(())
    }

    /// What is left of the attribute that says `tokens`: nothing, or one or more attributes.
    fn settle(&self, tokens: &[Token], place: Place) -> Result<Vec<String>> {
        let in_macro = place.in_call || place.in_rules;
        Ok(match tokens {
            [name, arguments]
                if name.is("cfg") && arguments.is("(") && !has_variable(&arguments.inner) =>
            {
                let condition = self.combine("all", &arguments.inner, place)?;
                Vec::from_iter(
                    (in_macro || condition != ALWAYS).then(|| format!("cfg({condition})")),
                )
            }
            [name, arguments] if name.is("cfg_attr") && !arguments.inner.is_empty() => {
                let mut parts = comma_parts(&arguments.inner);
                let condition = parts.next().unwrap_or_default();
                let rest = range_of(condition).end..arguments.range.end;
                match &*self.condition(condition, place)? {
                    NEVER if !in_macro => Vec::new(),
                    ALWAYS if !in_macro => {
                        parts.map(|part| self.settle(part, place)).flatten_ok().try_collect()?
                    }
                    condition => vec![format!("cfg_attr({condition}{}", self.syntax.text(rest))],
                }
            }
            _ if starts_with(tokens, "doc") && !in_macro => Vec::new(),
            _ => vec![self.syntax.text(range_of(tokens)).to_string()],
        })
    }

    /// The condition that `tokens` spell, with all that is known here worked in.
    fn condition(&self, tokens: &[Token], place: Place) -> Result<String> {
        let written = self.syntax.text(range_of(tokens)).to_string();
        let option = match tokens {
            [_, arguments] if has_variable(&arguments.inner) => return Ok(written),
            [operator, arguments] if operator.is("all") || operator.is("any") => {
                return self.combine(&operator.text, &arguments.inner, place);
            }
            [operator, arguments] if operator.is("not") => {
                return Ok(match &*self.combine("all", &arguments.inner, place)? {
                    ALWAYS => NEVER.into(),
                    NEVER => ALWAYS.into(),
                    condition => format!("not({condition})"),
                });
            }
            [name] if name.kind == Kind::Word => name.text.clone(),
            [name, equals, value] if name.kind == Kind::Word && equals.is("=") => {
                match value.string() {
                    Some(value) => format!("{}={value:?}", name.text),
                    None => return Ok(written),
                }
            }
            _ => return Ok(written),
        };
        let name = tokens[0].text.as_str();
        let holds = match name {
            "true" => true,
            _ if TOOLS.contains(&name) || option == format!("feature={LOCAL:?}") => false,
            _ if place.deferred || COMPILERS.contains(&name) || name.starts_with("target_") => {
                return Ok(written)
            }
            _ => (self.configuration.has)(&option)?,
        };
        Ok(if holds { ALWAYS } else { NEVER }.into())
    }

    fn combine(&self, operator: &str, tokens: &[Token], place: Place) -> Result<String> {
        let (neutral, decisive) = if operator == "all" { (ALWAYS, NEVER) } else { (NEVER, ALWAYS) };
        let mut open = Vec::new();
        for part in comma_parts(tokens) {
            match self.condition(part, place)? {
                condition if condition == decisive => return Ok(condition),
                condition if condition == neutral => {}
                condition => open.push(condition),
            }
        }
        Ok(match &open[..] {
            [one] => one.clone(),
            _ => format!("{operator}({})", open.join(", ")),
        })
    }
}

/// The conditions of a `cfg!` or `cfg_select!`, or of a bare `cfg(…)` that a macro will make
/// an attribute.
fn conditions_at(cursor: Cursor<'_>, place: Place) -> Vec<&[Token]> {
    let on_feature = |group: &&Token| {
        all_cursors(&group.inner).iter().any(|word| word.has(0, "feature") && word.has(1, "="))
    };
    let arguments = match cursor.call() {
        Some(("cfg_select", arms)) => {
            let heads = arms.inner.split(|token| token.is(",") || token.is("{"));
            let heads =
                heads.filter_map(|arm| Some(&arm[..arm.iter().position(|token| token.is("=>"))?]));
            return heads.filter(|head| !starts_with(head, "_")).collect();
        }
        Some(("cfg", arguments)) => Some(arguments),
        None if place.in_call && (cursor.has(0, "cfg") || cursor.has(0, "cfg_attr")) => {
            cursor.get(1).filter(on_feature)
        }
        _ => None,
    };
    arguments.into_iter().filter_map(|arguments| comma_parts(&arguments.inner).next()).collect()
}

/// A macro's variable may stand for any number of conditions, so its list stays as written.
fn has_variable(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.text.starts_with('$'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::inactive::drop_inactive;

    fn configured(text: &str) -> String {
        let has = |option: &str| Ok(["feature=\"on\"", "feature=\"local\""].contains(&option));
        let configuration = Configuration { has: &has, keep_docs: false, defer_exported: true };
        drop_inactive(configure(&text.into(), &configuration).unwrap()).unwrap().text
    }

    #[test]
    fn features_are_settled_and_the_target_is_left() {
        for (before, after) in [
            (
                "cfg_select! { test => {} unix => 1, _ => 2 }",
                "cfg_select! { any() => {} unix => 1, _ => 2 }",
            ),
            (r#"#[cfg(feature = "on")] fn a() {} #[cfg(test)] fn b() {}"#, "fn a() {} "),
            (r#"#[cfg(all(feature = "on", unix))] fn a() {}"#, "#[cfg(unix)] fn a() {}"),
            (r#"#[cfg(any(windows, not(feature = "local")))] fn a() {}"#, "fn a() {}"),
            (
                r#"#[cfg_attr(feature = "on", inline, cold)] fn a() {}"#,
                "#[inline] #[cold] fn a() {}",
            ),
            (r#"#[cfg_attr(feature = "on", cfg(test))] fn a() {}"#, ""),
            ("/// Gone.\nstruct A { #[cfg(test)] a: u8, b: u8 }", "struct A { b: u8 }"),
            (r#"m!(#[cfg(feature = "on")] cfg!(test));"#, "m!(#[cfg(all())] cfg!(any()));"),
        ] {
            assert_eq!(configured(before), after);
        }
    }

    #[test]
    fn a_macro_keeps_what_only_its_caller_knows() {
        for text in [
            r#"#[macro_export] macro_rules! m { () => { cfg!(feature = "on") } }"#,
            "macro_rules! m { (#[cfg($c:meta)] $($d:meta),*) => { #[cfg(not(any($($d),*)))] {} } }",
        ] {
            assert_eq!(configured(text), text);
        }
    }
}
