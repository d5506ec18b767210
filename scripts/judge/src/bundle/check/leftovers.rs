//! Refuses code that stays in the bundle, but that works correctly only inside this workspace.

use crate::bundle::plan::Plan;
use crate::bundle::prune::Part;
use crate::bundle::syntax::{walk, Cursor, Kind, Syntax};
use anyhow::Result;
use std::collections::HashSet;

pub fn refuse_leftovers(plan: &Plan, parts: &[Part]) -> Result<()> {
    let everywhere = || parts.iter().flat_map(|part| walk(&part.syntax.tokens));
    let inspector = Inspector {
        plan,
        parts,
        own_macros: everywhere().filter_map(Cursor::definition).map(|it| it.name).collect(),
        builds_conditions: everywhere().any(builds_condition),
    };
    for Part { index, syntax, .. } in parts {
        for cursor in walk(&syntax.tokens) {
            if let Some(cause) = inspector.obstacle(cursor, *index, syntax) {
                let place = syntax.source.place(cursor.range.start);
                return Err(plan.refusal(*index, format!("{place}: {cause}")));
            }
        }
    }
    Ok(())
}

struct Inspector<'a> {
    plan: &'a Plan<'a>,
    parts: &'a [Part],
    own_macros: HashSet<&'a str>,
    builds_conditions: bool,
}

impl Inspector<'_> {
    fn obstacle(&self, cursor: Cursor, index: usize, syntax: &Syntax) -> Option<String> {
        let origin = syntax.source.origin(cursor.range.start);
        let cause = if origin.is_some_and(|origin| self.plan.builds.generated(&origin.file.path)) {
            "the program reaches code that its build script generates"
        } else if cursor
            .module()
            .is_some_and(|it| it.name.kind == Kind::Variable && it.body.is(";"))
        {
            "a macro declares modules that have files, and the bundler cannot load those"
        } else if self.builds_conditions
            && cursor.is_feature_test()
            && self.may_be_on(cursor, index)
        {
            "a macro builds a `cfg` condition on a feature from its arguments, and the bundler \
             cannot evaluate it"
        } else {
            return self.unreplaced_call(cursor, syntax);
        };
        Some(cause.into())
    }

    /// In a bundle every feature is off. That is right for a `test` in the crate `index` unless
    /// it may be given the name of a feature that Cargo has on.
    fn may_be_on(&self, test: Cursor, index: usize) -> bool {
        // The macro may end up in any crate, unless it is private to this one.
        let is_private = test.context.in_rules && !test.context.in_exported;
        let parts = self.parts.iter().filter(|part| !is_private || part.index == index);
        let features = parts.clone().flat_map(|part| &self.plan.crates[part.index].features);
        let quoted: HashSet<String> = features.map(|name| format!("{name:?}")).collect();
        parts.flat_map(|part| walk(&part.syntax.tokens)).any(|token| quoted.contains(&token.text))
    }

    /// What is wrong, if `cursor` is at a call that `load` could not replace.
    fn unreplaced_call(&self, cursor: Cursor, syntax: &Syntax) -> Option<String> {
        let call = cursor.call().filter(|call| !self.own_macros.contains(call.name))?;
        cursor.standard_call_start()?;
        let written = syntax.text(cursor.range.start..call.input.range.end);
        let includes = ["include", "include_str", "include_bytes"].contains(&call.name);
        if includes && self.plan.builds.generated_in(written) {
            Some("the program reaches a file that its build script generates".into())
        } else if includes {
            Some(format!("cannot find or embed the file of `{written}`"))
        } else if call.name == "env" {
            Some(format!(
                "neither Cargo.toml nor a build script gives `{written}` a value. A variable of \
                 your shell is never copied into the file, because it may be a secret. Write the \
                 value in the code"
            ))
        } else if call.name == "option_env"
            && !matches!(call.first_argument(), [name] if name.kind == Kind::Literal)
        {
            Some(format!("cannot tell which variable `{written}` reads"))
        } else {
            None
        }
    }
}

/// Whether a condition starts here that `load` could not see whole.
fn builds_condition(word: Cursor) -> bool {
    if !word.is_any(&["cfg", "cfg_attr"]) {
        return false;
    }
    let list = word.call().map(|call| call.input).or(word.after().first());
    list.is_some_and(|list| walk(&list.inner).any(|token| token.kind == Kind::Variable))
}
