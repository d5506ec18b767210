//! `--against` takes one source file, and gives each language what the judge gives it.

use crate::support::{has_tool, run, Scratch};

/// The `right` program passes, and leaves nothing in the person's folder. With a stray bracket
/// it is a failed verdict that names the file. Returns what was said of the right one.
fn check(file: &str, right: &str, complaint: &str) -> String {
    let scratch = Scratch::problem("");
    scratch.write(file, "\n\n)\n");
    let broken = scratch.against(file).exits(1).says(&format!("{file} does not compile"));
    assert_eq!(broken.says(complaint).stdout, "");
    scratch.write(file, right);
    let files = || {
        Vec::from_iter(
            scratch
                .contents()
                .into_keys()
                .filter(|path| !path.starts_with(scratch.path().join("target"))),
        )
    };
    let before = files();
    let ran = scratch.against(file).exits(0).prints("app: 1 passed");
    assert_eq!(files(), before);
    ran.stderr
}

#[test]
fn c_and_cpp_get_the_judges_flags() {
    let program = "#include <math.h>\n#include <stdio.h>\n\
        #if defined ONLINE_JUDGE && defined __OPTIMIZE__\n\
        int main(int count, char **words) { printf(\"1\\n%.0f\\n\", cbrt(8.0 * count)); }\n#endif\n";
    for (compiler, file) in [("gcc", "mine.c"), ("g++", "my file.cpp"), ("g++", "mine.cc")] {
        if has_tool(compiler) {
            assert_eq!(check(file, program, &format!("{file}:3:1: error")), "");
        }
    }
}

#[test]
fn rust_may_be_of_any_of_the_judges_editions() {
    let program = "fn main() { if let Some(a) = Some(1) && a > 0 { println!(\"1\\n2\") } }";
    let header = "app: a.b.rs has 2 s and 272 MB, with the judge's extra memory for Rust\n";
    assert_eq!(check("a.b.rs", program, "a.b.rs:3:1"), header);
    // Since edition 2021, this gives numbers instead of references.
    check(
        "old.rs",
        "fn main() { [1, 2].into_iter().for_each(|&n| println!(\"{}\", n)) }",
        "old.rs",
    );
}

const DEEP_JAVA: &str = "\u{feff}public class Main { // 깊이\n\
    static int depth(int left) { return left == 0 ? 0 : 1 + depth(left - 1); }\n\
    public static void main(String[] words) { System.out.println(depth(200000) / 200000 + \"\\n2\"); } }";

#[test]
fn java_gets_its_allowance_and_a_deep_stack() {
    if !has_tool("javac") {
        return;
    }
    let header = check("mine.java", DEEP_JAVA, "mine.java:3: error");
    assert!(header.contains("has 5 s and 528 MB") && header.contains("for Java"), "{header}");
}

#[test]
#[ignore = "slow"]
fn javas_garbage_does_not_count_as_memory() {
    if !has_tool("javac") {
        return;
    }
    // As a command, with a gigabyte of garbage, which Java would otherwise let pile up. Each
    // piece is kept for a while, so that collecting the youngest does not free it.
    let scratch = Scratch::problem("time-limit = 10\nmemory-limit = 100");
    let wasteful = DEEP_JAVA.replace(['\u{feff}', '깊', '이'], "").replace(
        "System.out",
        "int[][] kept = new int[40000][];
        for (int i = 0; i < 1000000; i++) kept[i % kept.length] = new int[256]; System.out",
    );
    scratch.write("Main.java", wasteful);
    scratch.against("java Main.java").exits(0).says("has 21 s and 216 MB");
}

#[test]
fn python_gets_its_allowance_as_a_file_or_a_command() {
    if !has_tool("python3") {
        return;
    }
    let header = check("mine.py", "print(1)\nprint(2)\n", "SyntaxError");
    assert!(header.contains("has 8 s and 544 MB") && header.contains("for Python"), "{header}");

    // It is over both of the problem's own limits.
    let scratch = Scratch::problem("time-limit = 0.05\nmemory-limit = 16");
    let work = "import time\nheld = b'x' * (20 << 20)\nwhile time.process_time() < 0.2: pass\n";
    scratch.write("mine.py", format!("{work}print(1)\nprint(2)\n"));
    scratch.against("python3 mine.py").exits(0).says("has 2.15 s and 64 MB");
    let limited = scratch.judge(&["test", "--against", "mine.py", "--time-limit", "0.1"]);
    limited.exits(1).says("has 0.1 s and 64 MB").prints("too slow");
}

#[test]
fn pypy_gets_its_own_allowance() {
    if !has_tool("pypy3") {
        return;
    }
    let scratch = Scratch::problem("");
    scratch.write("mine.py", "#!/usr/bin/env pypy3\nimport __pypy__\nprint(1)\nprint(2)\n");
    scratch.against("pypy3 mine.py").exits(0).says("has 8 s and 640 MB").says("for PyPy");
    // A script that the system can run keeps the interpreter that it names.
    #[cfg(unix)]
    {
        run(std::process::Command::new("chmod").arg("+x").arg(scratch.path().join("mine.py")));
        scratch.against("./mine.py").exits(0).says("for PyPy");
    }
}

