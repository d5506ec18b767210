//! Draws a best seating of each room, with the pairs which prove that no seating is better.

use boj_core::{Input, Output, Result};
use cheating::matching::Matching;
use cheating::room::{Room, MAX_ROOMS, MAX_SIDE};
use cheating::seating::best_seating;

fn main() {
    boj_core::run(explain);
}

pub fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    let (mut room, mut matching) = (Room::default(), Matching::default());
    writeln!(
        output,
        "S student   . empty seat   x broken seat   - / \\ a pair   X two pairs that cross"
    );
    for number in 1..=input.size_in(0..=MAX_ROOMS, "a count of rooms")? {
        room.read(input, MAX_SIDE)?;
        matching.maximise(&room);
        let pairs: Vec<_> = matching.pairs().collect();
        let taken = best_seating(&room, &pairs);
        let students = taken.iter().filter(|&&taken| taken).count();
        writeln!(output, "\nRoom {number}: {}", count(students, "student"));
        draw(&room, &taken, &pairs, output);
        let seats = room.seats[0] + room.seats[1];
        writeln!(
            output,
            "{}, {} that cannot both be taken, so at most {}",
            count(seats, "seat"),
            count(pairs.len(), "disjoint pair"),
            seats - pairs.len()
        );
    }
    Ok(())
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Cells go in the even rows and columns of the picture. The line of a pair goes between its cells.
fn draw(room: &Room, taken: &[bool], pairs: &[[usize; 2]], output: &mut Output) {
    let mut picture = vec![vec![' '; 2 * room.columns - 1]; 2 * room.rows - 1];
    for (row, line) in picture.iter_mut().step_by(2).enumerate() {
        for (column, mark) in line.iter_mut().step_by(2).enumerate() {
            let cell = room.cell(row, column);
            *mark = match (taken[cell], room.is_seat[cell]) {
                (true, _) => 'S',
                (false, true) => '.',
                (false, false) => 'x',
            };
        }
    }
    for pair in pairs {
        let [one, other] =
            pair.map(|cell| cell - room.cell(0, 0)).map(|at| (at / room.stride, at % room.stride));
        let mark = &mut picture[one.0 + other.0][one.1 + other.1];
        *mark = match *mark {
            ' ' if one.0 == other.0 => '-',
            ' ' if (one.0 < other.0) == (one.1 < other.1) => '\\',
            ' ' => '/',
            _ => 'X',
        };
    }
    for line in picture {
        writeln!(output, "{}", format!("  {}", String::from_iter(line)).trim_end());
    }
}
