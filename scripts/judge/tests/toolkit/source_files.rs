//! Source files as people keep them: under any name, in any encoding, with their debugging code.

use crate::support::{has_tool, run, Ran, Scratch};

fn program(file: &str) -> Vec<u8> {
    crate::support::program(&format!("a_plus_b/{file}"))
}

/// Tests `source`, saved as `file`.
fn test_as(file: &str, source: impl AsRef<[u8]>) -> Ran {
    let scratch = Scratch::a_plus_b("time-limit = 30");
    scratch.write(file, source);
    scratch.against(file)
}

fn test(file: &str) -> Ran {
    test_as(file, program(file))
}

const JAVA_MAIN: &str = "public static void main(String[] words) { System.out.println(3); }";

#[test]
#[ignore = "slow"]
fn java_runs_under_any_class_name_and_package() {
    if !has_tool("javac") {
        return;
    }
    let note = "here, but the judge wants a class Main and no package\n";
    test("Sum.java").exits(0).says(&format!("runs as Sum {note}"));
    test("packaged/Main.java").exits(0).says(&format!("runs as week1.Main {note}"));
    // The name is not in the file's name, and a comment and a helper class point elsewhere.
    let source = format!(
        "package input.a; // public class Old\nclass Main {{}}\n\
         public class Helper {{}}\nclass Solution {{ {JAVA_MAIN} }}"
    );
    test_as("1000 sum.JAVA", source).exits(0).says("runs as input.a.Solution here");
    let other = JAVA_MAIN.replace('3', "4");
    let source = format!("class Main {{ {JAVA_MAIN} }} class Slow {{ {other} }}");
    test_as("Slow.java", source).exits(0).omits("the judge wants");
    let source = format!("class Sol {{ {JAVA_MAIN} }} class Test {{ {other} }}");
    test_as("Sol.java", source).exits(0).says("runs as Sol here");
}

#[test]
#[ignore = "slow"]
fn a_java_error_names_the_real_file_and_cause() {
    if !has_tool("javac") {
        return;
    }
    let broken = test_as("mine.java", "public class Sum {\nint a = b; }").exits(1);
    broken.says("mine.java:2: error: cannot find symbol").omits("Sum.java");
    let two = test_as("mine.java", "public class A {}\npublic class B {}").exits(1);
    two.says("mine.java:2: error: class B is public");
    test_as("Sum.java", "class Sum {}").exits(1).prints("Main method not found").omits("freopen");
}

#[test]
fn java_with_comments_in_cp949_runs_with_a_warning() {
    if has_tool("javac") {
        test("cp949/Main.java").exits(0).says("warning: cp949/Main.java is not UTF-8");
        test_as("Main.java", format!("// 합\nclass Main {{ {JAVA_MAIN} }}"))
            .exits(0)
            .omits("UTF-8");
    }
}

#[test]
fn the_judges_defines_turn_local_input_off() {
    if has_tool("g++") {
        test("guard_boj.cpp").exits(0);
        test_as("guard.c", "#include <stdio.h>\nint main() { printf(\"%d\", BOJ + 2); }").exits(0);
    }
    if has_tool("javac") {
        test("Guard.java").exits(0).omits("the judge wants");
        let main = JAVA_MAIN.replace('3', "Integer.getInteger(\"BOJ\") + 2");
        let scratch = Scratch::a_plus_b("time-limit = 30");
        scratch.write("Main.java", format!("class Main {{ {main} }}"));
        scratch.against("java Main.java").exits(0);
    }
}

#[test]
fn cpp_is_tried_as_17_then_as_20_and_then_as_23() {
    if !has_tool("g++") {
        return;
    }
    test("cpp20.cpp").exits(0);
    let newest = "#include <cstdio>\nint main() { printf(\"%d\", auto(3)); }";
    test_as("newest.cpp", newest).exits(0);
    let both = "#include <cstdio>\nint main() { puts(__cplusplus == 201703 ? \"3\" : \"4\"); }";
    test_as("both.cpp", both).exits(0);
    // The errors are those of the standard that the code was written for.
    let typo = b"int f() { return oops; }";
    let new = test_as("new.cpp", [&program("cpp20.cpp")[..], typo].concat());
    new.exits(1).says("oops").omits("popcount");
    // Here each standard gives one error.
    let tie = test_as("tie.cpp", "#include <bit>\nint main() { return std::popcount(0u) }");
    tie.exits(1).says("expected").omits("not a member");
    let old = test_as("old.cpp", [b"int concept;\n", &typo[..]].concat());
    old.exits(1).says("oops").omits("concept");
}