#[test]
fn a_source_file_prints_utf8_in_any_locale() {
    let scratch = Scratch::problem("");
    scratch.write("samples/app/1.out", "성공");
    scratch.write("mine.py", "print('성공')");
    let java = "class Main { public static void main(String[] a) { System.out.print(\"성공\"); } }";
    scratch.write("Main.java", java);
    for (tool, file) in [("python3", "mine.py"), ("javac", "Main.java")] {
        if has_tool(tool) {
            let mut test = scratch.command(&["test", "--against", file]);
            run(test.env("LC_ALL", "C").env("PYTHONUTF8", "0")).exits(0).prints("1 passed");
        }
    }
}

#[test]
fn a_missing_compiler_is_named_and_is_no_verdict() {
    let scratch = Scratch::problem("");
    let rustc = std::path::Path::new(env!("CARGO")).with_file_name("rustc");
    for (file, tool) in
        [("mine.cpp", "g++"), ("Main.java", "javac"), ("mine.py", "python"), ("a.js", "node")]
    {
        scratch.write(file, "");
        let mut test = scratch.command(&["test", "--against", file]);
        test.env("PATH", scratch.path()).env("CARGO", env!("CARGO")).env("RUSTC", &rustc);
        run(&mut test).exits(2).says(&format!("{file} needs {tool}"));
    }
}

/// Makes `script` stand in for `tool`. Returns the `PATH` that finds it first.
#[cfg(unix)]
fn stand_in(scratch: &Scratch, tool: &str, script: &str) -> String {
    let folder = scratch.path().join("stand-ins");
    scratch.write(&format!("stand-ins/{tool}"), script);
    run(std::process::Command::new("chmod").arg("+x").arg(folder.join(tool)));
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

#[test]
#[cfg(unix)]
fn a_library_that_the_judge_has_and_this_machine_lacks_costs_one_line() {
    if !has_tool("gcc") {
        return;
    }
    let scratch = Scratch::problem("");
    let path = stand_in(&scratch, "g++", "#!/bin/sh\nexec gcc -nostdinc \"$@\"\n");
    scratch.write("mine.cpp", "#include <boost/multiprecision/cpp_int.hpp>\nint main() {}");
    let ran = run(scratch.command(&["test", "--against", "mine.cpp"]).env("PATH", path)).exits(2);
    assert_eq!(ran.stderr, "error: mine.cpp needs the Boost library, which g++ cannot find\n");
}

#[test]
#[cfg(unix)]
fn a_tool_that_fails_with_any_program_gives_no_verdict() {
    let scratch = Scratch::problem("");
    for (tool, program) in [
        ("g++", "mine.cpp"),
        ("javac", "Main.java"),
        ("python3", "mine.py"),
        ("python3", "python3 mine.py"),
        ("java", "java Main"),
        ("node", "a.js"),
    ] {
        let path = stand_in(&scratch, tool, "#!/bin/sh\necho Please install me\nexit 1\n");
        scratch.write(program.rsplit(' ').next().unwrap(), "");
        let ran = run(scratch.command(&["test", "--against", program]).env("PATH", &path)).exits(2);
        ran.says(&format!("{tool} cannot work on this machine")).says("Please install me");
    }
}

#[test]
#[cfg(unix)]
fn a_standard_that_an_old_compiler_lacks_does_not_hide_the_real_error() {
    let scratch = Scratch::problem("");
    // Neither message names the source file.
    let old_compiler = r#"#!/bin/sh
case "$*" in
    -std=gnu++2*) echo "error: unrecognized option $1" ;;
    *Trivial*) exit 0 ;;
    *) echo "error: undefined reference to main" ;;
esac
exit 1
"#;
    let path = stand_in(&scratch, "g++", old_compiler);
    scratch.write("mine.cpp", "");
    let ran = run(scratch.command(&["test", "--against", "mine.cpp"]).env("PATH", path));
    ran.exits(1).says("undefined reference to main");
}

#[test]
fn an_error_in_the_code_may_quote_any_words() {
    if has_tool("gcc") {
        let scratch = Scratch::problem("");
        scratch.write("mine.c", "int main() { oops(\"File too large\") }");
        scratch.against("mine.c").exits(1).says("mine.c does not compile").says("File too large");
    }
}

/// As on a Mac, where `g++` is clang with its own library.
#[test]
#[cfg(unix)]
#[ignore = "needs clang and libc++"]
fn a_compiler_without_the_header_of_everything_gets_ours() {
    if !has_tool("clang++") {
        return;
    }
    let scratch = Scratch::problem("");
    let path = stand_in(&scratch, "g++", "#!/bin/sh\nexec clang++ -stdlib=libc++ \"$@\"\n");
    let program = "#include <bits/stdc++.h>\n#ifdef _LIBCPP_VERSION\nusing namespace std;\n\
                   int main() { for (int n : set<int>{__gcd(4, 6), int(std::__lg(3LL))}) cout << n << endl; }\n#endif";
    scratch.write("mine.cpp", program);
    run(scratch.command(&["test", "--against", "mine.cpp"]).env("PATH", path)).exits(0);
}
