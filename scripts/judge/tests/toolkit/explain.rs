//! `explain` hands an input to the problem's drawing program, whose own tests read it back.

use crate::support::{feed, judge, root, toolkit};

#[test]
fn the_command_takes_a_file_or_standard_input() {
    let proof = "90 seats, 44 disjoint pairs that cannot both be taken, so at most 46";
    judge(&["explain", "cheating", "samples/cheating/1.in"]).exits(0).prints(proof);
    let explain =
        |input: &str| feed(toolkit(root()).args(["explain", "cheating"]), input.as_bytes());
    explain("1 1 2 ..").exits(0).prints("Room 1: 1 student\n");
    explain("1 1 2 .o").exits(2).says("line 1: expected '.' or 'x', found 'o'");
    judge(&["explain", "cheating", "missing.in"]).exits(2).says("cannot read missing.in");
}
