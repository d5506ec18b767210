//! Compares the solver with the two simpler methods, proves large answers, and tests the limits.

use boj_core::{answer, Input};
use cheating::augmenting::{self, most_pairs};
use cheating::matching::Matching;
use cheating::room::Room;
use cheating::seating::best_seating;
use fastrand::Rng;
use std::collections::HashSet;

fn room(rows: usize, columns: usize, mut is_seat: impl FnMut(usize, usize) -> bool) -> String {
    let mut text = format!("{rows} {columns}\n");
    for row in 0..rows {
        text.extend((0..columns).map(|column| if is_seat(row, column) { '.' } else { 'x' }));
        text.push('\n');
    }
    text
}

fn random_room(rng: &mut Rng, rows: usize, columns: usize) -> String {
    let broken = [0, 1, 3, 10, 20, 30, 50, 80][rng.usize(..8)];
    room(rows, columns, |_, _| rng.u8(..100) >= broken)
}

fn assert_agree(rooms: &[String]) {
    let text = format!("{}\n{}", rooms.len(), rooms.concat());
    let solver = answer(cheating::solve, text.as_bytes()).unwrap();
    let textbook = answer(cheating::textbook::solve, text.as_bytes()).unwrap();
    assert_eq!(solver.lines().count(), rooms.len());
    for ((solver, textbook), room) in solver.lines().zip(textbook.lines()).zip(rooms) {
        assert_eq!(solver, textbook, "{room}");
    }
}

#[test]
fn agrees_with_the_textbook_version_on_random_rooms() {
    let mut rng = Rng::with_seed(1014);
    let sizes: Vec<_> = (0..3000).map(|_| (rng.usize(1..=9), rng.usize(1..=14))).collect();
    let sizes = sizes.into_iter().chain([(12, 12), (3, 1000)]);
    assert_agree(&Vec::from_iter(
        sizes.map(|(rows, columns)| random_room(&mut rng, rows, columns)),
    ));
}

#[test]
fn agrees_with_the_textbook_version_on_every_small_room() {
    for (rows, columns) in [(3, 4), (4, 3), (2, 7), (3, 5)] {
        let each = |seats: u32| {
            room(rows, columns, |row, column| (seats >> (row * columns + column)) & 1 == 1)
        };
        assert_agree(&Vec::from_iter((0..1 << (rows * columns)).map(each)));
    }
}

/// Checks that the matching is maximum. A legal seating with one empty seat for each pair
/// proves that, because every pair of any matching needs an empty seat.
fn assert_proved(text: &str, matching: &mut Matching) {
    let mut room = Room::default();
    room.read(&mut Input::new(text.as_bytes()), 1000).unwrap();
    let count = matching.maximise(&room);
    let pairs: Vec<_> = matching.pairs().collect();
    assert_eq!(pairs.len(), count);
    assert_eq!(pairs.iter().flatten().collect::<HashSet<_>>().len(), 2 * count);
    for &[one, other] in &pairs {
        assert!(room.is_seat[one] && room.is_seat[other] && room.rivals(one).contains(&other));
    }
    let taken = best_seating(&room, &pairs);
    let students: Vec<_> = (0..taken.len()).filter(|&cell| taken[cell]).collect();
    for &student in &students {
        assert!(room.is_seat[student] && room.rivals(student).iter().all(|&rival| !taken[rival]));
    }
    assert_eq!(text.matches('.').count() - students.len(), count);
}

#[test]
fn large_matchings_have_a_cover_of_the_same_size() {
    let (mut rng, mut matching) = (Rng::with_seed(11014), Matching::default());
    for _ in 0..300 {
        let (rows, columns) = (rng.usize(13..=80), rng.usize(1..=80));
        assert_proved(&random_room(&mut rng, rows, columns), &mut matching);
    }
    assert_proved(&room(1000, 1000, |_, _| rng.u8(..10) > 0), &mut matching);
    assert_proved(&room(1000, 999, |_, _| rng.u8(..10) > 2), &mut matching);
    // One corridor winds through the whole room, so its chains of evictions are very long.
    let corridor = |row, column| row % 2 == 0 || column == [998, 1][row / 2 % 2];
    assert_proved(&room(1000, 1000, corridor), &mut matching);
}

