//! Drops the code that `configure` found to be off.

use super::configure::NEVER;
use super::source::{Edits, Source};
use super::syntax::{all_cursors, cursors, range_of, span_of, Cursor, Syntax, Token};
use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Removes from a configured file the items, statements, fields and arms that are off.
pub fn drop_inactive(source: Source) -> Result<Source> {
    if !source.text.contains(NEVER) {
        return Ok(source);
    }
    let syntax = Syntax::new(&source)?;
    let mut dropper = Dropper { syntax: &syntax, seen: 0, edits: Edits::default() };
    let file = syntax.file()?;
    if file.attrs.iter().any(|attribute| dropper.is_off(attribute)) {
        return Ok(Source::default());
    }
    dropper.visit_file(&file);
    for (_, rules) in all_cursors(&syntax.tokens).into_iter().filter_map(Cursor::definition) {
        cursors(&rules.inner)
            .filter(|output| output.has(-1, "=>"))
            .for_each(|output| dropper.in_rule(&output.token().inner));
    }
    Ok(source.edited(dropper.edits))
}

struct Dropper<'a> {
    syntax: &'a Syntax<'a>,
    /// How many attributes that switch something off have been visited.
    seen: usize,
    edits: Edits,
}

impl Dropper<'_> {
    fn is_off(&self, attribute: &syn::Attribute) -> bool {
        attribute.path().is_ident("cfg")
            && self.says_never(self.syntax.within(&span_of(&attribute.meta)))
    }

    fn says_never(&self, tokens: &[Token]) -> bool {
        self.syntax.text(range_of(tokens)) == format!("cfg({NEVER})")
    }

    /// A macro's output is no syntax yet, but a module in it, as for tests, is plain to see.
    fn in_rule(&mut self, tokens: &[Token]) {
        for cursor in cursors(tokens) {
            if cursor.has(0, "mod") && cursor.has(2, "{") {
                let attributes = cursor.attributes();
                let plain = attributes.last().filter(|(first, _)| {
                    let before = tokens.iter().rfind(|token| token.range.end <= first.start);
                    before.is_none_or(|before| before.is(";") || before.is("{"))
                });
                if let Some((first, _)) =
                    plain.filter(|_| attributes.iter().any(|(_, says)| self.says_never(says)))
                {
                    self.edits.remove(
                        self.syntax.source.lines_of(first.start..cursor.rest()[2].range.end),
                    );
                }
            }
        }
    }

    fn consider(&mut self, node: &impl Spanned, visit_inside: impl FnOnce(&mut Self)) {
        let seen = self.seen;
        visit_inside(self);
        // Finding a node's span is slow, and needless if nothing in it is off.
        if self.seen > seen {
            let range = span_of(node);
            let mut attributes =
                self.syntax.within(&range).chunks_exact(2).take_while(|pair| pair[0].is("#"));
            if attributes.any(|pair| self.says_never(&pair[1].inner)) {
                self.edits.remove(self.syntax.removal(&range));
            }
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
        self.seen += usize::from(self.is_off(attribute));
    }

    droppable!(
        visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem,
        visit_foreign_item: ForeignItem, visit_stmt: Stmt, visit_arm: Arm,
        visit_field: Field, visit_field_value: FieldValue, visit_variant: Variant
    );
}
