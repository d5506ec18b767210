//! The text that goes to the compiled validator, and the text that comes back.

use super::fill::Levels;
use super::plan::{End, Kind, Outcome, Plan, Reach, Site, Trace};
use anyhow::Result;
use itertools::Itertools;

/// The validator gets the first examples, and the first lines of each.
const MOST_EXAMPLES: usize = 12;
const MOST_LINES: usize = 60;
/// Only this much of the start of an example is looked at, and as much of its end.
const MOST_EXAMPLE_BYTES: usize = 20_000;
/// The work of starting a process.
pub const TRY_WORK: u64 = 100_000;
/// A try that a limit stops has taken seconds. This is more work than any search may take.
const STOPPED_WORK: u64 = 1_000_000_000;

/// These are in the order of the header's enums.
const ENDS: [End; 4] = [End::Refused, End::TooLong, End::Valid, End::Unknown];
const KINDS: [Kind; 5] = [Kind::Number, Kind::Form, Kind::Length, Kind::Letter, Kind::Rounds];

/// Runs the compiled validator with arguments and a standard input.
/// It gives the standard output, or `None` if a limit stopped the process.
pub type Run<'a> = dyn Fn(&[String], &[u8]) -> Result<Option<Vec<u8>>> + Sync + 'a;

/// What the header needs from the examples: the likely closing line, the letters that occur, and
/// the first lines and the last line of each example, with their numbers.
pub fn pack(examples: &[Vec<u8>]) -> String {
    let mut lines = Vec::new();
    let mut closing = None;
    for example in examples.iter().take(MOST_EXAMPLES) {
        let cut = example.len().saturating_sub(MOST_EXAMPLE_BYTES);
        let start = String::from_utf8_lossy(&example[..example.len() - cut]);
        let end = String::from_utf8_lossy(&example[cut..]);
        let Some(last) = end.trim_end().lines().next_back() else { continue };
        let first = start.trim_end().lines().dropping_back(1).take(MOST_LINES);
        lines.extend(first.chain([last]).map(str::to_owned).enumerate());
        closing.get_or_insert(last.to_owned());
    }
    // A first line of digits is usually a count, and says nothing about the strings.
    let is_count = |line: &str| line.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit());
    let texts = lines.iter().filter(|(number, line)| *number > 0 || !is_count(line));
    let mut occurs = [false; 256];
    texts.flat_map(|(_, line)| line.bytes()).for_each(|byte| occurs[usize::from(byte)] = true);
    let mut letters: String = ('!'..='~').filter(|&letter| occurs[letter as usize]).collect();
    if letters.len() < 2 {
        letters.extend('a'..='z');
    }
    let numbered = lines.iter().map(|(number, line)| format!("{number} {line}\n")).join("");
    format!("{}\n{letters}\n{numbered}", closing.unwrap_or_default())
}

/// Makes one try, and notes in `plan` how it went. The result is the input, if it is valid.
pub fn attempt(run: &Run, examples: &str, plan: &mut Plan, most_bytes: u64) -> Result<Vec<u8>> {
    let request = request(plan, most_bytes) + examples;
    plan.sites.iter_mut().for_each(|site| site.trace = Trace::default());
    let Some(mut output) = run(&["write".into()], request.as_bytes())? else {
        plan.outcome = Outcome { end: End::TooLong, work: STOPPED_WORK, ..Outcome::default() };
        return Ok(Vec::new());
    };
    let report = take_last_line(&mut output);
    let crash = Outcome { end: End::Unknown, work: TRY_WORK, ..Outcome::default() };
    plan.outcome = read_report(&report, plan).unwrap_or(crash);
    // The validator may have printed something of its own before.
    output.drain(..output.len().saturating_sub(plan.outcome.bytes as usize));
    Ok(output)
}

fn request(plan: &Plan, most_bytes: u64) -> String {
    let (seed, reach) = (plan.seed as i64, reach_number(plan.new_reach));
    let mut text = format!("{seed} {reach} {most_bytes} ");
    for site in &plan.sites {
        let fill = site.full_fill();
        let (levels, is_spread) = match fill.levels {
            Levels::All => (0, false),
            Levels::Spread(count) => (count, true),
            Levels::Bottom(count) => (count, false),
        };
        let fields = [
            site.key,
            site.salt as i64,
            site.role as i64,
            reach_number(site.reach),
            site.margin as i64,
            site.nudge,
            site.limit.map_or(-1, |id| id as i64),
            site.ends.into(),
            site.copies.into(),
            site.matrix as i64,
            fill.first as i64,
            fill.second as i64,
            fill.split as i64,
            levels as i64,
            site.length.unwrap_or(0) as i64,
            is_spread.into(),
            fill.is_per_line.into(),
            fill.turn.is_swapped.into(),
            fill.turn.is_mirrored.into(),
            fill.turn.is_backwards.into(),
        ];
        text += &(fields.iter().join(" ") + " ");
    }
    text + "\n"
}

