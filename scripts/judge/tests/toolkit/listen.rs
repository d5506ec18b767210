//! `listen`, as a real process on a port of its own.

use crate::support::Scratch;
use serde_json::{json, Value};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, ChildStderr, Stdio};

const JSON: &str = "POST / HTTP/1.1\r\nContent-Type: application/json";

struct Listener {
    process: Child,
    stderr: BufReader<ChildStderr>,
    port: u16,
}

impl Listener {
    fn start(scratch: &Scratch) -> Listener {
        Listener::start_with(scratch, &[])
    }

    fn start_with(scratch: &Scratch, options: &[&str]) -> Listener {
        let mut command = scratch.command(&[&["listen", "--port", "0"], options].concat());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(process.stderr.take().unwrap());
        let mut line = String::new();
        stderr.read_line(&mut line).unwrap();
        let address = line.strip_prefix("listening on 127.0.0.1:").expect(&line);
        let port = address.split(':').next().unwrap().parse().unwrap();
        Listener { process, stderr, port }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// The status of the reply.
    fn send_raw(&self, request: &str) -> u16 {
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        std::io::read_to_string(stream).unwrap().split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn send(&self, head: &str, body: &str) -> u16 {
        self.send_raw(&format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }

    fn click(&self, task: &Value) {
        let head = format!("{JSON}; charset=utf-8\r\nOrigin: moz-extension://1234");
        assert_eq!(self.send(&head, &task.to_string()), 200);
    }

    /// Its standard output and standard error.
    fn stop(mut self) -> [String; 2] {
        self.process.kill().unwrap();
        let mut stderr = String::new();
        self.stderr.read_to_string(&mut stderr).unwrap();
        [std::io::read_to_string(self.process.stdout.take().unwrap()).unwrap(), stderr]
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn task(name: &str, group: &str, url: &str) -> Value {
    json!({
        "name": name, "group": group, "url": url, "memoryLimit": 128, "timeLimit": 1500,
        "tests": [{"input": "20 22\n", "output": "42\n"}, {"input": "-1 1\n", "output": "0\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 1}
    })
}

#[test]
fn a_click_also_copies_the_programs_that_testcase_ac_has() {
    let scratch = Scratch::with_core("crates/*");
    scratch.judge(&["listen", "--from", "crates"]).exits(2).says("not a copy of testcase-ac");
    for (file, text) in [("correct.py", ""), ("validator.cpp", ""), ("sample_1.in", "20 22")] {
        scratch.write(&format!("data/testcase/boj/1003/{file}"), text);
    }
    let listener = Listener::start_with(&scratch, &["--from", "data"]);
    for number in [1003, 1004] {
        listener.click(&task("Sum", "", &format!("https://www.acmicpc.net/problem/{number}")));
    }
    let [_, stderr] = listener.stop();
    assert!(stderr.contains("1004 is not in data") && !stderr.contains("1003 is not"), "{stderr}");
    let manifest = scratch.read("crates/1003/Cargo.toml");
    for key in ["time-limit = 1.5", "reference = \"testcase-ac/correct.py\"", "validator = "] {
        assert!(manifest.contains(key), "{manifest}");
    }
    for problem in ["1003", "1004"] {
        assert_eq!(
            std::fs::read_dir(scratch.path().join("samples").join(problem)).unwrap().count(),
            4
        );
    }
}

#[test]
fn a_click_adds_the_statements_samples_to_an_imported_problem() {
    let (scratch, address) =
        (Scratch::with_core("crates/*"), "https://www.acmicpc.net/problem/1005");
    scratch.write(
        "data/testcase/boj/1005/metadata.yaml",
        format!("title: Theirs\nexternalLink: {address}"),
    );
    scratch.write("data/testcase/boj/1005/sample.in", "20 22");
    scratch.judge(&["new", "1005", "--from", "data"]).exits(0);
    let listener = Listener::start_with(&scratch, &["--from", "data"]);
    for _ in 0..2 {
        listener.click(&task("Sum", "Baekjoon Online Judge", address));
    }
    let [stdout, _] = listener.stop();
    assert!(stdout.contains("in 3 new files\n") && stdout.ends_with("left as it is\n"), "{stdout}");
    let files =
        ["sample.out", "2.in", "2.out"].map(|it| scratch.read(&format!("samples/1005/{it}")));
    assert_eq!(files, ["42\n", "-1 1\n", "0\n"]);
    assert!(!scratch.path().join("crates/1005-2").exists());
}

#[test]
fn a_click_makes_a_problem_whose_title_stays_text() {
    let scratch = Scratch::with_core("crates/*");
    let listener = Listener::start(&scratch);
    // An idle connection holds up no other.
    let _idle = listener.connect();
    let title = "두 수\ncompile_error!(\"\");\r\u{1b}[2J\u{202e} {name}";
    listener.click(&task(title, "Some\nJudge", "https://www.acmicpc.net/problem/1002"));
    let [stdout, stderr] = listener.stop();
    assert!(stdout.starts_with("1002: 두 수\\n") && stdout.contains("2 samples, 1.5 s, 128 MB"));
    assert_eq!((stdout.matches(char::is_control).count(), &*stderr), (1, ""));

    let main = scratch.read("crates/1002/src/main.rs");
    assert!(main.starts_with("//! 두 수\\n") && !main.contains("A + B"), "{main}");
    assert_eq!(main.lines().nth(1), Some("//! <https://www.acmicpc.net/problem/1002>"));
    let manifest = scratch.read("crates/1002/Cargo.toml");
    assert!(manifest.contains("time-limit = 1.5 ") && manifest.contains("memory-limit = 128 "));
    assert_eq!(scratch.read("samples/1002/1.in"), "20 22\n");
    scratch.judge(&["test", "1002"]).exits(0).prints("2 passed, 0 failed");
}

#[test]
fn namesakes_get_a_problem_each_and_none_is_overwritten() {
    let scratch = Scratch::with_core("crates/*");
    scratch.judge(&["new", "7"]).exits(0);
    let manifest =
        scratch.read("crates/7/Cargo.toml").replace("max-size", "aliases = [\"8\"]\nmax-size");
    scratch.write("crates/7/Cargo.toml", manifest);
    let listener = Listener::start(&scratch);
    let tasks = [
        task("A", "Round 1", "https://codeforces.com/contest/1/problem/A"),
        task("A", "Round 2", "https://codeforces.com/contest/2/problem/A"),
        task("А. Сумма", "Один", ""),
        task("А. Сумма", "Два", ""),
        task("Seven", "", "https://www.acmicpc.net/problem/7"),
        task("Eight", "", "https://www.acmicpc.net/problem/8"),
    ];
    tasks.iter().for_each(|task| listener.click(task));
    scratch.append("crates/cf-1-a/src/main.rs", "// Mine.\n");
    let before = scratch.contents();
    tasks.iter().for_each(|task| listener.click(task));
    assert!(scratch.contents() == before);

    let [stdout, _] = listener.stop();
    let names = Vec::from_iter(stdout.lines().map(|line| line.split(':').next().unwrap()));
    assert_eq!(names, ["cf-1-a", "cf-2-a", "task", "task-2", "7", "7"].repeat(2));
    assert_eq!(stdout.matches("is already there").count(), 8);
}

#[test]
fn a_whole_contest_is_named_by_the_letters_of_its_titles() {
    let scratch = Scratch::with_core("crates/*");
    let listener = Listener::start(&scratch);
    for title in ["C. Last", "B1. Easy", "C. Last"] {
        listener.click(&task(title, "Round", "https://codeforces.com/contest/77/problems"));
    }
    listener.click(&task("B1. Easy", "Round", "https://codeforces.com/contest/77/problem/B1"));
    let [stdout, _] = listener.stop();
    let names = Vec::from_iter(stdout.lines().map(|line| line.split(':').next().unwrap()));
    assert_eq!(names, ["cf-77-c", "cf-77-b1"].repeat(2));
}

#[test]
fn a_limit_that_no_program_can_keep_is_replaced_with_a_warning() {
    let scratch = Scratch::with_core("crates/*");
    let listener = Listener::start(&scratch);
    for (name, milliseconds, megabytes) in
        [("a", 0, Some(4)), ("b", 500, Some(0)), ("c", 500, Some(3)), ("d", 500, None)]
    {
        let mut task = task(name, "", "");
        (task["timeLimit"], task["memoryLimit"]) = (json!(milliseconds), json!(megabytes));
        listener.click(&task);
    }
    let [stdout, stderr] = listener.stop();
    assert_eq!([", 2 s, 4 MB", ", 0.5 s, 256 MB"].map(|it| stdout.matches(it).count()), [1, 3]);
    let warnings = ["task-a came with no time limit", "task-c came with no memory limit of 4 MB"];
    assert!(warnings.iter().all(|warning| stderr.contains(warning)), "{stderr}");
    assert_eq!(stderr.lines().count(), 4, "{stderr}");
}

#[test]
fn what_cannot_be_judged_is_said() {
    let scratch = Scratch::with_core("crates/*");
    let listener = Listener::start(&scratch);
    let (mut talk, mut file) = (task("Talk", "", ""), task("File", "", ""));
    (talk["interactive"], talk["tests"]) = (json!(true), json!([]));
    file["input"] = json!({"type": "file", "fileName": "input.txt"});
    listener.click(&talk);
    listener.click(&file);
    let [_, stderr] = listener.stop();
    assert!(stderr.contains("task-talk is interactive"), "{stderr}");
    assert!(stderr.contains("task-file reads a file (input.txt)"), "{stderr}");
    assert!(!scratch.path().join("samples/task-talk").exists());
}

#[test]
fn a_bad_request_gets_one_line_and_changes_nothing() {
    let scratch = Scratch::with_core("crates/*");
    let listener = Listener::start(&scratch);
    let (before, good) = (scratch.contents(), task("A", "", "").to_string());
    let statuses = [
        (403, listener.send(&format!("{JSON}\r\nOrigin: https://example.com"), &good)),
        (403, listener.send(&format!("{JSON}\r\norigin: null"), &good)),
        (405, listener.send(&JSON.replace("POST", "GET"), &good)),
        (415, listener.send(&JSON.replace("application/json", "text/plain"), &good)),
        (411, listener.send_raw(&format!("{JSON}\r\n\r\n{good}"))),
        (413, listener.send_raw(&format!("{JSON}\r\nContent-Length: {}\r\n\r\n", (16 << 20) + 1))),
        (400, listener.send_raw(&format!("{JSON}\r\nContent-Length: 99\r\n\r\n{{"))),
        (400, listener.send_raw(&format!("{JSON}\r\nLong: {}", "x".repeat(99_000)))),
        (400, listener.send_raw("\u{1b}[2J\n")),
        (400, listener.send(JSON, "{}")),
        (400, listener.send(JSON, &good.replace("1500", "\"\\n\""))),
        (400, listener.send(JSON, &good.replace("1500", "-1"))),
    ];
    assert!(statuses.iter().all(|(expected, found)| expected == found), "{statuses:?}");
    assert!(scratch.contents() == before);

    let port = listener.port.to_string();
    scratch.judge(&["listen", "--port", &port]).exits(2).says(&format!("port {port} (--port"));
    let [stdout, stderr] = listener.stop();
    assert_eq!((&*stdout, stderr.lines().count()), ("", statuses.len()), "{stderr}");
}
