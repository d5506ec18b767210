//! A tolerance, `ignore` or a checker decides what is right, in every command.

use crate::support::{has_tool, program, unruly, Scratch};

const GENERATOR: &str = "fn main() { println!(\"4\"); }";

/// A problem whose solver and textbook version print these. Its sample expects the second.
fn problem(metadata: &str, solver: &str, textbook: &str) -> Scratch {
    let scratch = Scratch::problem(metadata);
    scratch.write("src/main.rs", format!("fn main() {{ println!(\"{solver}\"); }}"));
    scratch.write("examples/textbook.rs", format!("fn main() {{ println!(\"{textbook}\"); }}"));
    scratch.write("examples/generate.rs", GENERATOR);
    scratch.write("samples/app/1.in", "4\n");
    scratch.write("samples/app/1.out", textbook);
    scratch
}

/// `bench` compares the answers in order, so a wrong third one shows that the first two agree.
fn passes_everywhere(scratch: &Scratch) {
    scratch.judge(&["test"]).exits(0);
    scratch.judge(&["bundle"]).exits(0).prints("1 sample passed");
    scratch.judge(&["stress", "app", "--cases", "3"]).exits(0);
    scratch.judge(&["bench", "--against", &unruly("say 9")]).exits(1).says("say 9: wrong");
}

#[test]
fn a_tolerance_is_suggested_and_then_applies_everywhere() {
    let scratch = problem("", "0.3333333", "0.33333333333");
    scratch.judge(&["test"]).exits(1).prints("set `tolerance = 1e-6`");
    scratch.append("Cargo.toml", "tolerance = 1e-6\n");
    passes_everywhere(&scratch);
    scratch.against(&unruly("say 0.33334")).exits(1).omits("tolerance");
}

