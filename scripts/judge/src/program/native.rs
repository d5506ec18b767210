//! Compiles C, C++ and Rust to machine code, with the judge's flags.

use super::compilation::{Built, Compilation};
use super::role::Role;
use crate::scratch::no_room;
use crate::toolchain::{gcc_stack_flag, rustc, rustc_stack_flag, Entry, EXECUTABLE};
use crate::validator;
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The file in which a compiler lists the files that it reads.
const INCLUDED: &str = "included";
const EDITIONS: [&str; 3] = ["2021", "2024", "2018"];
/// The headers in our own `<bits/stdc++.h>`. Each is included only if the compiler has it.
const STANDARD_HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv \
    cfloat charconv chrono cinttypes climits clocale cmath compare complex concepts csetjmp \
    csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque exception \
    expected format forward_list fstream functional future initializer_list iomanip ios iostream \
    istream iterator limits list locale map memory mutex new numbers numeric optional ostream \
    queue random ranges ratio regex set span sstream stack stdexcept streambuf string string_view \
    thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray \
    variant vector";
/// The end of that header: two functions of GCC's library that contest programs use. The library of
/// a Mac has another `__gcd`, which refuses signed numbers. So ours gets a new name.
const GCC_FUNCTIONS: &str = "
#define __gcd __judge_gcd
namespace std {
template <class T> constexpr T __gcd(T a, T b) { return b == 0 ? a : __gcd<T>(b, a % b); }
template <class T> constexpr T __lg(T n) { return 63 - __builtin_clzll(n); }
}
";
/// What the judge has, and this machine may lack: its name, its folder, and one header in that.
const JUDGES_LIBRARIES: [(&str, &str, &str); 2] = [
    ("the Boost library", "boost", "version.hpp"),
    ("the library of the real GCC", "ext/pb_ds", "tag_and_trait.hpp"),
];

/// Compiles C or C++ under the first of the `standards` that works.
pub fn with_gcc(
    source: &Compilation,
    gcc: &str,
    language: &str,
    standards: &[&str],
) -> Result<Built> {
    write_headers(source).with_context(no_room)?;
    let optimisation = source.role.optimisation();
    let command = |standard: &str| {
        let mut gcc = Command::new(gcc);
        gcc.arg(format!("-std={standard}")).args([optimisation, "-DONLINE_JUDGE", "-DBOJ", "-w"]);
        if source.role == Role::Validator {
            gcc.arg("-include").arg(source.folder.join("testlib.h"));
        }
        // This folder is searched last, so a compiler that has the header uses its own.
        gcc.arg("-idirafter").arg(source.folder);
        gcc.args(["-x", language]).arg(source.file);
        gcc
    };
    let key_of = |standard: &str| {
        let mut gcc = command(standard);
        match source.all_files {
            Some(_) => gcc.arg("--version"),
            // The preprocessed text has every header in it. `-P` leaves out paths, which may change.
            None => gcc.args(["-E", "-P", "-MMD", "-MP", "-MF"]).arg(source.folder.join(INCLUDED)),
        };
        let testlib = (source.role == Role::Validator).then_some(validator::HEADERS);
        let own_headers = (testlib, STANDARD_HEADERS, GCC_FUNCTIONS);
        Ok((optimisation, source.all_files, own_headers, source.output_of(&mut gcc)?.stdout))
    };
    let compiled = source.cached(standards, key_of, |standard, products| {
        let mut gcc = command(standard);
        source
            .run(gcc.args(gcc_stack_flag()).args(["-lm", "-o"]).arg(products.join(EXECUTABLE)))?;
        Ok(String::new())
    });
    if compiled.is_err() {
        check_libraries(source, gcc)?;
    }
    compiled.map(executable_in)
}

/// Fails in one line if the source includes one of the `JUDGES_LIBRARIES`, and that is missing.
fn check_libraries(source: &Compilation, gcc: &str) -> Result<()> {
    let text = String::from_utf8_lossy(&source.source()?).into_owned();
    for (library, folder, header) in JUDGES_LIBRARIES {
        if text.contains(&format!("<{folder}/")) {
            let probe = source.folder.join("probe.cpp");
            fs::write(&probe, format!("#include <{folder}/{header}>\n")).with_context(no_room)?;
            let is_installed = source.rejection(Command::new(gcc).arg("-E").arg(probe))?.is_none();
            ensure!(is_installed, "{} needs {library}, which {gcc} cannot find", source.name);
        }
    }
    Ok(())
}

/// The user's files that the last compilation in this temporary `folder` has read.
pub fn included_files(folder: &Path, home: &Path) -> Vec<PathBuf> {
    // Both compilers list them as in a makefile: each has a line `PATH:`.
    let list = fs::read(folder.join(INCLUDED)).unwrap_or_default();
    let list = String::from_utf8_lossy(&list);
    let files = list.lines().filter_map(|line| line.strip_suffix(':'));
    files.map(|file| home.join(file.replace("\\ ", " "))).collect()
}

fn executable_in(entry: Entry) -> Built {
    (vec![entry.folder.join(EXECUTABLE).into()], Some(entry))
}

fn write_headers(source: &Compilation) -> std::io::Result<()> {
    if source.role == Role::Validator {
        // Ours is included first. The real one may lie beside the validator, and its guard hides it.
        for (name, text) in validator::HEADERS {
            fs::write(source.folder.join(name), text)?;
        }
    }
    // Most contest programs include `<bits/stdc++.h>`, but a Mac's `g++` does not have it.
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let text: String = STANDARD_HEADERS.split(' ').map(include).collect();
    fs::create_dir(source.folder.join("bits"))?;
    fs::write(source.folder.join("bits").join("stdc++.h"), text + GCC_FUNCTIONS)
}

pub fn with_rustc(source: &Compilation) -> Result<Built> {
    let command = |edition: &str| {
        let mut rustc = rustc();
        rustc.args(["--edition", edition, "--crate-name=Main", "-O", "-Awarnings"]);
        rustc.arg(source.file);
        rustc
    };
    let key_of = |edition: &str| {
        let list = source.output_of(command(edition).arg("--emit=dep-info=-"))?.stdout;
        fs::write(source.folder.join(INCLUDED), &list).with_context(no_room)?;
        let files = included_files(source.folder, source.home);
        Ok((files.iter().map(|file| fs::read(file).ok()).collect_vec(), list))
    };
    let compiled = source.cached(&EDITIONS, key_of, |edition, products| {
        let mut rustc = command(edition);
        rustc.args(rustc_stack_flag()).arg("-Cstrip=debuginfo");
        source.run(rustc.arg("-o").arg(products.join(EXECUTABLE)))?;
        Ok(String::new())
    });
    compiled.map(executable_in)
}
