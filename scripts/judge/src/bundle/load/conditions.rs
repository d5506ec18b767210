//! Simplifies the condition of a `cfg`. Options that are known here, such as features, are
//! evaluated. Options that only the judge's compiler knows, such as `target_arch`, stay.

use crate::bundle::plan::{JUDGES, LOCAL};
use crate::bundle::syntax::{comma_parts, range_of, Kind, Syntax, Token};
use anyhow::Result;

/// The conditions that always and never hold, as any compiler understands them.
pub const ALWAYS: &str = "all()";
pub const NEVER: &str = "any()";

/// Names that the compiler sets, besides those that start with `target_`.
const COMPILERS: [&str; 6] =
    ["unix", "windows", "debug_assertions", "panic", "overflow_checks", "ub_checks"];
/// Names that only tools set, never `cargo run` or a build script.
const TOOLS: [&str; 10] =
    ["test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt", "fuzzing", "kani", "false"];

/// Tells whether a crate has an option, such as `feature="std"` or a build script's `has_i128`.
pub type HasOption<'a> = &'a dyn Fn(&str) -> Result<bool>;

#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub syntax: &'a Syntax,
    /// `None` while it is not known in which crate the code ends up.
    pub options: Option<HasOption<'a>>,
}

impl Conditions<'_> {
    /// What is left of the condition that `tokens` spell: `ALWAYS`, `NEVER` or a condition.
    pub fn simplify(self, tokens: &[Token]) -> Result<String> {
        let simpler = match tokens {
            [_, list] if has_variable(&list.inner) => None,
            [operator, list] if operator.is("all") => Some(self.all(&list.inner)?),
            [operator, list] if operator.is("any") => Some(self.any(&list.inner)?),
            [operator, list] if operator.is("not") => Some(match &*self.all(&list.inner)? {
                ALWAYS => NEVER.into(),
                NEVER => ALWAYS.into(),
                condition => format!("not({condition})"),
            }),
            [name] if name.kind == Kind::Word => self.option(&name.text, &name.text)?,
            [name, equals, value] if name.kind == Kind::Word && equals.is("=") => {
                match value.string() {
                    Some(value) => self.option(&name.text, &format!("{}={value:?}", name.text))?,
                    None => None,
                }
            }
            _ => None,
        };
        Ok(simpler.unwrap_or_else(|| self.syntax.text(range_of(tokens)).into()))
    }

    /// `ALWAYS` or `NEVER`, if it is known here whether `option`, which starts with `name`, is set.
    fn option(self, name: &str, option: &str) -> Result<Option<String>> {
        let holds = match self.options {
            _ if name == "true" => true,
            _ if TOOLS.contains(&name) || option == format!("feature={LOCAL:?}") => false,
            _ if COMPILERS.contains(&name) || JUDGES.contains(&name) => return Ok(None),
            None => return Ok(None),
            Some(has) if has(option)? => true,
            Some(_) if name.starts_with("target_") => return Ok(None),
            Some(_) => false,
        };
        Ok(Some(if holds { ALWAYS } else { NEVER }.into()))
    }

    pub fn all(self, list: &[Token]) -> Result<String> {
        self.combine("all", NEVER, list)
    }

    fn any(self, list: &[Token]) -> Result<String> {
        self.combine("any", ALWAYS, list)
    }

    /// One `decisive` condition settles the `list`, and its opposite adds nothing to it.
    fn combine(self, operator: &str, decisive: &str, list: &[Token]) -> Result<String> {
        let mut open = Vec::new();
        for part in comma_parts(list) {
            let condition = self.simplify(part)?;
            if condition == decisive {
                return Ok(condition);
            } else if condition != ALWAYS && condition != NEVER {
                open.push(condition);
            }
        }
        Ok(match &open[..] {
            [one] => one.clone(),
            _ => format!("{operator}({})", open.join(", ")),
        })
    }
}

/// A macro's variable may stand for any number of conditions, so its list stays as written.
pub fn has_variable(list: &[Token]) -> bool {
    list.iter().any(|token| token.text.starts_with('$'))
}
