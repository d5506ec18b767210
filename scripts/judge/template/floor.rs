//! The floor: a program that starts, takes in all of its input, and prints.

use std::io::{stdin, Read};

fn main() {
    let (mut input, mut window, mut bytes) = (stdin().lock(), [0; 32 * 1024], 0);
    while let Ok(count @ 1..) = input.read(&mut window) {
        bytes += count;
    }
    println!("{bytes}");
}