#[test]
fn takes_each_limit() {
    let solve = |text: String| answer(cheating::solve, text.as_bytes()).unwrap();
    assert_eq!(solve("0".into()), "");
    assert_eq!(solve(format!("1000000 {}", "1 1 . ".repeat(1_000_000))), "1\n".repeat(1_000_000));
    assert_eq!(solve(format!("1 {}", room(1000, 1000, |_, _| true))), "500000\n");
    assert_eq!(
        solve(format!("2 {}{}", room(1000, 1, |_, _| true), room(1, 999, |_, _| true))),
        "1000\n500\n"
    );
}

#[test]
fn one_past_each_limit_is_refused() {
    let refusal = |text: &str| answer(cheating::solve, text.as_bytes()).unwrap_err().to_string();
    assert_eq!(refusal("-1"), "expected a count of rooms from 0 to 1000000, found '-1'");
    assert!(refusal("1000001").ends_with("to 1000000, found '1000001', which is too large"));
    assert_eq!(refusal("1 0 1"), "expected N from 1 to 1000, found '0'");
    assert_eq!(refusal("1 1 0"), "expected M from 1 to 1000, found '0'");
    assert_eq!(refusal("1 1001 1"), "expected N from 1 to 1000, found '1001', which is too large");
    assert_eq!(refusal("1 1 1001"), "expected M from 1 to 1000, found '1001', which is too large");
    let textbook = answer(cheating::textbook::solve, "1 13 1".as_bytes()).unwrap_err();
    assert_eq!(textbook.to_string(), "expected N from 1 to 12, found '13', which is too large");
}

#[test]
fn agrees_with_augmenting_paths() {
    let (mut rng, mut matching) = (Rng::with_seed(80), Matching::default());
    let mut room = Room::default();
    for _ in 0..400 {
        let (rows, columns) = (rng.usize(1..=50), rng.usize(1..=50));
        let text = random_room(&mut rng, rows, columns);
        room.read(&mut Input::new(text.as_bytes()), 50).unwrap();
        assert_eq!(matching.maximise(&room), most_pairs(&room), "{text}");
    }
}

#[test]
fn augmenting_paths_take_sides_up_to_80() {
    let mut rng = Rng::with_seed(8080);
    let rooms = [(80, 80), (1, 1), (80, 79), (3, 80)]
        .map(|(rows, columns)| room(rows, columns, |_, _| rng.u8(..10) > 0));
    let text = format!("5\n{}{}", rooms.concat(), room(80, 80, |_, _| true));
    let solver = answer(cheating::solve, text.as_bytes()).unwrap();
    assert_eq!(answer(augmenting::solve, text.as_bytes()).unwrap(), solver);

    let refusal = |text: &str| answer(augmenting::solve, text.as_bytes()).unwrap_err().to_string();
    assert_eq!(refusal("1 81 1"), "expected N from 1 to 80, found '81', which is too large");
    assert_eq!(refusal("1 1 81"), "expected M from 1 to 80, found '81', which is too large");
}

#[test]
fn the_chain_goes_as_its_explanation_says() {
    let (mut room, mut matching) = (Room::default(), Matching::default());
    room.read(&mut Input::new("2 4 x... .xxx".as_bytes()), 2).unwrap();
    assert_eq!([room.cell(0, 0), room.cell(1, 3)], [8, 17]);
    assert_eq!(matching.maximise(&room), 2);
    // s7 with h4, and s5 with h5.
    assert!(matching.pairs().eq([[14, 9], [10, 11]]));
}
