//! The ways in which a bundle that compiles may still not be what the person expects.

use super::compile::Accepted;
use crate::bundle::load::Sources;
use crate::bundle::plan::{profile_warning, Crate, Plan, Role};
use crate::bundle::prune::Part;
use crate::bundle::syntax::walk;
use itertools::Itertools;

pub fn all(plan: &Plan, sources: &Sources, accepted: &Accepted) -> Vec<String> {
    let Accepted { draft, edition, first_error, .. } = accepted;
    let mut warnings = Vec::new();
    if let Some(error) = first_error {
        warnings
            .push(format!("it keeps more code than it needs, because pruned it failed at {error}"));
    }
    for part in &draft.parts {
        warnings.extend(other_edition(&plan.crates[part.index], part, edition));
    }
    for (name, origin) in sources.record.variables.borrow().iter() {
        if draft.source.holds(origin) {
            warnings.push(format!(
                "{origin}: the bundler does not work out `{name}`. If this shell has it, the file \
                 holds its value for all to read; a value that only Cargo gives it is missing"
            ));
        }
    }
    let packages = draft.parts.iter().map(|part| plan.crates[part.index].package).collect_vec();
    warnings.extend(profile_warning(plan.root, &packages));
    warnings.into_iter().unique().collect()
}

/// What is different for `part` in the file's `edition`. For other people's crates of older
/// editions, which are most of them, the warning would be noise.
fn other_edition(owner: &Crate, part: &Part, edition: &str) -> Option<String> {
    let own = owner.edition();
    let may_have_closure = || walk(&part.syntax.tokens).any(|token| token.is("|"));
    let matters = owner.role == Role::Own || owner.role == Role::Workspace && may_have_closure();
    let change = if own > edition {
        "temporaries live longer"
    } else if own < "2021" && matters {
        "a closure captures only the fields that it uses, so values may be dropped at other times"
    } else {
        return None;
    };
    let name = &owner.package.name;
    Some(format!("`{name}` of edition {own} is compiled as edition {edition}, in which {change}"))
}
