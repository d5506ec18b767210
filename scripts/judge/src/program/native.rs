//! Compiles C, C++ and Rust to machine code, with the judge's flags.

use super::compilation::{Built, Compilation};
use super::role::Role;
use crate::scratch::no_room;
use crate::toolchain::{gcc_stack_flag, rustc, rustc_stack_flag, Entry, EXECUTABLE};
use crate::validator;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs;
use std::process::Command;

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
    // The preprocessed text has every header in it. `-P` leaves out their paths, which may change.
    let text = source.output_of(command(standards[0]).args(["-E", "-P"]))?.stdout;
    let compiled = source.cached((standards, optimisation, text), |products| {
        source.try_in_turn(standards.iter().map(|standard| {
            let mut gcc = command(standard);
            gcc.args(gcc_stack_flag()).args(["-lm", "-o"]).arg(products.join(EXECUTABLE));
            gcc
        }))?;
        Ok(String::new())
    });
    compiled.map(executable_in)
}

fn executable_in(entry: Entry) -> Built {
    (vec![entry.folder.join(EXECUTABLE).into()], Some(entry))
}

fn write_headers(source: &Compilation) -> std::io::Result<()> {
    if source.role == Role::Validator {
        // Ours is included first. The real one may lie beside the validator, and its guard hides it.
        let text = format!("#define _TESTLIB_H_\n#line 1 \"testlib.h\"\n{}", validator::HEADER);
        fs::write(source.folder.join("testlib.h"), text)?;
    }
    // Most contest programs include `<bits/stdc++.h>`, but a Mac's `g++` does not have it.
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let text: String = STANDARD_HEADERS.split(' ').map(include).collect();
    fs::create_dir(source.folder.join("bits"))?;
    fs::write(source.folder.join("bits").join("stdc++.h"), text)
}

pub fn with_rustc(source: &Compilation) -> Result<Built> {
    let command = |edition: &str| {
        let mut rustc = rustc();
        rustc.args(["--edition", edition, "--crate-name=Main", "-O", "-Awarnings"]);
        rustc.arg(source.file);
        rustc
    };
    // rustc lists the files that it reads as in a makefile: each has a line `PATH:`.
    let mut key = Vec::new();
    for edition in EDITIONS {
        let list = source.output_of(command(edition).arg("--emit=dep-info=-"))?.stdout;
        let list = String::from_utf8_lossy(&list).into_owned();
        let files = list.lines().filter_map(|line| line.strip_suffix(':'));
        let read = |file: &str| fs::read(source.home.join(file.replace("\\ ", " "))).ok();
        key.push((files.map(read).collect_vec(), list));
    }
    let compiled = source.cached(key, |products| {
        source.try_in_turn(EDITIONS.map(|edition| {
            let mut rustc = command(edition);
            rustc.args(rustc_stack_flag()).arg("-Cstrip=debuginfo");
            rustc.arg("-o").arg(products.join(EXECUTABLE));
            rustc
        }))?;
        Ok(String::new())
    });
    compiled.map(executable_in)
}
