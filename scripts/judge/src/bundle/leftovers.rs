//! Refuses reached code that would mean something else, or nothing, away from this workspace.

use super::embed::start_of_call;
use super::plan::Plan;
use super::syntax::{all_cursors, Cursor, Kind, Syntax};
use super::Part;
use anyhow::Result;
use itertools::Itertools;

pub fn refuse_leftovers(plan: &Plan, parts: &[Part]) -> Result<()> {
    let syntaxes: Vec<_> = parts.iter().map(|part| Syntax::new(&part.source)).try_collect()?;
    let everywhere = syntaxes.iter().flat_map(|syntax| all_cursors(&syntax.tokens)).collect_vec();
    let builds_conditions = everywhere.iter().any(|&cursor| builds_condition(cursor));
    let is_standard = |name: &str| {
        !everywhere.iter().any(|cursor| cursor.definition().is_some_and(|(own, _)| own == name))
    };
    for (part, syntax) in parts.iter().zip(&syntaxes) {
        for cursor in all_cursors(&syntax.tokens) {
            let offset = cursor.token().range.start;
            let call = cursor.call().filter(|_| start_of_call(cursor).is_some());
            let written =
                call.map_or("", |(_, arguments)| syntax.text(offset..arguments.range.end));
            let generated = part
                .source
                .origin(offset)
                .is_some_and(|origin| plan.build_scripts.generated(&origin.file));
            let cause = match call.map(|(name, _)| name) {
                _ if generated => "the program reaches code that its build script generates".into(),
                Some(name @ ("include" | "include_str" | "include_bytes")) if is_standard(name) => {
                    match plan.build_scripts.generated_in(written) {
                        true => "the program reaches a file that its build script generates".into(),
                        false => format!("cannot find or paste in the file of `{written}`"),
                    }
                }
                Some("env") if is_standard("env") => {
                    format!("`{written}` has no value that a bundle can hold")
                }
                Some("option_env") if written.contains('$') => {
                    format!("cannot tell which variable `{written}` reads")
                }
                _ if cursor.has(0, "mod")
                    && cursor.has(2, ";")
                    && cursor.get(1).is_some_and(|name| name.kind == Kind::Variable) =>
                {
                    "a macro declares modules that have files, and those cannot be pasted in".into()
                }
                _ if builds_conditions && cursor.has(0, "feature") && cursor.has(1, "=") => {
                    "a macro builds a `cfg` condition on a feature out of its arguments".into()
                }
                _ => continue,
            };
            return Err(
                plan.crates[part.index].refusal(format!("{}: {cause}", part.source.place(offset)))
            );
        }
    }
    Ok(())
}

/// Whether a condition starts here that `configure` cannot see whole.
fn builds_condition(cursor: Cursor) -> bool {
    let arguments = cursor.call().map(|(_, arguments)| arguments).or(cursor.get(1));
    let has_variable = || {
        arguments.is_some_and(|group| {
            all_cursors(&group.inner).iter().any(|at| at.token().kind == Kind::Variable)
        })
    };
    ["cfg", "cfg_attr"].iter().any(|name| cursor.has(0, name)) && has_variable()
}
