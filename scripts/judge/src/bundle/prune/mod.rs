//! The third stage: removes the code that `main` does not reach.
//!
//! It compares names, and does not resolve them as a compiler does. When unsure, it keeps more.
//! Take the program `fn main() { dep::Sum(1).double(); }`, with this library `dep`:
//!
//! ```text
//! pub struct Sum(pub u32);
//! impl Sum {
//!     pub fn double(&self) -> u32 { twice(self.0) }
//!     pub fn halve(&self) -> u32 { self.0 / 2 }
//! }
//! impl Drop for Sum { fn drop(&mut self) {} }
//! fn twice(n: u32) -> u32 { 2 * n }
//! pub fn double() {}
//! ```
//!
//! **First, `outline` splits the code into units.** A unit stays or goes as a whole. `reasons` says
//! what would keep it. `mentions` says which names it uses, and as what.
//!
//! | unit | stays if | mentions, among others |
//! | --- | --- | --- |
//! | `fn main` | always | module `dep`, item `Sum`, member `double` |
//! | `struct Sum` | the item `Sum` is used | |
//! | `impl Sum` | one of its methods stays | item `Sum` |
//! | method `double` | `Sum` stays, and the member `double` is used | item `twice` |
//! | method `halve` | `Sum` stays, and the member `halve` is used | |
//! | `impl Drop` | its subject `Sum` stays (see `scope`) | item `Sum` |
//! | `fn twice` | the item `twice` is used | |
//! | `fn double` | the item `double` is used | |
//!
//! **Then `reach` keeps units, until no other unit has a reason.** `uses` collects their mentions.
//!
//! 1. `main` is kept. It uses the module `dep`, so the units of that crate can now be kept.
//! 2. `main` uses the item `Sum`, so the struct is kept. That keeps `impl Drop`, which no code
//!    names.
//! 3. `main` uses the member `double`, so that method is kept, and the `impl Sum` around it.
//! 4. That method uses the item `twice`, so `fn twice` is kept.
//! 5. Nothing uses `halve`. Nothing uses `double` as an item, because `.double()` is a method call.
//!
//! **Last, `cut` removes the other units:** `halve` and `fn double`.
//!
//! Names are only compared, so a call of `.halve()` on any other type would keep `halve` too. A
//! macro call among items is one unit, and `macros` estimates what it defines.
//!
//! Three more rules are safe only for `core`. Some of its `impl`s stay only if the program seems to
//! use their type: see `families`. Some of its statements stay only if the program needs them: see
//! `hooks`. And a field of its structs stays only if its name is used.

mod cut;
mod families;
mod hooks;
mod macros;
mod mentions;
mod outline;
mod reach;
mod reasons;
mod scope;
mod size;
mod unit;
mod uses;

#[cfg(test)]
mod tests;

pub use cut::Part;
pub use families::TRAITS_WITH_FAMILIES;
pub use reach::Keep;
pub use size::{largest, refuse_oversized, SMALL_JUDGE_BYTES};

use super::load::Sources;
use super::plan::{Plan, Role};
use anyhow::Result;
use itertools::Itertools;

/// What is left of each crate that the program reaches. The program comes first.
pub fn prune(plan: &Plan, sources: &Sources, keep: &Keep) -> Result<Vec<Part>> {
    let role = |index: usize| plan.crates[index].role;
    let reached = |kept: &[bool]| (0..plan.crates.len()).filter(|&index| kept[index]).collect_vec();
    // Most programs reach no crate from outside, and reading itertools adds 0.2 s to each run.
    let mut outline = outline::outline(plan, sources, Role::Core);
    let mut kept = reach::reach(plan, &outline, keep);
    let goes_outside = reached(&kept).into_iter().any(|index| role(index) == Role::ThirdParty);
    // A name that the compiler missed may come by a glob, hidden from us by a namesake.
    if goes_outside || outline.has_unread_glob && !keep.names.is_empty() {
        outline = outline::outline(plan, sources, Role::ThirdParty);
        kept = reach::reach(plan, &outline, keep);
    }
    let bundled = reached(&kept).into_iter().filter(|&index| role(index) != Role::Provided);
    let parts: Vec<Part> =
        bundled.map(|index| cut::cut(plan, sources, index, &outline, &kept)).try_collect()?;
    // The later stages would take seconds over megabytes, to no end.
    refuse_oversized(plan, &parts, parts.iter().map(size::least_bytes).sum())?;
    Ok(parts)
}
