//! The input as a list of tokens. A *token* is a run of characters between white space.
//!
//! There are two ways to read. The plain way reads bytes from the window. It handles any input,
//! and it is the only way that reports errors. The fast way takes tokens from a *batch*, which
//! lists the next few hundred of them.
//!
//! Sizes and the rows of a grid do not use the batch. In a program that reads nothing else, the
//! batch stays empty, and the submitted file leaves out the code that fills it.

use super::scanner::{Batch, SPAN};
use super::window::Window;

/// The value of `next` while plain reads use the window. No token has this index, or any
/// index near it. So taking a token by mistake during a pause cannot give a wrong value.
const PAUSED: usize = usize::MAX / 2;

/// The window, and the batch of tokens that were found in it.
///
/// Taking a token does not move the window's cursor, because that would cost time for each
/// token. The cursor catches up when a plain read asks for the window.
pub struct Tokens<'a> {
    window: Window<'a>,
    batch: Batch,
    /// The position in the input where the batch's text starts.
    batch_position: usize,
    /// The index of the next token in the batch, or `PAUSED`.
    next: usize,
    /// What `next` was before the pause.
    paused_at: usize,
    /// The last scan found no token before this position, so we do not scan there again.
    no_token_until: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: impl std::io::Read + 'a) -> Self {
        Tokens {
            window: Window::new(source),
            batch: Batch::default(),
            batch_position: 0,
            next: PAUSED,
            paused_at: 0,
            no_token_until: 0,
        }
    }

    /// The position in the input up to which everything has been read.
    pub fn read_position(&self) -> usize {
        let cursor = self.window.cursor_position();
        if self.next == PAUSED || self.next == 0 {
            // No token has been taken since the cursor last moved.
            return cursor;
        }
        // The cursor is further if a plain read has skipped white space after that token.
        cursor.max(self.batch_position + self.batch.token_range(self.next - 1).end)
    }

    /// The window, for a plain read. Its cursor is after the last token that was taken.
    /// The batch is *paused* from now on, because it does not know how far that read goes.
    #[inline]
    pub fn window(&mut self) -> &mut Window<'a> {
        if self.next != PAUSED {
            self.pause_batch();
        }
        &mut self.window
    }

    #[cold]
    fn pause_batch(&mut self) {
        self.window.advance(self.read_position() - self.window.cursor_position());
        self.paused_at = self.next;
        self.next = PAUSED;
    }

    /// Whether the batch has the next token ready.
    #[inline]
    pub fn has_token(&self) -> bool {
        self.next < self.batch.token_count()
    }

    /// Tries to make the next token ready. Returns false if it must be read the plain way.
    ///
    /// This looks only at bytes that are already in the window, so it never waits for input.
    #[inline]
    pub fn prepare_token(&mut self) -> bool {
        self.has_token() || self.resume_or_scan()
    }

    #[cold]
    fn resume_or_scan(&mut self) -> bool {
        // Pass the tokens that plain reads have used since the pause.
        let cursor = self.window().cursor_position();
        let offset = cursor - self.batch_position;
        while self.paused_at < self.batch.token_count() {
            let token = self.batch.token_range(self.paused_at);
            if offset <= token.start {
                self.next = self.paused_at;
                return true;
            }
            if offset < token.end {
                // A plain read stopped inside this token, so a plain read must take the rest.
                return false;
            }
            self.paused_at += 1;
        }

        if cursor < self.no_token_until {
            return false;
        }
        let unread = self.window.unread();
        self.batch.scan_tokens(unread);
        self.batch_position = cursor;
        self.next = 0;
        if !self.has_token() {
            // For example, this is a long line of numbers with commas and no spaces.
            self.no_token_until = cursor + unread.len().min(SPAN);
        }
        self.has_token()
    }

    /// The next token, which must be ready.
    #[inline]
    pub fn peek_token(&self) -> &str {
        self.batch.token_text(self.next)
    }

    /// Takes the next token, which must be ready.
    #[inline]
    pub fn take_token(&mut self) -> &str {
        self.next += 1;
        self.batch.token_text(self.next - 1)
    }

    /// Moves past the next token, which must be ready.
    #[inline]
    pub fn skip_token(&mut self) {
        debug_assert!(self.has_token());
        self.next += 1;
    }

    /// Parses all the tokens of the batch as numbers, unless that is already done.
    #[inline]
    pub fn prepare_numbers(&mut self) {
        self.batch.parse_once();
    }

    /// The next token as a number, if it is ready, has been parsed, and fits an `i64`.
    #[inline]
    pub fn peek_number(&self) -> Option<i64> {
        self.batch.token_number(self.next)
    }

    /// The next token, which must be ready, as a number of up to 38 digits.
    #[inline(always)]
    pub fn peek_wide_number(&self) -> Option<i128> {
        self.batch.token_wide_number(self.next)
    }
}
