//! What `core` and the bundler promise together: an answer that is not lost, and a small file.
#![cfg(target_os = "linux")]

use crate::support::{cache, compile, feed, root, Scratch};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use testing::command_line::check_closed_output;

const PROGRAM: &str = r#"
use boj_core::{Input, Output, Result};
use std::hint::black_box;

fn main() {
    match std::env::var_os("DEEP") {
        Some(_) => boj_core::run_deep(solve),
        None => boj_core::run(solve),
    }
}

struct Zeros(usize);

impl std::fmt::Display for Zeros {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (0..self.0).try_for_each(|_| formatter.write_str("0000\n"))
    }
}

fn depth(calls: usize) -> usize {
    let frame = black_box([1u8; 100]);
    if calls == 0 { 0 } else { depth(calls - 1) + usize::from(black_box(&frame)[0]) }
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    while !input.at_end()? {
        let (job, count): (String, usize) = input.value()?;
        match &*job {
            "stream" => output.stream(),
            "lines" => (0..count).for_each(|number| output.print_line(number)),
            "row" => output.print_row(0..count),
            "format" => write!(output, "{}", Zeros(count)),
            "depth" => output.print_line(depth(count)),
            "grid" => drop(input.grid(count, count)?),
            "numbers" => while let Ok(0u8..) = input.number() {},
            "numbers-and-exit" => {
                while let Ok(0u8..) = input.number() {}
                std::process::exit(0);
            }
            "bytes" => output.write_bytes(&vec![b'\n'; count]),
            "exit-on-a-thread" => {
                let job = move || std::process::exit(count as i32);
                drop(std::thread::spawn(job).join());
            }
            "exit" => std::process::exit(count as i32),
            _ => panic!("no such job"),
        }
    }
    Ok(())
}
"#;

/// A workspace whose package `name` has this `main`.
fn with_program(name: &str, main: &str) -> Scratch {
    let scratch = Scratch::with_core("crates/*");
    let package = format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"");
    let manifest = format!("{package}\n[dependencies]\ncore.workspace = true\n");
    scratch.write(&format!("crates/{name}/Cargo.toml"), manifest);
    scratch.write(&format!("crates/{name}/src/main.rs"), main);
    scratch
}

fn turn_simd_on(scratch: &Scratch, name: &str) {
    let manifest = format!("crates/{name}/Cargo.toml");
    let with_simd = "core = { workspace = true, features = [\"simd\"] }";
    scratch.write(&manifest, scratch.read(&manifest).replace("core.workspace = true", with_simd));
}

/// `PROGRAM` as a bundle, as Cargo builds it, as a static bundle, and as a bundle with `simd`.
static JOBS: LazyLock<[PathBuf; 4]> = LazyLock::new(|| {
    let scratch = with_program("jobs", PROGRAM);
    let bundle = |name: &str, flags: &[&str]| {
        let file = cache("jobs").join(format!("{name}.rs"));
        scratch.judge(&["bundle", "-o", file.to_str().unwrap()]).exits(0);
        // None of the six files has the token scanner, so it is checked here. The `extern` block
        // for `exit` is the only code that differs between the editions.
        let newer = cache("jobs").join(format!("{name}_2024.rs"));
        let text = std::fs::read_to_string(&file).unwrap();
        std::fs::write(&newer, text.replace("extern \"C\" {", "unsafe extern \"C\" {")).unwrap();
        compile(&newer, &["--edition=2024", "--emit=metadata"]);
        compile(&file, &[&["--edition=2021", "-O"], flags].concat())
    };
    scratch.cargo(&["build", "-p", "jobs"]).exits(0);
    let (plain, linked) = (bundle("plain", &[]), bundle("static", &[STATIC]));
    turn_simd_on(&scratch, "jobs");
    [plain, cache("with-core").join("debug/jobs"), linked, bundle("simd", &[])]
});

const STATIC: &str = "-Ctarget-feature=+crt-static";

