//! Removes the code whose `cfg` condition `configure` found to be false.

use super::conditions::NEVER;
use crate::bundle::syntax::{cursors, range_of, rule_outputs, span_of, walk};
use crate::bundle::syntax::{Cursor, Edits, Syntax, Token};
use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Removes from a configured file the items, statements, fields and arms that are off.
pub fn drop_inactive(syntax: Syntax) -> Result<Syntax> {
    if !syntax.source.text.contains(NEVER) {
        return Ok(syntax);
    }
    let mut dropper = Dropper { syntax: &syntax, seen: 0, edits: Edits::default() };
    let file = syntax.file()?;
    if file.attrs.iter().any(|attribute| dropper.is_off(attribute)) {
        return Ok(Syntax::default());
    }
    dropper.visit_file(&file);
    for definition in walk(&syntax.tokens).filter_map(Cursor::definition) {
        for keyword in rule_outputs(definition.rules).flat_map(cursors) {
            dropper.module_in_rule(keyword);
        }
    }
    let edits = dropper.edits;
    syntax.edited(edits)
}

struct Dropper<'a> {
    syntax: &'a Syntax,
    /// How many attributes that switch something off have been visited.
    seen: usize,
    edits: Edits,
}

impl Dropper<'_> {
    fn is_off(&self, attribute: &syn::Attribute) -> bool {
        attribute.path().is_ident("cfg")
            && self.says_never(self.syntax.within(&span_of(&attribute.meta)))
    }

    fn says_never(&self, says: &[Token]) -> bool {
        self.syntax.text(range_of(says)) == format!("cfg({NEVER})")
    }

    /// A macro's output is no syntax yet, but a module in it, as for tests, is plain to see.
    fn module_in_rule(&mut self, keyword: Cursor) {
        let Some(module) = keyword.module() else { return };
        let attributes = keyword.attributes();
        if !attributes.iter().any(|attribute| self.says_never(attribute.says)) {
            return;
        }
        // After `$(#[$more])*`, those attributes would be left for the next item.
        let start = attributes[0].range.start;
        let before = keyword.before().iter().rfind(|token| token.range.end <= start);
        if before.is_none_or(|before| before.is_any(&[";", "{"])) {
            self.edits.remove(self.syntax.source.lines_of(start..module.body.range.end));
        }
    }

    fn consider(&mut self, node: &impl Spanned, visit_inside: impl FnOnce(&mut Self)) {
        let seen = self.seen;
        visit_inside(self);
        // Finding a node's span is slow, and needless if nothing in it is off.
        if self.seen == seen {
            return;
        }
        let range = span_of(node);
        // An attribute is two tokens: `#` and its brackets.
        let starts = cursors(self.syntax.within(&range)).step_by(2);
        if starts.map_while(Cursor::attribute).any(|attribute| self.says_never(attribute.says)) {
            self.edits.remove(self.syntax.removal(&range));
        }
    }
}

macro_rules! droppable {
    ($($visit:ident: $node:ident),*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            self.consider(node, |dropper| visit::$visit(dropper, node));
        }
    )*};
}

impl Visit<'_> for Dropper<'_> {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if self.is_off(attribute) {
            self.seen += 1;
        }
    }

    droppable!(
        visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem,
        visit_foreign_item: ForeignItem, visit_stmt: Stmt, visit_arm: Arm,
        visit_field: Field, visit_field_value: FieldValue, visit_variant: Variant
    );
}
