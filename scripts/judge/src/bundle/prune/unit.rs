//! The outline of all crates, which `outline` writes and `reach` reads.

use super::families::Family;
use super::mentions::{Mention, UsedAs};
use crate::bundle::syntax::Import;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

/// Stands for the members that a macro puts into a trait.
pub const ANY_MEMBER: &str = "*";

/// A piece of code that stays or goes whole: a crate, an item, a method, one import of a `use`.
#[derive(Default)]
pub struct Unit {
    pub form: Form,
    pub krate: usize,
    /// The units of the module that it is in, and of whatever holds it directly.
    pub module: usize,
    pub parent: usize,
    pub range: Range<usize>,
    /// Any one of these keeps it, once its crate is reached.
    pub reasons: Vec<Reason>,
    pub mentions: HashSet<Mention>,
    /// After a glob import, or a macro that may write one, a lone word may come from anywhere.
    pub has_glob: bool,
    /// If it has a family, its reasons count only when some kept unit has a sign of that family.
    pub family: Option<Family>,
    pub signs: HashSet<Family>,
    /// Whether it may end the process: see `hooks`.
    pub may_exit: bool,
}

#[derive(Default, PartialEq)]
pub enum Form {
    /// A crate too.
    Module,
    Import {
        import: Import,
        /// Only its own module and those below can use it.
        is_private: bool,
    },
    /// The rules of a macro, which are code of whichever module calls it.
    Rules {
        name: String,
        /// It is expanded only where its name is written: it is not exported, and makes no macro.
        is_private: bool,
    },
    /// A macro call among items.
    Call,
    /// An `impl` of the trait of this name.
    TraitImpl(String),
    #[default]
    Other,
}

#[derive(Clone)]
pub enum Reason {
    /// It stays with its crate.
    Crate,
    /// It stays with its parent.
    Parent,
    /// Its parent is kept, and the name is used so. A path to an item names every module above it.
    Named(UsedAs, String),
    /// Its trait is kept, and the method is used where that trait can be seen.
    DefaultMethod { owner: String, method: String },
    /// The macro is called. Macros are found with no regard to modules.
    Called(String),
    /// Its parent is kept, and a member of the trait of this name is used.
    MembersOf(String),
    /// All of these types and traits are kept.
    Subjects(Vec<String>),
    /// As `Subjects`, and the member is used.
    MemberOf(Vec<String>, String),
    /// Its parent is kept, and so is some unit that may end the process.
    Exit,
    /// Some type or trait among these words is kept, or none is known.
    AnySubject(Vec<String>),
}

/// One meaning of the name of a type or trait.
pub enum TypeMeaning {
    Unit(usize),
    /// A macro call that may define it.
    Perhaps(usize),
    /// Another name for what is made of these.
    Alias(Vec<String>),
}

#[derive(Default)]
pub struct Outline {
    /// The first are the plan's crates, so a crate's index is also that of its unit.
    pub units: Vec<Unit>,
    /// For each name, its meanings and their crates.
    pub definitions: HashMap<String, Vec<(usize, TypeMeaning)>>,
    /// The members of the traits of each name.
    pub traits: HashMap<String, Vec<String>>,
    /// The module and the name of each private import.
    pub private_imports: HashSet<(usize, String)>,
    /// Names that some import changes.
    pub renamed: HashSet<String>,
    /// Names that may be traits whose members are not known.
    pub foreign: HashSet<String>,
    /// The modules and crates of each name.
    pub modules: HashMap<String, BTreeSet<usize>>,
    /// The new names that imports give, also inside functions. Each may stand for any module.
    pub blurred: HashSet<String>,
    /// The names of the macros that have rules.
    pub macros: HashSet<String>,
    /// The names of constants and derives, which have capitals as traits do.
    pub look_alikes: HashSet<String>,
    /// The crates that code names, but that have not been read.
    pub unread: BTreeSet<usize>,
    /// Whether some glob imports from one of those.
    pub has_unread_glob: bool,
}

impl Outline {
    pub fn define(&mut self, name: String, krate: usize, definition: TypeMeaning) {
        self.definitions.entry(name).or_default().push((krate, definition));
    }
}