#[test]
#[ignore = "slow"]
fn a_bundle_streams_and_recurses_within_its_limits() {
    let [plain, _, _, simd] = &*JOBS;
    check_limits(plain);
    check_limits(simd);
}

fn check_limits(program: &Path) {
    let within = |megabytes: usize, variable: &str, jobs: &str| {
        let script = format!("ulimit -v {} && {variable} exec \"$0\"", megabytes << 10);
        let mut shell = Command::new("sh");
        // Printing a backtrace hangs when memory runs out.
        shell.args(["-c", &script]).arg(program).env_remove("RUST_BACKTRACE");
        feed(&mut shell, jobs.as_bytes())
    };

    let lines = within(16, "", "lines 10000000").exits(0).stdout;
    assert!(lines.lines().map(|line| line.parse::<usize>().unwrap()).eq(0..10_000_000));
    let others = within(16, "", "lines 1 stream 0 row 3000000 format 4000000").exits(0).stdout;
    assert_eq!(others.split_ascii_whitespace().count(), 1 + 3_000_000 + 4_000_000);
    check_closed_output(program, "lines 1000000000000");
    within(16, "", "lines 100000 row x").refuses("found 'x'");

    assert_eq!(within(2048, "DEEP=1", "depth 1000000").exits(0).stdout, "1000000\n");
    assert_eq!(within(128, "DEEP=1", "depth 200000").exits(0).stdout, "200000\n");
    within(128, "DEEP=1", "depth x").refuses("found 'x'");
    within(128, "DEEP=1", "other 0").exits(101).says("no such job");
}

#[test]
fn an_answer_survives_exit_but_not_an_error() {
    let long = String::from_iter((0..50_000).map(|number| format!("{number}\n")));
    for program in &*JOBS {
        for deep in [None, Some(("DEEP", "1"))] {
            let run = |jobs: &str| feed(Command::new(program).envs(deep), jobs.as_bytes());
            assert_eq!(run("row 3 exit 0").exits(0).stdout, "0 1 2\n");
            assert_eq!(run("row 3 exit 7").exits(7).stdout, "0 1 2\n");
            assert!(run("stream 0 lines 50000 exit 0").exits(0).stdout == long);
            run("row 3 exit x").refuses("found 'x'");
            assert_eq!(run("row 3 other 0").exits(101).stdout, "");

            assert_eq!(run("numbers 0 1 2 row 1 exit 0").exits(0).stdout, "0\n");
            assert_eq!(run("row 3 numbers-and-exit 0 1 2 3.5").says("found '3.5'").stdout, "");
        }
        check_closed_output(program, "row 3 exit 0");
    }

    // A local run still checks the rows of a grid, and still warns.
    let locally = |jobs: &str| feed(&mut Command::new(&JOBS[1]), jobs.as_bytes());
    assert_eq!(locally("grid 2\nabc\nd\nrow 3 exit 0").says("line 2: expected a row").stdout, "");
    assert_eq!(locally("row 3 exit 0\nmore").says("ignored all from 'more'").stdout, "0 1 2\n");
}

#[test]
fn an_exit_on_another_thread_fails_only_if_it_loses_an_answer() {
    for program in &*JOBS {
        for deep in [None, Some(("DEEP", "1"))] {
            let run = |jobs: &str| feed(Command::new(program).envs(deep), jobs.as_bytes());
            for job in ["lines 1", "bytes 1", "format 1"] {
                run(&format!("{job} exit-on-a-thread 0")).refuses("the answer is lost");
            }
            assert_eq!(run("lines 0 bytes 0 exit-on-a-thread 0").exits(0).stderr, "");
            assert_eq!(run("exit-on-a-thread 7").exits(7).stderr, "");
            run("lines 1 other 0").exits(101).omits("the answer is lost");
        }
    }
    let [plain, _, _, simd] = &*JOBS;
    for bundle in [plain, simd] {
        let run = |jobs: &str| feed(&mut Command::new(bundle), jobs.as_bytes());
        let all_sent = run("lines 1 bytes 2000000 exit-on-a-thread 0").exits(0);
        assert_eq!(all_sent.stdout.len(), 2_000_002);
        run("bytes 2000000 lines 1 exit-on-a-thread 0").exits(2).says("the answer is lost");
    }
}