fn reach_number(reach: Reach) -> i64 {
    match reach {
        Reach::Lowest => -1,
        Reach::Within(distance) => distance.try_into().unwrap_or(i64::MAX),
        Reach::Whole => i64::MAX,
    }
}

/// The report has the outcome, and then a semicolon before the trace of each site.
fn read_report(report: &str, plan: &mut Plan) -> Option<Outcome> {
    let mut parts = report.split(';');
    let [end, bytes, time, all_checks, checks, has_peeked] = numbers(parts.next()?)?;
    for (id, part) in parts.enumerate() {
        let (name, fields) = part.rsplit_once(',')?;
        let [key, kind, reach, partner, counts @ .., line, first_value, peak, low, high, first_high] =
            numbers::<15>(fields)?;
        let [visits, draws, time, most_in_case, most_in_line] = counts.map(|count| count as u64);
        let kind = *KINDS.get(kind as usize)?;
        if id == plan.sites.len() {
            let reach = if reach == i64::MAX { Reach::Whole } else { Reach::Within(reach as u64) };
            plan.sites.push(Site::new(key, kind, reach, plan));
        }
        if visits > 0 {
            let site = &mut plan.sites[id];
            (site.name, site.kind) = (name.to_owned(), kind);
            let partner = partner.try_into().ok();
            site.trace = Trace {
                partner,
                visits,
                draws,
                time,
                line,
                most_in_case,
                most_in_line,
                first_value,
                peak,
                low,
                high,
                first_high,
            };
        }
    }
    Some(Outcome {
        end: *ENDS.get(end as usize)?,
        bytes: bytes as u64,
        time: time as u64,
        checks: checks as u64,
        work: TRY_WORK + (bytes.max(time) + all_checks) as u64,
        has_peeked: has_peeked != 0,
    })
}

fn numbers<const COUNT: usize>(text: &str) -> Option<[i64; COUNT]> {
    let parsed: Result<Vec<i64>, _> = text.split_ascii_whitespace().map(str::parse).collect();
    parsed.ok()?.try_into().ok()
}

fn take_last_line(output: &mut Vec<u8>) -> String {
    let start = output.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
    String::from_utf8_lossy(&output.split_off(start)).trim().to_owned()
}

#[derive(Clone, Debug, PartialEq)]
pub enum Validity {
    Valid,
    /// With the validator's message, in one line.
    Refused(String),
    /// The validator cannot judge it with our header.
    Unknown,
}

/// Which white space is removed before the validator reads an input.
#[derive(Clone, Copy)]
enum Tidying {
    AtEnds,
    AllSpare,
    None,
}

/// Runs the validator forwards.
///
/// People save files with spare white space, but some formats need an empty line or a last space.
/// So the input is valid if it passes with any way of tidying.
pub fn check(run: &Run, input: &[u8]) -> Result<Validity> {
    let mut furthest = (-1, Validity::Unknown);
    for tidying in [Tidying::AtEnds, Tidying::AllSpare, Tidying::None] {
        match read(run, input, tidying)? {
            // The run that read the most is the one that white space did not stop.
            Some((End::Refused, reads, reason)) if reads > furthest.0 => {
                furthest = (reads, Validity::Refused(reason));
            }
            Some((End::Refused, ..)) => {}
            Some((End::Valid, ..)) => return Ok(Validity::Valid),
            _ => return Ok(Validity::Unknown),
        }
    }
    Ok(furthest.1)
}

/// Whether the validator accepts an input as it is.
pub fn passes_exactly(run: &Run, input: &[u8]) -> Result<bool> {
    let is_valid = matches!(read(run, input, Tidying::None)?, Some((End::Valid, ..)));
    Ok(is_valid && input.ends_with(b"\n"))
}

/// How a run ends, how many visible characters it reads, and its message.
fn read(run: &Run, input: &[u8], tidying: Tidying) -> Result<Option<(End, i64, String)>> {
    let output = run(&["read".into(), (tidying as u8).to_string()], input)?;
    Ok(output.and_then(|mut output| {
        let report = take_last_line(&mut output);
        let (head, reason) = report.split_once(';')?;
        let [end, reads] = numbers(head)?;
        Some((*ENDS.get(end as usize)?, reads, reason.to_owned()))
    }))
}
