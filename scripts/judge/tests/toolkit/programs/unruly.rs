//! Misbehaves in the way that its first argument names.

use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    match &*arguments[1] {
        "hang" => std::thread::sleep(Duration::from_secs(60)),
        "flood" => loop {
            print!("{}", "y\n".repeat(1 << 20));
        },
        "crash" => panic!("index out of bounds"),
        "hog" => println!("{}", std::hint::black_box(vec![1u8; 48 << 20]).len()),
        "say" => println!("{}", arguments[2..].join("\n")),
        // Leaves behind a child that holds a lock for as long as it lives.
        "spawn" => {
            drop(std::process::Command::new(&arguments[0]).args(["lock", &arguments[2]]).status())
        }
        "lock" => {
            let file = std::fs::File::create(&arguments[2]).unwrap();
            file.lock().unwrap();
            std::thread::sleep(Duration::from_secs(60));
        }
        other => panic!("no such fault: {other}"),
    }
}
