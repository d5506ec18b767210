//! Splits a command into words, without running a shell.

use shell_words::ParseError;

pub fn split(command: &str) -> Result<Vec<String>, ParseError> {
    if cfg!(windows) {
        shell_words::split(&respelled_for_unix(command))
    } else {
        shell_words::split(command)
    }
}

/// Escapes each backslash, and each apostrophe inside a word. On Windows they are part of a path.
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
            assert_eq!(shell_words::split(&respelled_for_unix(command)).unwrap(), words);
        }
        assert!(shell_words::split(&respelled_for_unix("'open")).is_err());
    }
}
