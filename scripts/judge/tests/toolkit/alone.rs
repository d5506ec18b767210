//! As on the judge, the tested file is alone, and the computer's settings do not reach it.

use crate::support::{has_tool, program, run, unruly, Scratch};

fn with_folder(folder: &str, files: &[&str]) -> Scratch {
    let scratch = Scratch::a_plus_b("time-limit = 30");
    for file in files {
        scratch.write(file, program(&format!("alone/{folder}/{file}")));
    }
    scratch
}

#[test]
fn a_neighbour_neither_breaks_nor_helps_the_tested_file() {
    if has_tool("node") {
        with_folder("module", &["sum.js", "package.json"]).against("sum.js").exits(0);
    }
    if has_tool("python3") {
        let shadow = with_folder("shadow", &["sum.py", "queue.py"]);
        let helper = with_folder("helper", &["sum.py", "mylib.py"]);
        for typed in ["sum.py", "python3 sum.py"] {
            shadow.against(typed).exits(0);
            helper.against(typed).exits(1).prints("No module named 'mylib'").omits("alone");
        }
        // A trusted program is never submitted, so it may have neighbours.
        helper.append("Cargo.toml", "reference = \"sum.py\"\n");
        helper.write("samples/app/2.in", "2 1\n");
        helper.against(&unruly("say 3")).exits(0).prints("2 passed");
    }
    let scratch = Scratch::a_plus_b("");
    scratch.write("mine.rs", "mod part;\nfn main() { part::print() }");
    scratch.write("part.rs", "pub fn print() { println!(\"3\") }");
    scratch.against("mine.rs").exits(1).says("mine.rs does not compile");
    let reads =
        "fn main() { print!(\"{}\", std::fs::read_to_string(\"samples/app/1.out\").unwrap()) }";
    scratch.write("src/main.rs", reads);
    scratch.judge(&["test"]).exits(1).prints("crashed");
}

#[test]
fn a_backtrace_does_not_make_a_panic_too_big() {
    let scratch = Scratch::problem("memory-limit = 8");
    let mut test = scratch.command(&["test", "--against", &unruly("crash")]);
    run(test.env("RUST_BACKTRACE", "full")).exits(1).prints("crashed").omits("stack backtrace");
}

#[test]
fn java_ignores_the_computers_locale() {
    if !has_tool("javac") {
        return;
    }
    let scratch = Scratch::a_plus_b("time-limit = 30");
    scratch.write("samples/app/1.out", "0.5");
    let main = "public static void main(String[] a) { System.out.printf(\"%.1f\", 0.5); }";
    scratch.write("Main.java", format!("class Main {{ {main} }}"));
    let mut test = scratch.command(&["test", "--against", "Main.java"]);
    run(test.env("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE")).exits(0);
}