#[test]
fn a_bundle_holds_one_megabyte_and_a_local_run_holds_everything() {
    let [plain, local, _, simd] = &*JOBS;
    let printed_before_an_error = |program: &Path, jobs: String| {
        feed(&mut Command::new(program), format!("{jobs} row x").as_bytes()).exits(2).stdout.len()
    };
    for (start, limit) in [("", 1 << 20), ("stream 0", 64 << 10)] {
        // `lines 1` prints two bytes.
        let jobs = |total: usize| format!("{start} bytes {} lines 1", total - 2);
        for bundle in [plain, simd] {
            assert_eq!(printed_before_an_error(bundle, jobs(limit)), 0);
            assert_eq!(printed_before_an_error(bundle, jobs(limit + 1)), limit + 1);
        }
        assert_eq!(printed_before_an_error(local, jobs(3 * limit)), 0);
    }
    let long = String::from_iter((0..400_000).map(|number| format!("{number}\n")));
    for program in &*JOBS {
        assert!(feed(&mut Command::new(program), b"lines 400000").exits(0).stdout == long);
    }
}

#[test]
fn a_local_run_has_a_large_stack_and_says_when_that_overflows() {
    let locally = |jobs: &str| feed(&mut Command::new(&JOBS[1]), jobs.as_bytes());
    assert_eq!(locally("depth 1000000").exits(0).stdout, "1000000\n");

    // With this limit the stack has 64 MB, so it fills up sooner.
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -v 200000 && ulimit -c 0 && exec \"$0\""]).arg(&JOBS[1]);
    let endless = feed(&mut limited, b"lines 1 depth 1000000000").says("has overflowed its stack");
    assert_eq!((endless.code, &*endless.stdout), (None, ""));
}

/// A solver with this `body`, which starts on line 4.
fn solver(body: &str) -> String {
    let head = "use boj_core::{Input, Output, Result};\nfn main() { boj_core::run(solve) }";
    let signature = "fn solve(input: &mut Input, output: &mut Output) -> Result<()>";
    format!("{head}\n{signature} {{\n{body}\nOk(())\n}}")
}

#[test]
fn a_program_may_print_in_one_way_but_not_in_both() {
    let own_text = "use std::fmt::Write; let mut text = String::new(); write!(text, \"1\")?;";
    let scratch = with_program("ways", &solver(&format!("{own_text} println!(\"{{text}}\");")));
    scratch.judge(&["bundle"]).exits(0);
    scratch.write("crates/ways/src/main.rs", solver("write!(output, \"1\");\nprintln!();"));
    for command in ["test", "bundle"] {
        scratch.judge(&[command]).exits(1).says("main.rs:5: ").says("`writeln!(output, …)`");
    }
}

#[test]
fn an_exit_under_another_name_keeps_the_answer_in_a_static_build_of_edition_2024() {
    let body = "output.print_line(input.number::<u8>()?);\nif true { stop(0) }";
    let scratch =
        with_program("alias", &format!("use std::process::exit as stop;{}", solver(body)));
    let manifest = scratch.read("crates/alias/Cargo.toml").replace("2021", "2024");
    scratch.write("crates/alias/Cargo.toml", manifest);
    let file = cache("alias").join("alias.rs");
    scratch.judge(&["bundle", "-o", file.to_str().unwrap()]).exits(0);
    let program = compile(&file, &["--edition=2024", STATIC]);
    assert_eq!(feed(&mut Command::new(program), b"7").exits(0).stdout, "7\n");
}

