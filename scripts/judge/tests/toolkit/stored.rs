//! A second `test` takes the inputs and the trusted answers from the cache, where that is safe.

use crate::support::{has_tool, unruly, Scratch};

/// A program that writes its `letter` to the file `runs`, and then does its `work`.
fn logging(letter: char, work: &str) -> String {
    format!(
        "#include <stdio.h>\n#include \"shared.h\"\nint main(int count, char **words) {{\n\
         fputc('{letter}', fopen(\"runs\", \"a\")); {work} }}"
    )
}

#[test]
fn a_compiled_program_runs_again_only_after_a_change_or_a_failure() {
    if !has_tool("gcc") {
        return;
    }
    let scratch = Scratch::problem("generator = \"make.c\"\nreference = \"solve.c\"");
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    let echo = "for (int c; (c = getchar()) != EOF;) putchar(c); return !!fopen(\"busy\", \"r\");";
    scratch.write("solve.c", logging('r', echo));
    scratch.write("make.c", logging('g', "puts(WORD);"));
    scratch.write("shared.h", "#define WORD words[1]");
    let runs = |status| {
        scratch.write("runs", "");
        scratch
            .judge(&["test", "--cases=1", "--against", &unruly("echo-but edited")])
            .exits(status);
        let _ = std::fs::remove_dir_all(scratch.path().join("target/failed"));
        scratch.read("runs")
    };
    scratch.write("busy", "");
    assert!(runs(2).starts_with("gr"));
    std::fs::remove_file(scratch.path().join("busy")).unwrap();
    assert_eq!([runs(0), runs(0)], ["r", ""]);

    for file in std::fs::read_dir(scratch.path().join("target/judge-cache/printed")).unwrap() {
        std::fs::write(file.unwrap().path(), "damaged").unwrap();
    }
    assert_eq!([runs(0), runs(0)], ["gr", ""]);
    scratch.append("solve.c", "\nint edited;");
    assert_eq!(runs(0), "r");
    scratch.write("shared.h", "#define WORD \"edited\"");
    assert!(runs(1).starts_with("gr"));
}

#[test]
fn the_answer_of_the_last_failure_is_discarded_when_a_header_of_its_author_changes() {
    if !has_tool("gcc") {
        return;
    }
    let scratch = Scratch::problem(&format!("generator = {:?}", unruly("constant")));
    std::fs::remove_dir_all(scratch.path().join("samples")).unwrap();
    scratch.write("brute.c", logging('r', "puts(WORD);"));
    scratch.write("shared.h", "#define WORD \"wrong\"");
    scratch.judge(&["stress", "app", "--cases=1", "--reference=brute.c"]).exits(1);
    scratch.judge(&["test"]).exits(1);
    scratch.write("shared.h", "#define WORD \"1 2\"");
    scratch.judge(&["test"]).exits(2).says("discarded, because brute.c has changed");
}

#[test]
fn a_script_of_the_users_runs_every_time() {
    if !has_tool("python3") {
        return;
    }
    let scratch = Scratch::problem("reference = \"solve.py\"");
    std::fs::remove_file(scratch.path().join("samples/app/1.out")).unwrap();
    scratch.write("solve.py", "import part");
    for (answer, status) in [(1, 0), (22, 1)] {
        scratch.write("part.py", format!("print({answer})"));
        scratch.against(&unruly("say 1")).exits(status);
    }
}