#[test]
#[ignore = "slow"]
fn an_ending_may_be_in_upper_case_and_a_capital_c_is_cpp() {
    if has_tool("g++") {
        for file in ["a.cxx", "a.c++", "a.CPP", "a.Cc", "a.C"] {
            test_as(file, program("guard_boj.cpp")).exits(0);
        }
        test_as("a.c", "#include <stdio.h>\nint main() { int new = 3; printf(\"%d\", new); }")
            .exits(0);
    }
    if has_tool("python3") {
        test_as("A.PY", "print(3)").exits(0).says("for Python");
    }
    test_as("A.RS", "fn main() { print!(\"3\") }").exits(0);
}

#[test]
fn javascript_gets_its_allowance_and_a_deep_stack() {
    if !has_tool("node") {
        return;
    }
    test("sum.js").exits(0).says("has 92 s and 512 MB").says("for Node.js");
    test_as("sum.mjs", "import 'fs'; console.log(3);").exits(0);
    test_as("SUM.JS", program("sum.js")).exits(0);
    test_as("broken.js", "\n)").exits(1).prints("broken.js:2").omits("freopen");
    let scratch = Scratch::a_plus_b("time-limit = 30");
    // By default Node.js has room for about 10,000 calls. On Windows we can give it only 7 MB.
    let third = if cfg!(windows) { 10_000 } else { 100_000 };
    let depth = "const depth = left => left && 1 + depth(left - 1);";
    let deep = format!("{depth} console.log(depth(3 * {third}) / {third});");
    scratch.write("deep.js", format!("#!/usr/bin/env node\n{deep}"));
    for program in ["deep.js", "node deep.js"] {
        scratch.against(program).exits(0).says("for Node.js");
    }
    if cfg!(unix) {
        run(std::process::Command::new("chmod").arg("+x").arg(scratch.path().join("deep.js")));
        scratch.against("./deep.js").exits(0).says("for Node.js");
    }
}

#[test]
fn the_memory_of_javascript_counts_without_garbage_and_above_an_empty_program() {
    if !has_tool("node") {
        return;
    }
    let scratch = Scratch::a_plus_b("time-limit = 30\nmemory-limit = 128");
    scratch.write("garbage.js", program("garbage.js"));
    scratch.against("garbage.js").exits(0).says("of an empty program do not count");
    let within = |file| scratch.judge(&["test", "--against", file, "--memory-limit", "16"]);
    within("garbage.js").exits(1).prints("too big");
    scratch.write("sum.js", program("sum.js"));
    within("sum.js").exits(0);
}

#[test]
fn a_small_java_program_fits_a_limit_below_the_size_of_java() {
    if has_tool("javac") {
        let scratch = Scratch::a_plus_b("time-limit = 30\nmemory-limit = 4");
        scratch.write("Main.java", format!("class Main {{ {JAVA_MAIN} }}"));
        scratch.against("Main.java").exits(0).prints(" of 24 MB");
    }
}

#[test]
fn any_other_file_gets_the_list_of_endings() {
    for file in ["mine.go", "./mine.kt", "my file.rb", "folder/mine"] {
        let ran = test_as(file, "text").exits(2).says(&format!("cannot run the file '{file}'"));
        let ran = ran.says(".c .cpp .cc .cxx .c++ .C .rs .java .py .js").says("give a command");
        ran.omits("os error");
    }
    let scratch = Scratch::a_plus_b("");
    scratch.write("folder/mine.kt", "fun main() {}");
    scratch.against("./folder").exits(2).says("give a command");
    if cfg!(unix) {
        run(std::process::Command::new("chmod")
            .arg("+x")
            .arg(scratch.path().join("folder/mine.kt")));
        scratch.against("folder/mine.kt").exits(2).says("give a command");
    }
}

#[test]
#[cfg(unix)]
fn the_time_of_finished_children_counts() {
    if !has_tool("gcc") {
        return;
    }
    let scratch = Scratch::a_plus_b("time-limit = 0.3");
    let source = String::from_utf8(program("endless_children.c")).unwrap();
    scratch.write("waits.c", &source);
    let ran = scratch.against("waits.c").exits(1).prints("too slow");
    if cfg!(target_os = "linux") {
        ran.prints("stopped after 0.3 s\n");
    }
    // The system counts these children's time for nobody. The program must still be stopped.
    let ignoring = source.replace("main(){", "main(){signal(SIGCHLD,SIG_IGN);");
    scratch.write("ignores.c", format!("#include <signal.h>\n{ignoring}"));
    scratch.against("ignores.c").exits(1).prints("too slow");
}

#[test]
fn long_debugging_output_is_no_wrong_answer() {
    if has_tool("python3") {
        test("debug_prints.py").exits(0);
        let crashing =
            [&program("debug_prints.py")[..], b"print('-' * 20_000_000, file=sys.stderr)\n1 / 0"]
                .concat();
        test_as("crash.py", crashing).exits(1).prints("left out").prints("ZeroDivisionError");
    }
}
