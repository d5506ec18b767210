//! Time, memory and stack are counted as a judge counts them.

use crate::support::{has_tool, unruly, Scratch};

#[test]
fn too_slow_takes_both_clocks_or_three_times_the_limit_idle() {
    let scratch = Scratch::problem("time-limit = 30");
    let within = |seconds: &str, fault: &str| {
        scratch.judge(&["test", "--time-limit", seconds, "--against", &unruly(fault)])
    };
    within("0.1", "spin").exits(1).prints("too slow").prints("stopped after 0.1 s");
    // Its row has the smaller of its two times too.
    let idle = within("0.1", "hang").exits(1).prints("too slow").prints("it was idle");
    let milliseconds = idle.stdout.split(" ms").next().unwrap().rsplit(' ').next().unwrap();
    assert!(milliseconds.parse::<f64>().unwrap() < 300.0, "{idle:?}");
    // It takes 1.1 s, and next to no processor time.
    within("1", "nap").exits(0).prints("slowest 0.");
}

#[test]
fn a_program_that_outgrows_its_memory_is_stopped_there_and_then() {
    let scratch = Scratch::problem("time-limit = 60\nmemory-limit = 32");
    for fault in ["grow", "grow-in-a-child"] {
        scratch.against(&unruly(fault)).exits(1).prints("too big").prints("the limit is 32 MB");
    }
}

#[test]
fn too_big_shows_the_memory_and_the_flag_that_gives_more() {
    let scratch = Scratch::problem("time-limit = 30\nmemory-limit = 32");
    let ran = scratch.against(&unruly("hog")).exits(1).prints("--memory-limit MB");
    let (_, used) = ran.stdout.split_once("it used ").unwrap();
    assert!(used.split(' ').next().unwrap().parse::<f64>().unwrap() >= 32.0, "{ran:?}");
    let raised = scratch.judge(&["test", "--memory-limit=99", "--against", &unruly("hog")]);
    raised.exits(1).prints("wrong").omits("--memory-limit");
}

#[test]
fn a_statement_may_give_no_extra_time() {
    if has_tool("python3") {
        let scratch = Scratch::a_plus_b("time-limit = 7\nextra-time = false");
        scratch.write("mine.py", "print(3)");
        scratch.against("mine.py").exits(0).says("has 7 s and 544 MB").prints(" s of 7 s");
    }
}

#[test]
fn an_alias_may_have_limits_of_its_own() {
    let limits = "time-limit = 30\naliases = [\"plain\", \"small\", \"quick\"]\n\
                  alias.small.memory-limit = 32\nalias.quick.time-limit = 0.1";
    let scratch = Scratch::problem(limits);
    let test = |name, fault| scratch.judge(&["test", name, "--against", &unruly(fault)]).exits(1);
    test("small", "hog").prints("the limit is 32 MB");
    test("quick", "spin").prints("stopped after 0.1 s");
    test("plain", "hog").prints("wrong");
    test("app", "hog").prints("wrong");
    let ran = scratch.judge(&["test", "app", "plain", "small", "--against", &unruly("say 1 2")]);
    assert_eq!(ran.exits(0).stdout.matches("1 passed").count(), 2);
    scratch.judge(&["bundle", "app", "small", "-o", "one.rs"]).exits(0);

    for (key, complaint) in [
        ("alias.smal.max-size = 1", "\"smal\" has limits, but is not in `aliases`"),
        ("alias.small.tolerance = 1", "unknown field `tolerance`"),
        ("alias.small.max-size = 0", "must be above 0"),
    ] {
        let scratch = Scratch::problem(&format!("{limits}\n{key}"));
        scratch.judge(&["test", "small", "--against", &unruly("say")]).exits(2).says(complaint);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_is_as_large_as_the_memory_limit() {
    Scratch::problem("").against(&unruly("recurse")).exits(0);
    Scratch::problem("memory-limit = 16").against(&unruly("recurse")).exits(1).prints("too big");
}
