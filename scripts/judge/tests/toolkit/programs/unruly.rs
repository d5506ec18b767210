//! Misbehaves in the way that its first argument names.

use std::hint::black_box;
use std::io::{Read, Write};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let again = |fault: &str| {
        let mut command = Command::new(&arguments[0]);
        command.arg(fault).args(&arguments[2..]);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    };
    match &*arguments[1] {
        "hang" => sleep(Duration::from_secs(60)),
        "nap" => {
            sleep(Duration::from_millis(1100));
            println!("1\n2");
        }
        "spin" => (0..60_000_000_000u64).for_each(|step| _ = black_box(step)),
        "flood" => loop {
            std::io::stdout().write_all(&vec![b'y'; 1 << 20]).unwrap();
        },
        "flood-stderr" => loop {
            std::io::stderr().write_all(&vec![b'y'; 1 << 20]).unwrap();
        },
        "crash" => panic!("index out of bounds"),
        "hog" => println!("{}", black_box(vec![1u8; 48 << 20]).len()),
        // Takes too much, and never ends.
        "grow" => {
            let _held = black_box(vec![1u8; 64 << 20]);
            sleep(Duration::from_secs(600));
        }
        "grow-in-a-child" => drop(again("grow").status()),
        "recurse" => println!("{}\n2", depth(200_000) / 200_000),
        "say" => println!("{}", arguments[2..].join("\n")),
        "mutter" => eprintln!("read {} bytes", std::io::stdin().read(&mut [0]).unwrap()),
        "echo" => drop(std::io::copy(&mut std::io::stdin(), &mut std::io::stdout())),
        // Generators. The first prints its arguments, which end with SEED and SIZE.
        "words" => println!("{}", arguments[2..].join(" ")),
        "crlf" => print!("1\r\n2\r\n"),
        "constant" => println!("1"),
        // These echo their input, unless it has the word that follows.
        "echo-but" | "crash-at" | "grow-at" | "hang-at" | "crash-or-spin" => {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            match (&*arguments[1], input.split_whitespace().any(|word| word == arguments[2])) {
                ("echo-but", true) => println!("something else"),
                ("hang-at", true) => sleep(Duration::from_secs(86400)),
                ("grow-at", true) => drop(again("grow").status()),
                (_, true) => panic!("{input}"),
                ("crash-or-spin", false) => drop(again("spin").status()),
                (_, false) => print!("{input}"),
            }
        }
        // These two treat an input of more than four bytes differently.
        "two-crashes" | "echo-small" => {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            match (&*arguments[1], input.len() > 4) {
                ("echo-small", false) => print!("{input}"),
                ("echo-small", true) => {
                    eprintln!("too large");
                    std::process::exit(2);
                }
                (_, is_long) => {
                    panic!("{}", if is_long { "a long input" } else { "a short input" })
                }
            }
        }
        // A checker. It crashes on an output that is not the expected one.
        "fragile-checker" => {
            assert!(std::fs::read(&arguments[3]).ok() == std::fs::read(&arguments[4]).ok())
        }
        "hex" => println!("{:02x?}", Vec::from_iter(std::io::stdin().lock().bytes().flatten())),
        "terminal" => println!("{}", std::fs::File::open("/dev/tty").is_ok()),
        // These two start a child, in a process group of its own, that holds a lock while it lives.
        "spawn" => drop(again("lock").status()),
        "abandon" => {
            let mut child = again("lock").stdout(std::process::Stdio::piped()).spawn().unwrap();
            child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
            std::mem::forget(child);
        }
        "lock" => {
            let file = std::fs::File::create(&arguments[2]).unwrap();
            file.lock().unwrap();
            println!("locked");
            sleep(Duration::from_secs(60));
        }
        other => panic!("no such fault: {other}"),
    }
}

/// Uses over 256 bytes of stack for each level.
fn depth(levels: u32) -> u32 {
    let frame = black_box([levels; 64]);
    match levels {
        0 => 0,
        _ => 1 + depth(levels - 1) + black_box(&frame)[0] - levels,
    }
}
