//! Finds every `cfg`, also inside macros, and replaces its condition with the simplified one.

use super::conditions::{has_variable, Conditions, HasOption, ALWAYS, NEVER};
use crate::bundle::syntax::{comma_parts, range_of, starts_with, walk};
use crate::bundle::syntax::{Attribute, Cursor, Edits, Syntax, Token};
use anyhow::Result;
use itertools::Itertools;

/// What to do with the rules of exported macros. In those, `cfg!` and `env!` mean the crate that
/// calls the macro.
#[derive(Clone, Copy, PartialEq)]
pub enum Exported {
    /// Leave them until the callers are known.
    Wait,
    Settle,
}

impl Exported {
    pub fn waits_at(self, cursor: Cursor) -> bool {
        self == Exported::Wait && cursor.context.in_exported
    }
}

pub fn configure(
    syntax: &Syntax,
    options: HasOption,
    exported: Exported,
    edits: &mut Edits,
) -> Result<()> {
    for cursor in walk(&syntax.tokens).filter(|cursor| cursor.context.attribute.is_none()) {
        let options = if exported.waits_at(cursor) { None } else { Some(options) };
        let conditions = Conditions { syntax, options };
        if let Some(attribute) = cursor.attribute() {
            rewrite(&attribute, cursor.context.in_macro(), conditions, edits)?;
        }
        for condition in conditions_at(cursor).into_iter().filter(|tokens| !tokens.is_empty()) {
            edits.replace(range_of(condition), conditions.simplify(condition)?);
        }
    }
    Ok(())
}

fn rewrite(
    attribute: &Attribute,
    in_macro: bool,
    conditions: Conditions,
    edits: &mut Edits,
) -> Result<()> {
    let (syntax, range) = (conditions.syntax, attribute.range.clone());
    if syntax.is_doc_comment(attribute) {
        return Ok(());
    }
    let opening = if attribute.is_inner { "#!" } else { "#" };
    match &settle(attribute.says, in_macro, conditions)?[..] {
        [] => edits.remove(syntax.source.lines_of(range)),
        [same] if same == syntax.text(range_of(attribute.says)) => {}
        left => edits.replace(range, left.iter().map(|one| format!("{opening}[{one}]")).join(" ")),
    }
    Ok(())
}

/// What is left of the attribute that `says` this: nothing, or one or more attributes.
/// A macro may count on the attributes that it is given, so in one they keep their shape.
fn settle(says: &[Token], in_macro: bool, conditions: Conditions) -> Result<Vec<String>> {
    let syntax = conditions.syntax;
    Ok(match says {
        [name, list] if name.is("cfg") && list.is("(") && !has_variable(&list.inner) => {
            match &*conditions.all(&list.inner)? {
                ALWAYS if !in_macro => Vec::new(),
                condition => vec![format!("cfg({condition})")],
            }
        }
        // With no comma, it is all in a macro's variable, as in `cfg_attr($($all)*)`.
        [name, list] if name.is("cfg_attr") && list.inner.iter().any(|token| token.is(",")) => {
            let mut parts = comma_parts(&list.inner);
            let written = parts.next().unwrap_or_default();
            let condition = conditions.simplify(written)?;
            // A comma may be part of a repetition, as in `$($more),*`, so the rest stays as it is.
            if list.inner.iter().any(|token| token.is("$")) {
                let rest = syntax.text(range_of(written).end..list.range.end);
                return Ok(vec![format!("cfg_attr({condition}{rest}")]);
            }
            if condition == NEVER && !in_macro {
                return Ok(Vec::new());
            }
            let settled = parts.map(|part| settle(part, in_macro, conditions));
            let attributes: Vec<String> = settled.flatten_ok().try_collect()?;
            if !in_macro && (condition == ALWAYS || attributes.is_empty()) {
                return Ok(attributes);
            }
            vec![format!("cfg_attr({condition}, {})", attributes.join(", "))]
        }
        _ if starts_with(says, "doc") && !in_macro => Vec::new(),
        _ => vec![syntax.text(range_of(says)).into()],
    })
}

/// The conditions of a `cfg!` or `cfg_select!`, or of a bare `cfg(…)` that a macro will make
/// an attribute.
fn conditions_at(cursor: Cursor<'_>) -> Vec<&[Token]> {
    match (cursor.call(), cursor.after()) {
        (Some(call), _) if call.name == "cfg" => vec![call.first_argument()],
        (Some(call), _) if call.name == "cfg_select" => {
            let arms = call.input.inner.split(|token| token.is_any(&[",", "{"]));
            let heads = arms.filter_map(|arm| Some(&arm[..arm.iter().position(|it| it.is("=>"))?]));
            heads.filter(|head| !starts_with(head, "_")).collect()
        }
        (None, [list, ..]) if cursor.context.in_call && cursor.is_any(&["cfg", "cfg_attr"]) => {
            if !walk(&list.inner).any(Cursor::is_feature_test) {
                return Vec::new();
            }
            comma_parts(&list.inner).take(1).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::load::inactive::drop_inactive;

    fn configured(text: &str) -> String {
        let has = |option: &str| Ok(["feature=\"on\"", "feature=\"local\""].contains(&option));
        let syntax = Syntax::new(text).unwrap();
        let mut edits = Edits::default();
        configure(&syntax, &has, Exported::Wait, &mut edits).unwrap();
        drop_inactive(syntax.edited(edits).unwrap()).unwrap().source.text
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
            (
                r#"#[cfg_attr(unix, cfg_attr(feature = "on", repr(C)), cfg(test))] struct A;"#,
                "#[cfg_attr(unix, repr(C), cfg(any()))] struct A;",
            ),
            ("const A: bool = cfg!(any(test, atcoder));", "const A: bool = cfg!(atcoder);"),
            ("struct A { #[cfg(test)] a: u8, b: u8 }", "struct A { b: u8 }"),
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
