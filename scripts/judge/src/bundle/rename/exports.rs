//! Moves each `#[macro_export]` macro to the root of its crate's module.
//!
//! Otherwise it would be exported at the root of the bundle, where two crates' names can clash.
//! So the attribute is removed, and imports pass the macro up, module by module:
//!
//! ```text
//! mod inner {
//!     macro_rules! name { … }
//!     pub(crate) mod __export_name { pub(crate) use name; }
//! }
//! pub(crate) use self::inner::__export_name;
//! pub(crate) use self::__export_name::name;
//! ```
//!
//! `__export_name` is its *carrier*. Without one, `use name` would also import any function of the
//! same name.

use crate::bundle::syntax::{cursors, Cursor, Edits, ModuleItem, Syntax, Token};

struct Export<'a> {
    /// As written, so perhaps with `r#`.
    name: &'a str,
    /// The `cfg` attributes of the macro and of the modules around it.
    conditions: String,
}

/// Re-exports a library's exported macros from its root, and returns their names.
pub fn export(syntax: &Syntax, edits: &mut Edits) -> Vec<String> {
    let mut names = Vec::new();
    for Export { name, conditions } in carry_up(&syntax.tokens, syntax, edits) {
        let import = format!("{conditions}pub(crate) use self::{}::{name};\n", carrier(name));
        edits.insert(syntax.source.text.len(), import);
        names.push(name.trim_start_matches("r#").into());
    }
    names
}

fn carrier(name: &str) -> String {
    format!("__export_{}", name.trim_start_matches("r#"))
}

/// Brings into the module of `tokens` a carrier for each macro exported in or below it.
fn carry_up<'a>(tokens: &'a [Token], syntax: &Syntax, edits: &mut Edits) -> Vec<Export<'a>> {
    let mut found = Vec::new();
    for keyword in cursors(tokens) {
        if let Some(definition) = keyword.definition() {
            let Some(attribute) = keyword.marked("macro_export") else { continue };
            edits.remove(syntax.source.lines_of(attribute.range));
            let (name, conditions) = (definition.written_name, conditions_of(keyword, syntax));
            let module = format!("pub(crate) mod {} {{ pub(crate) use {name}; }}", carrier(name));
            edits.insert(definition.end, format!("\n{conditions}{module}"));
            found.push(Export { name, conditions });
        } else if let Some(ModuleItem { name: module, body }) = keyword.module() {
            for Export { name, conditions } in carry_up(&body.inner, syntax, edits) {
                let conditions = conditions_of(keyword, syntax) + &conditions;
                let import = format!("pub(crate) use self::{}::{};", module.text, carrier(name));
                edits.insert(body.range.end, format!("\n{conditions}{import}"));
                found.push(Export { name, conditions });
            }
        }
    }
    found
}

fn conditions_of(keyword: Cursor, syntax: &Syntax) -> String {
    let conditions = keyword.attributes().into_iter().filter(|attribute| attribute.is("cfg"));
    conditions.map(|attribute| syntax.text(attribute.range).to_string() + " ").collect()
}
