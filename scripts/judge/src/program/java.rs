//! Compiles a Java file with any class name and package, and chooses the flags for `java`.

use super::compilation::{Built, Compilation, Rejection};
use super::order::Limits;
use super::role::Role;
use crate::scratch::no_room;
use crate::terminal::{note, warn};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

/// The class that the judge runs.
const MAIN: &str = "Main";
/// In this error, `javac` gives the file name that a public class needs.
const WRONG_FILE_NAME: &str = "is public, should be declared in a file named ";
/// A class file with a `main` method contains its name (after a tag and a length) and its type.
const SIGNS_OF_MAIN: [&str; 2] = ["\x01\x00\x04main", "([Ljava/lang/String;)V"];
/// The largest stack that `java` accepts.
const MOST_STACK_MEGABYTES: u64 = 1024;
/// With much less, `java` does not start.
const LEAST_MEGABYTES: u64 = 16;

/// Compiles the source file, and returns the command that runs it.
pub fn compile(source: &Compilation) -> Result<Built> {
    let (name, bytes) = (source.name, source.source()?);
    let (text, _, was_replaced) = encoding_rs::UTF_8.decode(&bytes);
    if was_replaced {
        warn(format!(
            "{name} is not UTF-8, so some characters were replaced. \
             If they are not only in comments, save it as UTF-8"
        ));
    }
    let key_of = |_: &str| Ok((source.output_of(javac().arg("-version"))?.stdout, source.file));
    let entry = source.cached(&["java"], key_of, |_, classes| {
        main_class(source, &compile_copy(source, &text, MAIN, classes)?, classes)
    })?;
    let class = &entry.report;
    if class != MAIN && source.role == Role::Tested {
        note(format!(
            "{name} runs as {class} here, but the judge wants a class Main and no package"
        ));
    }
    let words = ["java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp"];
    let mut words = words.map(OsString::from).to_vec();
    words.extend([entry.folder.clone().into(), class.into()]);
    Ok((words, Some(entry)))
}

/// Of the classes with a `main` method, `Main` is the first choice. Then come the public one,
/// and the one that is named like the file.
fn main_class(source: &Compilation, public_class: &str, classes: &Path) -> Result<String> {
    let file_name = source.file.file_stem().and_then(|stem| stem.to_str());
    let rank = |(class, signs): &(String, usize)| {
        let simple_name = class.rsplit('.').next();
        (*signs, [Some(MAIN), Some(public_class), file_name].map(|name| simple_name == name))
    };
    let best = list_classes(classes, "")?.into_iter().max_by_key(rank);
    Ok(best.map_or(MAIN.into(), |(class, _)| class))
}

fn javac() -> Command {
    let mut javac = Command::new("javac");
    javac.args(["-J-XX:-UsePerfData", "-J-Duser.language=en", "-encoding", "UTF-8"]);
    // It ends too soon to gain from Java's optimising compiler.
    javac.arg("-J-XX:TieredStopAtLevel=1");
    javac
}

/// Compiles `text` as `CLASS.java`, or under the name that `javac` asks for. Returns the name used.
fn compile_copy(source: &Compilation, text: &str, class: &str, classes: &Path) -> Result<String> {
    let copy = source.folder.join(format!("{class}.java"));
    fs::write(&copy, text).with_context(no_room)?;
    let mut javac = javac();
    javac.arg("-cp").arg(classes).arg("-d").arg(classes).arg(&copy);
    let Some(Rejection { tool, errors }) = source.rejection(&mut javac)? else {
        return Ok(class.into());
    };

    let wanted = errors.split_once(WRONG_FILE_NAME).and_then(|(_, rest)| rest.split_once(".java"));
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_$".contains(letter);
    match wanted {
        // Only once: with two public classes, no file name is right.
        Some((wanted, _)) if class == MAIN && wanted != MAIN && wanted.chars().all(is_in_name) => {
            compile_copy(source, text, wanted, classes)
        }
        _ => {
            let errors = errors.replace(&*copy.to_string_lossy(), source.name);
            Err(Rejection { tool, errors }.into())
        }
    }
}

/// The full name of each class in `folder`, and how many of the `SIGNS_OF_MAIN` it has.
fn list_classes(folder: &Path, package: &str) -> Result<Vec<(String, usize)>> {
    let mut classes = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            classes.extend(list_classes(&path, &format!("{name}."))?);
        } else {
            let contents = String::from_utf8_lossy(&fs::read(path)?).into_owned();
            let signs = SIGNS_OF_MAIN.iter().filter(|&sign| contents.contains(sign));
            classes.push((name, signs.count()));
        }
    }
    classes.sort();
    Ok(classes)
}

/// The judge's properties, and the flags that fit Java into the `limits`.
pub fn flags(words: &[OsString], limits: Limits) -> Vec<String> {
    let mut flags = vec!["-DONLINE_JUDGE=1".into(), "-DBOJ=1".into()];
    // In some locales, `printf` would write 0,5 for 0.5.
    flags.extend(["-Duser.language=en".into(), "-Duser.country=US".into()]);
    // Java makes its own stack, whatever the system's limit.
    let megabytes = limits.stack_megabytes.clamp(LEAST_MEGABYTES, MOST_STACK_MEGABYTES);
    flags.push(format!("-Xss{megabytes}m"));
    // Java refuses a second choice of garbage collector, so the user's own tuning is left alone.
    let variables =
        ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"].map(std::env::var_os);
    let mut options = words.iter().chain(variables.iter().flatten());
    if !options.any(|option| option.to_string_lossy().contains("-X")) {
        // By default garbage may fill a share of the machine's memory, which would be "too big".
        flags.extend(["-XX:+UseSerialGC".into(), format!("-Xmn{}m", megabytes / 8)]);
        // So may long-lived garbage, such as a long queue's items, unless the heap stays small.
        flags.extend([format!("-Xms{}m", megabytes / 2), "-XX:MinHeapFreeRatio=20".into()]);
        // Without this, a Java that is killed leaves its performance data in /tmp.
        flags.push("-XX:-UsePerfData".into());
    }
    flags
}
