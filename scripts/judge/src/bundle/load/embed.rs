//! Replaces `env!`, `include_str!` and similar macros with their values.
//!
//! An `option_env!` of an unknown variable stays, for the judge to decide. Any other call that
//! cannot be replaced stays too, and `check` refuses it if the program reaches it.

use super::configure::Exported;
use super::environment::Environment;
use crate::bundle::syntax::{comma_parts, cursors, walk};
use crate::bundle::syntax::{Call, Cursor, Edits, Source, Syntax, Token};
use anyhow::Result;
use proc_macro2::Literal;
use std::fs;
use std::path::{Path, PathBuf};

/// Until the file is written, this is added to the variable's name in each `option_env!` that
/// stays. So the bundle is compiled and tested without that variable, even if the shell sets it.
pub const UNSET: &str = " (not set while the bundle is checked)";

pub struct Embedder<'a> {
    pub environment: Environment<'a>,
    pub exported: Exported,
    /// The folder of the file being read, and how to load one that it includes.
    pub folder: &'a Path,
    pub load: &'a dyn Fn(&Path) -> Result<Source>,
}

/// A call, with the place at which its path starts.
struct Request<'a> {
    call: Call<'a>,
    start: Cursor<'a>,
}

impl Embedder<'_> {
    pub fn embed(&self, syntax: Syntax) -> Result<Syntax> {
        let mut edits = Edits::default();
        for cursor in walk(&syntax.tokens) {
            let Some(call) = cursor.call() else { continue };
            let Some(start) = cursor.standard_call_start() else { continue };
            let is_doc =
                cursor.context.attribute.is_some_and(|says| walk(says).any(|it| it.is("doc")));
            if is_doc && call.name == "include_str" {
                // Only a macro's documentation is left by now, and no bundle needs it.
                edits.replace(start.range.start..call.input.range.end, "\"\"");
                continue;
            }
            if cursor.context.in_stringify || self.exported.waits_at(cursor) {
                continue;
            }
            let request = Request { call, start };
            if call.name == "include" {
                self.include(&request, &mut edits)?;
            } else if let Some(literal) = self.literal(&request)? {
                let literal =
                    Source::standing_for(literal, syntax.source.origin(start.range.start));
                edits.replace(start.range.start..call.input.range.end, literal);
            }
        }
        syntax.edited(edits)
    }

    fn literal(&self, request: &Request) -> Result<Option<String>> {
        let quoted = |text: String| Literal::string(&text).to_string();
        let some = |text: String| format!("::std::option::Option::Some({})", quoted(text));
        let unset = |name: String| format!("option_env!({})", quoted(name + UNSET));
        Ok(match request.call.name {
            "env" => self.variable(request.call)?.map(quoted),
            "option_env" => match self.variable(request.call)? {
                Some(value) => Some(some(value)),
                None => self.text(request.call.first_argument())?.map(unset),
            },
            "include_str" => {
                self.data(request)?.and_then(|it| String::from_utf8(it).ok()).map(quoted)
            }
            "include_bytes" => self.data(request)?.map(|it| Literal::byte_string(&it).to_string()),
            _ => None,
        })
    }

    /// Pastes in code, which is one expression or any number of items.
    fn include(&self, request: &Request, edits: &mut Edits) -> Result<()> {
        let Some(file) = self.file(request)? else { return Ok(()) };
        let code = (self.load)(&file)?;
        let Request { call, start } = *request;
        let mut range = start.range.start..call.input.range.end;
        let is_statement = call.semicolon.is_some() && start.starts_statement();
        if !is_statement && syn::parse_str::<syn::Expr>(&code.text).is_ok() {
            let mut enclosed = Source::from("(");
            enclosed.push(code);
            enclosed.push(")");
            edits.replace(range, enclosed);
            return Ok(());
        }
        // The condition would be left on the first of the items alone.
        if start.marked("cfg").is_some() {
            return Ok(());
        }
        if let (Some(semicolon), Ok(_)) = (call.semicolon, syn::parse_file(&code.text)) {
            range.end = semicolon.range.end;
        }
        edits.replace(range, code);
        Ok(())
    }

    fn data(&self, request: &Request) -> Result<Option<Vec<u8>>> {
        let Environment { plan, files, .. } = self.environment;
        let Some(file) = self.file(request)?.filter(|file| !plan.builds.generated(file)) else {
            return Ok(None);
        };
        files.borrow_mut().insert(file.clone());
        Ok(fs::read(file).ok())
    }

    fn file(&self, request: &Request) -> Result<Option<PathBuf>> {
        let Some(path) = self.text(request.call.first_argument())? else {
            return Ok(None);
        };
        // In a macro's rules, a relative path starts from whichever file calls the macro.
        if request.start.context.in_rules && Path::new(&path).is_relative() {
            return Ok(None);
        }
        Ok(Some(self.folder.join(path)).filter(|file| file.is_file()))
    }

    fn variable(&self, call: Call) -> Result<Option<String>> {
        match self.text(call.first_argument())? {
            Some(name) => self.environment.variable(&name),
            None => Ok(None),
        }
    }

    /// The value of a string that is made of literals, `concat!` and `env!`.
    fn text(&self, tokens: &[Token]) -> Result<Option<String>> {
        match (tokens, cursors(tokens).find_map(Cursor::call)) {
            ([literal], _) => Ok(literal.string()),
            (_, Some(call)) if call.name == "env" => self.variable(call),
            (_, Some(call)) if call.name == "concat" => {
                comma_parts(&call.input.inner).map(|part| self.text(part)).collect()
            }
            _ => Ok(None),
        }
    }
}