#[test]
fn ignore_is_suggested_and_then_applies_everywhere() {
    let scratch = problem("", "Yes  1", "YES 1");
    scratch.judge(&["test"]).exits(1).prints(r#"`ignore = ["spacing", "case"]`"#);
    scratch.judge(&["bundle"]).exits(1).says("`checker`").says("--no-test");
    scratch.append("Cargo.toml", "ignore = [\"spacing\", \"case\"]\n");
    passes_everywhere(&scratch);
    let ran = scratch.against(&unruly("say yes 2")).exits(1).omits("ignore");
    ran.prints("    - expected YES 1\n    + got      2\n");
    let misspelled = Scratch::problem("ignore = [\"spaces\"]").against(&unruly("say"));
    misspelled.exits(2).says("expected `spacing` or `case`");
}

#[test]
fn a_checker_in_cpp_is_compiled_again_only_when_it_or_a_header_changes() {
    if !has_tool("g++") {
        return;
    }
    let scratch = Scratch::problem("checker = \"check/checker.cpp\"");
    scratch.write("check/checker.cpp", "#include \"testlib.h\"\nint main() { return STATUS; }");
    scratch.write("check/testlib.h", "#include \"../status.h\"");
    let (test, compiling) = (|| scratch.against(&unruly("say")), "compiling check/checker.cpp");
    // The last one is C++20.
    for (status, header) in [
        (0, "#define STATUS 0"),
        (1, "#define STATUS 1"),
        (0, "consteval int zero() { return 0; }\n#define STATUS zero()"),
    ] {
        scratch.write("status.h", header);
        test().exits(status).says(compiling);
        test().exits(status).omits(compiling);
    }
    // Only C++20 sees this header.
    scratch.write("status.h", "#if __cplusplus > 201703L\n#include \"new.h\"\n#endif");
    for status in [0, 1] {
        scratch.write("new.h", format!("#define STATUS {status}"));
        test().exits(status).says(compiling);
    }
    scratch.write("new.h", "#define STATUS 0");
    let cached = scratch.contents().into_keys().filter(|path| path.file_stem().unwrap() == "Main");
    cached.for_each(|path| std::fs::write(path, "damaged").unwrap());
    test().exits(0).says(compiling);
    scratch.append("check/checker.cpp", "\n#include \"missing.h\"");
    test().exits(2).says("does not compile");
}

#[test]
fn a_checker_example_applies_everywhere() {
    let scratch = problem("", "-2", "2");
    scratch.write(
        "examples/checker.rs",
        "fn main() {
            let read = |file| std::fs::read_to_string(file).unwrap().trim().parse().unwrap();
            let numbers: Vec<i32> = std::env::args().skip(1).map(read).collect();
            assert_eq!(numbers[2].pow(2), numbers[0]);
            if numbers[1].pow(2) != numbers[0] {
                eprintln!(\"{} is no root\", numbers[1]);
                std::process::exit(1);
            }
        }",
    );
    passes_everywhere(&scratch);
    scratch.against(&unruly("say 3")).exits(1).prints("wrong").prints("3 is no root");
    scratch.against(&unruly("say x")).exits(2).says("the checker itself failed").omits("wrong");
}

#[test]
fn a_checker_in_cpp_is_found_from_the_packages_folder() {
    if !has_tool("g++") {
        return;
    }
    let scratch = Scratch::problem("checker = \"checker.cpp\"");
    scratch.write(
        "checker.cpp",
        "#include <cstdio>\nint main(int, char **files) {\n\
         int status = 1; fscanf(fopen(files[2], \"r\"), \"%d\", &status);\n\
         fprintf(stderr, \"reason %d\", status); return status; }",
    );
    let saying = |status: u8| {
        let mut test = scratch.command(&["test", "--against", &unruly(&format!("say {status}"))]);
        crate::support::run(test.current_dir(scratch.path().join("samples")))
    };
    saying(0).exits(0).prints("right");
    saying(2).exits(1).prints("wrong").prints("reason 2");
    saying(3).exits(2).says("the checker itself failed").says("reason 3");
    scratch.write("checker.cpp", "oops");
    saying(0).exits(2).says("checker.cpp does not compile");
}

#[test]
fn a_checker_that_refuses_trailing_white_space_still_accepts_a_right_answer() {
    let scratch = Scratch::problem("checker = \"strict.rs\"");
    let is_clean = "|file| std::fs::read(file).unwrap() == b\"1\\n2\"";
    let status = format!("i32::from(!std::env::args().skip(2).all({is_clean}))");
    scratch.write("strict.rs", format!("fn main() {{ std::process::exit({status}) }}"));
    scratch.against(&unruly("say '1 \t' '2\r' ''")).exits(0);
    scratch.against(&unruly("say ' 1' 2")).exits(1).prints("wrong");
}

#[test]
fn a_checkers_wrong_is_final() {
    if !has_tool("python3") {
        return;
    }
    let scratch = Scratch::a_plus_b("checker = \"check.py\"");
    scratch.write("check.py", program("checkers/needs_last_line_end.py"));
    scratch.write("no_line_end.py", "print(4, end='')");
    for answer in ["3\n", "3"] {
        scratch.write("samples/app/1.out", answer);
        scratch.against(&unruly("say 3")).exits(0);
        scratch.against(&unruly("say 4")).exits(1).prints("the lines differ");
        scratch.against("no_line_end.py").exits(1).prints("the lines differ");
    }
}

#[test]
fn an_output_that_is_right_in_only_one_order_of_the_files_gets_no_verdict() {
    if !has_tool("gcc") {
        return;
    }
    let scratch = Scratch::problem("checker = \"checker.c\"");
    scratch.write("checker.c", program("checkers/baekjoon_order.c"));
    scratch.write("samples/app/1.in", "5\n");
    scratch.write("samples/app/1.out", "2\n1 4\n");
    scratch.against(&unruly("say 2 '2 3'")).exits(0);
    for answer in ["say 2 '99 99'", "say 3 '1 4'"] {
        scratch.against(&unruly(answer)).exits(2).says("`checker-order = \"baekjoon\"`");
    }
    scratch.append("Cargo.toml", "checker-order = \"baekjoon\"\n");
    scratch.against(&unruly("say 2 '99 99'")).exits(1).prints("wrong");
}

fn gives_no_verdict(checker: &str) {
    let scratch = Scratch::problem(&format!("time-limit = 0.2\nchecker = {checker:?}"));
    scratch.write("check.py", "open('nowhere')");
    scratch.write("misindented.py", "if 1:\npass");
    scratch.write("Broken.java", "class Broken { oops }");
    scratch.write("check.js", "setTimeout(() => { throw 1 })");
    let test = ["test", "--time-limit", "30", "--against", &unruly("say 1 2")];
    assert_eq!(scratch.judge(&test).exits(2).says("the checker itself failed").stdout, "");
}

#[test]
fn a_checker_that_hangs_or_dies_gives_no_verdict() {
    gives_no_verdict(&unruly("hang"));
    gives_no_verdict("no-such-checker");
    if has_tool("python3") {
        gives_no_verdict("check.py");
    }
    if cfg!(unix) {
        gives_no_verdict("sh missing.sh");
    }
}

#[test]
#[ignore = "slow"]
fn an_interpreter_that_cannot_run_the_checker_gives_no_verdict() {
    if has_tool("python3") {
        gives_no_verdict("python3 missing.py");
        gives_no_verdict("python3 misindented.py");
        gives_no_verdict("python3 -m missing");
    }
    if has_tool("javac") {
        gives_no_verdict("java Broken.java");
        gives_no_verdict("java -jar missing.jar");
    }
    if has_tool("node") {
        gives_no_verdict("check.js");
        gives_no_verdict("node missing.js");
    }
}

#[test]
fn a_script_may_reject_a_placeholder_answer_too() {
    if !has_tool("python3") {
        return;
    }
    let scratch = Scratch::problem("checker = \"check.py\"");
    scratch.write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '7\\n')");
    scratch.against(&unruly("say 7")).exits(0);
    scratch.against(&unruly("say 8")).exits(1).prints("wrong");
}

#[test]
fn a_checker_may_quote_any_words() {
    if !has_tool("python3") {
        return;
    }
    let scratch = Scratch::problem("checker = \"check.py\"");
    let check = "import sys\nfound, expected = (open(it).read().split() for it in sys.argv[2:])\n\
                 if found != expected: sys.exit('found ' + ' '.join(found))";
    scratch.write("check.py", check);
    scratch.against(&unruly("say SyntaxError: x")).exits(1).prints("found SyntaxError: x");
}

#[test]
fn a_checker_in_baekjoons_order_needs_its_key() {
    if !has_tool("g++") {
        return;
    }
    let scratch = Scratch::problem("checker = \"checker.cpp\"");
    scratch.write("checker.cpp", include_str!("programs/baekjoon_checker.cpp"));
    scratch.write("samples/app/1.in", "5\n");
    scratch.write("samples/app/1.out", "1 4\n");
    let ran = scratch.against(&unruly("say nonsense")).exits(2);
    assert_eq!(ran.says("`checker-order = \"baekjoon\"`").stdout, "");
    scratch.append("Cargo.toml", "checker-order = \"baekjoon\"\n");
    scratch.against(&unruly("say 2 3")).exits(0);
    for answer in ["say nonsense", "say 2 2"] {
        scratch.against(&unruly(answer)).exits(1).prints("wrong");
    }
}
