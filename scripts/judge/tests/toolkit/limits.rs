//! Time, memory and stack are counted as a judge counts them.

use crate::support::{unruly, Scratch};

#[test]
fn too_slow_takes_both_clocks_or_three_times_the_limit_idle() {
    let scratch = Scratch::problem("time-limit = 30");
    let within = |seconds: &str, fault: &str| {
        scratch.judge(&["test", "--time-limit", seconds, "--against", &unruly(fault)])
    };
    within("0.1", "spin").exits(1).prints("too slow").prints("stopped after 0.1 s");
    within("0.1", "hang").exits(1).prints("too slow").prints("it was idle");
    // It takes 1.1 s, and next to no processor time.
    within("1", "nap").exits(0);
}

#[test]
fn a_program_that_outgrows_its_memory_is_stopped_there_and_then() {
    let scratch = Scratch::problem("time-limit = 60\nmemory-limit = 32");
    for fault in ["grow", "grow-in-a-child"] {
        scratch.against(&unruly(fault)).exits(1).prints("too big").prints("the limit is 32 MB");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_is_as_large_as_the_memory_limit() {
    Scratch::problem("").against(&unruly("recurse")).exits(0);
    Scratch::problem("memory-limit = 16").against(&unruly("recurse")).exits(1).prints("too big");
}
