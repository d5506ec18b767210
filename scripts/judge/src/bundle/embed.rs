//! Replaces `env!`, `include_str!` and their kin with what they stand for.
//!
//! A call that cannot be replaced stays, and `leftovers` refuses it if the program reaches it.

use super::environment::Environment;
use super::source::{Edits, Source};
use super::syntax::{comma_parts, cursors, Cursor, Syntax, Token, STANDARD};
use anyhow::Result;
use proc_macro2::Literal;
use std::path::{Path, PathBuf};

pub struct Embedder<'a> {
    pub environment: Environment<'a>,
    /// The folder of the file being read, and how to load one that it includes.
    pub folder: &'a Path,
    pub load: &'a dyn Fn(&Path) -> Result<Source>,
    /// A library's exported macros see the variables of whichever crate calls them.
    pub defer_exported: bool,
}

impl Embedder<'_> {
    pub fn embed(&self, source: Source) -> Result<Source> {
        if !["include", "env!", "env !"].iter().any(|name| source.text.contains(name)) {
            return Ok(source);
        }
        let mut edits = Edits::default();
        self.walk(&Syntax::new(&source)?.tokens, false, &mut edits)?;
        Ok(source.edited(edits))
    }

    fn walk(&self, tokens: &[Token], in_rules: bool, edits: &mut Edits) -> Result<()> {
        for cursor in cursors(tokens) {
            if let (Some(start), Some((name, arguments))) = (start_of_call(cursor), cursor.call()) {
                self.replace(start, name, cursor, arguments, in_rules, edits)?;
            }
            let keyword = cursor.defined_by();
            let exported = keyword.is_some_and(Cursor::is_exported);
            if !(exported && self.defer_exported || cursor.has(-2, "stringify")) {
                self.walk(&cursor.token().inner, in_rules || keyword.is_some(), edits)?;
            }
        }
        Ok(())
    }

    fn replace(
        &self,
        start: Cursor,
        name: &str,
        call: Cursor,
        arguments: &Token,
        in_rules: bool,
        edits: &mut Edits,
    ) -> Result<()> {
        let mut range = start.token().range.start..arguments.range.end;
        let first = comma_parts(&arguments.inner).next().unwrap_or_default();
        let file = || -> Result<Option<PathBuf>> {
            // In a macro's rules, a relative path starts from whichever file calls the macro.
            let path = self.text(first)?.filter(|path| !in_rules || Path::new(path).is_absolute());
            Ok(path.map(|path| self.folder.join(path)).filter(|path| path.is_file()))
        };
        let data = || {
            Ok::<_, anyhow::Error>(
                file()?.filter(|path| !self.environment.plan.build_scripts.generated(path)),
            )
        };
        let quoted = |text: String| Literal::string(&text).to_string();
        let replacement: Option<Source> = match name {
            "env" => self.variable(first)?.map(|value| quoted(value).into()),
            "option_env" => self
                .variable(first)?
                .map(|value| format!("::std::option::Option::Some({})", quoted(value)).into()),
            "include_str" => data()?
                .and_then(|path| std::fs::read_to_string(path).ok())
                .map(|text| quoted(text).into()),
            "include_bytes" => data()?
                .and_then(|path| std::fs::read(path).ok())
                .map(|bytes| Literal::byte_string(&bytes).to_string().into()),
            "include" => match file()?.map(|path| (self.load)(&path)).transpose()? {
                Some(code)
                    if syn::parse_str::<syn::Expr>(&code.text).is_ok()
                        && !is_statement(start, call) =>
                {
                    let mut enclosed = Source::from("(");
                    enclosed.push(code);
                    enclosed.push(")");
                    Some(enclosed)
                }
                // An attribute would be left on the first of the items alone.
                Some(_) if start.marked("cfg").is_some() => None,
                Some(code) => {
                    let is_items = syn::parse_file(&code.text).is_ok();
                    range.end = call
                        .get(3)
                        .filter(|next| next.is(";") && is_items)
                        .map_or(range.end, |next| next.range.end);
                    Some(code)
                }
                None => None,
            },
            _ => None,
        };
        replacement.into_iter().for_each(|replacement| edits.replace(range.clone(), replacement));
        Ok(())
    }

    fn variable(&self, name: &[Token]) -> Result<Option<String>> {
        self.text(name)?.map_or(Ok(None), |name| self.environment.variable(&name))
    }

    /// The value of a string that is made of literals, `concat!` and `env!`.
    fn text(&self, tokens: &[Token]) -> Result<Option<String>> {
        Ok(match (tokens, cursors(tokens).find_map(Cursor::call)) {
            ([literal], _) => literal.string(),
            (_, Some(("env", arguments))) => {
                self.variable(comma_parts(&arguments.inner).next().unwrap_or_default())?
            }
            (_, Some(("concat", arguments))) => {
                comma_parts(&arguments.inner).map(|part| self.text(part)).collect::<Result<_>>()?
            }
            _ => None,
        })
    }
}

/// Where the path starts, if the macro named at `name` may be the standard library's.
pub fn start_of_call(name: Cursor) -> Option<Cursor> {
    if !name.has(-1, "::") {
        return Some(name);
    }
    let root = name.at(-2).filter(|root| STANDARD.contains(&&*root.token().text))?;
    Some(root.at(-1).filter(|before| before.has(0, "::")).unwrap_or(root))
}

fn is_statement(start: Cursor, name: Cursor) -> bool {
    name.has(3, ";") && start.get(-1).is_none_or(|before| [";", "{", "["].contains(&&*before.text))
}