#[test]
fn own_libraries_come_before_core_and_keep_their_explanations() {
    let scratch = with_program("order", &solver("output.print_line(zoo::twice(input.number()?));"));
    scratch.append("crates/order/Cargo.toml", "zoo.path = \"../zoo\"\n");
    scratch.write("crates/zoo/Cargo.toml", "[package]\nname = \"zoo\"\nedition = \"2021\"\n");
    let docs = "/// Doubles.\n///\n/// ```\n/// assert!(true);\n/// ```";
    scratch
        .write("crates/zoo/src/lib.rs", format!("{docs}\npub fn twice(n: u8) -> u8 {{ 2 * n }}"));
    let bundle = scratch.judge(&["bundle", "-o", "-"]).exits(0).omits("assert!(true)").stdout;
    let parts = ["fn solve(", "mod zoo", "/// Doubles.", "// core: ", "mod boj_core"];
    assert!(parts.map(|part| bundle.find(part).unwrap()).is_sorted());
}

#[test]
fn a_file_has_code_only_for_the_types_that_it_reads_and_prints() {
    let template = std::fs::read_to_string(root().join("scripts/judge/template/main.rs"));
    let scratch = with_program("types", &template.unwrap());
    let bundle = scratch.judge(&["bundle", "-o", "-"]).exits(0).stdout;
    assert!(bundle.len() < 13_000, "{} bytes", bundle.len());
    assert!(bundle.contains("impl<T: Integer> Value for T"));
    let traces =
        ["for f64", "for char", "for String", "for str", "fn word", "[T; N]", "fn repeated"];
    for trace in traces.into_iter().chain([
        "printable_tuple",
        "at_exit",
        "unsent",
        "unsafe",
        "simd",
        "commas",
    ]) {
        assert!(!bundle.contains(trace), "{trace}");
    }

    // Nothing here is a sign of the tuple that is printed, so rustc has to ask for it.
    let hidden = solver("output.print_row(std::collections::BTreeMap::<u8, u8>::new());");
    scratch.write("crates/types/src/main.rs", hidden);
    scratch.judge(&["bundle", "-o", "-"]).exits(0).prints("printable_tuple").omits("warning:");
}

#[test]
#[ignore = "compiles three libraries"]
fn three_libraries_fit_a_small_judge_and_a_panic_in_one_names_its_line() {
    let imports =
        "use ac_library::{Max, ModInt998244353 as M, Segtree};\nuse itertools::Itertools;";
    let body = "let n: usize = input.value()?;
        let a: Vec<i64> = input.values(n)?;
        let xs = a.iter().copied().sorted().dedup().collect_vec();
        let mut t = Segtree::<Max<i64>>::new(xs.len());
        for x in &a {
            let i = xs.binary_search(x).unwrap();
            t.set(i, t.prod(0..i).max(0) + 1);
        }
        writeln!(output, \"{}\", M::new(2).pow(t.all_prod() as u64));
        output.print_line(xs.iter().join(\" \"));
        t.set(a.iter().combinations(2).count() - 1, 0);";
    let scratch = with_program("three", &format!("{imports}\n{}", solver(body)));
    scratch.append("crates/three/Cargo.toml", "itertools = \"0.16\"\nac-library-rs = \"0.2\"\n");
    scratch.write("samples/three/1.in", "3 5 1 7");
    scratch.write("samples/three/1.out", "4\n1 5 7");
    let bundle = scratch.judge(&["bundle", "-o", "-"]).exits(0).says("1 sample passed").stdout;
    assert!(bundle.len() < 64_000, "{} bytes", bundle.len());

    scratch.write("samples/three/1.in", "3 5 5 5");
    let report = scratch.judge(&["test"]).exits(1).stdout;
    let place = report.split("panicked at ").nth(1).unwrap().split(':').collect::<Vec<_>>();
    let library = std::fs::read_to_string(place[0]).unwrap();
    let line = library.lines().nth(place[1].parse::<usize>().unwrap() - 1).unwrap();
    assert_eq!(&line[place[2].parse::<usize>().unwrap() - 1..], "assert!(p < self.n);");
}
