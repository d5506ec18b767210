//! Splits a command into words, without running a shell.

use shell_words::ParseError;

/// What only a shell understands.
const OPERATORS: [&str; 8] = ["&&", "||", "|", ";", "&", "<", ">", ">>"];

#[derive(Clone, Copy)]
pub enum Spelling {
    Unix,
    /// A backslash is part of a path, and so is an apostrophe inside a word.
    Windows,
}

impl Spelling {
    pub const HERE: Spelling = if cfg!(windows) { Spelling::Windows } else { Spelling::Unix };

    pub fn split(self, command: &str) -> Result<Vec<String>, ParseError> {
        match self {
            Spelling::Unix => shell_words::split(command),
            Spelling::Windows => shell_words::split(&respelled_for_unix(command)),
        }
    }

    /// The first unquoted word that was meant for a shell.
    pub fn operator(self, command: &str) -> Option<&str> {
        let mut start = 0;
        for piece in command.split_inclusive(char::is_whitespace) {
            // What comes before it splits only if it leaves no quote open.
            if OPERATORS.contains(&piece.trim_end()) && self.split(&command[..start]).is_ok() {
                return Some(piece.trim_end());
            }
            start += piece.len();
        }
        None
    }
}

/// Escapes the backslashes and apostrophes that stand for themselves on Windows.
fn respelled_for_unix(command: &str) -> String {
    let mut respelled = String::new();
    let mut open_quote = None;
    let mut previous = ' ';
    for character in command.chars() {
        let starts_value = previous.is_whitespace() || previous == '=';
        match (open_quote, character) {
            (None, '"') => open_quote = Some('"'),
            (None, '\'') if starts_value => open_quote = Some('\''),
            (Some(quote), _) if quote == character => open_quote = None,
            (None, '\'' | '\\') | (Some('"'), '\\') => respelled.push('\\'),
            _ => {}
        }
        respelled.push(character);
        previous = character;
    }
    respelled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes_and_apostrophes() {
        for (command, words) in [
            (r"C:\Users\O'Neil\a.exe x", [r"C:\Users\O'Neil\a.exe", "x"]),
            (r"'C:\My Files\a.exe' \\host\", [r"C:\My Files\a.exe", r"\\host\"]),
            (r#""C:\O'Neil's Files\" --in='a b'"#, [r"C:\O'Neil's Files\", "--in=a b"]),
        ] {
            assert_eq!(Spelling::Windows.split(command).unwrap(), words);
        }
        assert!(Spelling::Windows.split("'open").is_err());
    }

    #[test]
    fn only_an_unquoted_word_is_an_operator() {
        for spelling in [Spelling::Unix, Spelling::Windows] {
            assert_eq!(spelling.operator("g++ a.cpp && ./a.out"), Some("&&"));
            assert_eq!(spelling.operator("sh -c 'a && b' | c"), Some("|"));
            assert_eq!(spelling.operator(r#"a '&&' "b | c" d|e"#), None);
        }
    }
}
