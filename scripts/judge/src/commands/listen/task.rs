//! One problem as the extension describes it. Its text comes from a web page, and is not trusted.

use crate::problem::creation::{self, Draft, Limits};
use crate::terminal::clipped;
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use serde::Deserialize;

const MOST_NAME_BYTES: usize = 32;
const MOST_SAMPLES: usize = 1000;
/// Words of an address that tell no problem from another.
const FILLERS: &str = "problem problems problemset contest contests task tasks challenge \
                       challenges view show index php html jsp aspx id pid cid cpid num page \
                       locale lang en ru ko ja judge textbook";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    /// In milliseconds. The extension sends `null` for a limit that is not a number.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    tests: Vec<SentSample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct SentSample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

impl Task {
    pub fn parse(json: &[u8]) -> Result<Task> {
        let task: Task = serde_json::from_slice(json).context("it is not a problem")?;
        for (limit, key) in [(task.time_limit, "timeLimit"), (task.memory_limit, "memoryLimit")] {
            let is_valid = (0.0..=1e9).contains(&limit.unwrap_or_default());
            ensure!(is_valid, "its {key} is not from 0 to 10^9");
        }
        ensure!(task.tests.len() <= MOST_SAMPLES, "it has over {MOST_SAMPLES} tests");
        Ok(task)
    }

    pub fn title(&self) -> String {
        clipped(&self.name)
    }

    /// A valid name, from the address: a title may be just "A", or have no Latin letter.
    pub fn short_name(&self) -> String {
        let (site, mut telling) = site_and_words(&self.url, &self.name);
        if telling.is_empty() {
            telling = telling_words(&self.name);
        }
        // A site's name alone may be a crate's, or one that Cargo keeps.
        if telling.is_empty() {
            return "task".into();
        }
        // The end of an address says the most.
        while telling.len() > 1 && site.len() + telling.join("-").len() >= MOST_NAME_BYTES {
            telling.remove(0);
        }
        let mut name = format!("{site}-{}", telling.join("-"));
        name.truncate(MOST_NAME_BYTES);
        name.trim_matches('-').into()
    }

    /// The comment that opens its source. No character in it can end a line.
    fn header(&self) -> Vec<String> {
        let mut title = self.title();
        if !self.group.is_empty() {
            title += &format!(" ({})", clipped(&self.group));
        }
        creation::header(&title, Some(&self.url))
    }

    /// Whether `source` is known to be of another problem: it opens with another's header.
    pub fn differs_from(&self, source: &str) -> bool {
        let Some((title, address)) = source.lines().next_tuple() else { return false };
        // One problem may have several addresses, and one address several problems.
        let is_same =
            title.trim_end() == self.header()[0].trim_end() && self.has_address_of(source);
        address.starts_with("//! <") && !is_same
    }

    /// Whether the header of `source` has an address of this problem.
    pub fn has_address_of(&self, source: &str) -> bool {
        let address = source.lines().nth(1).unwrap_or_default();
        site_and_words(address, &self.name) == site_and_words(&self.header()[1], &self.name)
    }

    pub fn draft(&self) -> Draft {
        let samples = self.tests.iter().map(|test| (test.input.clone(), test.output.clone()));
        let main = creation::main_with(&self.header());
        Draft { main, limits: self.limits(), samples: samples.collect(), ..Draft::default() }
    }

    fn limits(&self) -> Limits {
        Limits::given(self.time_limit, self.memory_limit)
    }

    /// The warnings about it: a limit that was replaced, or what the toolkit cannot judge.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = self.limits().caveats();
        if self.interactive == Some(true) {
            caveats.push("is interactive, and the toolkit cannot judge that".into());
        }
        for (stream, usual, verb) in
            [(&self.input, "stdin", "reads"), (&self.output, "stdout", "writes")]
        {
            let Some(stream) = stream else { continue };
            if stream.r#type != usual {
                let name = clipped(stream.file_name.as_deref().unwrap_or("its name varies"));
                caveats
                    .push(format!("{verb} a file ({name}), and the toolkit judges only {usual}"));
            }
        }
        caveats
    }
}

/// A short name for the site at `url`, and the words that tell which problem is meant.
fn site_and_words(url: &str, title: &str) -> (String, Vec<String>) {
    let address = url.split_once("://").map_or("", |(_, address)| address);
    let (host, path) = address.split_once('/').unwrap_or((address, ""));
    let is_numbered = path.contains(|character: char| character.is_ascii_digit());
    let site = match host.trim_start_matches("www.") {
        // Their problems go by such names already: 1008, abc096-a.
        "acmicpc.net" | "atcoder.jp" if is_numbered => String::new(),
        "codeforces.com" => "cf".into(),
        host => telling_words(host).into_iter().max_by_key(String::len).unwrap_or("task".into()),
    };
    let mut words = telling_words(path);
    // Codeforces' page of a whole contest has one address for all problems. Their titles start
    // with their letters, as in "B1. Painting".
    if host.contains("codeforces") && !path.contains("/problem/") {
        if let Some((letter, _)) = title.split_once(". ") {
            words.extend(telling_words(letter));
        }
    }
    (site, words)
}

/// The runs of Latin letters and digits in `text`, in lower case, but for fillers and repeats.
fn telling_words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    let tells = |word: &&str| !word.is_empty() && !FILLERS.split(' ').contains(word);
    // AtCoder names a contest twice. A number that comes twice is two numbers.
    let is_repeat = |one: &&str, other: &&str| one == other && one.starts_with(char::is_alphabetic);
    words.filter(tells).dedup_by(is_repeat).take(MOST_NAME_BYTES).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_and_valid_for_any_title_and_address() {
        for (title, url, expected) in [
            ("두 수", "https://www.acmicpc.net/problem/1000", "1000"),
            ("A", "https://atcoder.jp/contests/abc300/tasks/abc300_a", "abc300-a"),
            ("Я", "https://codeforces.com/problemset/problem/4/A?locale=ru", "cf-4-a"),
            ("A", "https://codeforces.com/contest/4/problem/A", "cf-4-a"),
            ("C. Go. Now", "https://codeforces.com/contest/77/problem/C", "cf-77-c"),
            ("C. Go. Now", "https://codeforces.com/contest/77/problems", "cf-77-c"),
            ("B1. Я", "https://codeforces.com/contest/77/problems?locale=ru", "cf-77-b1"),
            ("A. Sum", "https://codeforces.com/gym/100001/problems", "cf-gym-100001-a"),
            ("Sum", "https://codeforces.com/contest/77/problems", "cf-77"),
            ("A", "https://open.kattis.com/problems/hello", "kattis-hello"),
            ("A", "https://judge.yosupo.jp/problem/unionfind", "yosupo-unionfind"),
            ("Two Sum", "", "task-two-sum"),
            ("../두 수", "", "task"),
            ("두 수", "https://test.com/", "task"),
            (
                "A",
                &format!("https://cses.fi/{}", "ab/cd/".repeat(9) + "z"),
                "cses-ab-cd-ab-cd-ab-cd-ab-cd-z",
            ),
        ] {
            let json = serde_json::json!({
                "name": title, "url": url, "timeLimit": 1000, "memoryLimit": 64, "tests": []
            });
            assert_eq!(Task::parse(json.to_string().as_bytes()).unwrap().short_name(), expected);
        }
    }
}
