//! The input as a list of tokens. A *token* is a run of characters between white space.
//!
//! There are two ways to read. The plain way reads bytes from the window. It handles any input,
//! and it is the only way that reports errors. The fast way takes tokens from a *batch*, which
//! lists the next thousand or so.
//!
//! Taking a token does not move the window's cursor, because that would cost time for each
//! token. The cursor catches up when a plain read asks for the window. The batch is then
//! *paused*, because it does not know how far that read goes.

use super::scanner::{Batch, SPAN};
use super::Input;

/// The value of `next` during a pause. No token has this index, or any index near it.
/// So taking a token by mistake during a pause cannot give a wrong value.
const PAUSED: usize = usize::MAX / 2;

/// The batch, and how much of it has been read.
#[derive(Default)]
pub struct Tokens {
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

impl Tokens {
    /// Whether the batch has the next token ready.
    #[inline]
    pub fn has_token(&self) -> bool {
        self.next < self.batch.token_count()
    }

    /// The next token, which must be ready.
    #[inline]
    pub fn peek_token(&self) -> &str {
        self.batch.token_text(self.next)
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

    /// The position in the input where the token before `next` ends.
    fn taken_until(&self) -> usize {
        match self.next {
            0 => self.batch_position,
            next => self.batch_position + self.batch.token_range(next - 1).end,
        }
    }

    /// Makes ready the first token at or after the position `cursor`, if the batch has one.
    fn resume(&mut self, cursor: usize) -> Resumed {
        let offset = cursor - self.batch_position;
        // Pass the tokens that plain reads have used since the pause.
        while self.paused_at < self.batch.token_count() {
            let token = self.batch.token_range(self.paused_at);
            if offset <= token.start {
                self.next = self.paused_at;
                return Resumed::AtToken;
            }
            if offset < token.end {
                return Resumed::InsideToken;
            }
            self.paused_at += 1;
        }
        Resumed::AfterBatch
    }

    /// Starts a new batch with `unread`, which is the input from the position `cursor` on.
    fn scan(&mut self, cursor: usize, unread: &[u8]) {
        if cursor < self.no_token_until {
            return;
        }
        self.batch.scan_tokens(unread);
        self.batch_position = cursor;
        (self.next, self.paused_at) = (0, 0);
        if !self.has_token() {
            // For example, this is a long line of numbers with commas and no spaces.
            self.no_token_until = cursor + unread.len().min(SPAN);
        }
    }
}

/// Where plain reads have left the cursor.
#[derive(PartialEq)]
enum Resumed {
    AtToken,
    /// A plain read must take the rest of that token.
    InsideToken,
    AfterBatch,
}

impl Input<'_> {
    /// Tries to make the next token ready. Returns false if it must be read the plain way.
    ///
    /// This looks only at bytes that are already in the window, so it never waits for input.
    #[inline]
    pub(super) fn prepare_token(&mut self) -> bool {
        self.tokens.has_token() || self.resume_or_scan()
    }

    #[cold]
    fn resume_or_scan(&mut self) -> bool {
        let cursor = self.window().cursor_position();
        if self.tokens.resume(cursor) == Resumed::AfterBatch {
            self.tokens.scan(cursor, self.window.unread());
        }
        if !self.tokens.has_token() {
            return false;
        }
        self.catch_up = Some(pause_batch);
        // This read succeeds, or else it records its own failure.
        self.window.record.failure.set(None);
        true
    }

    /// Takes the next token, which must be ready.
    #[inline]
    pub(super) fn take_token(&mut self) -> &str {
        self.skip_token();
        self.tokens.batch.token_text(self.tokens.next - 1)
    }

    /// Moves past the next token, which must be ready.
    #[inline]
    pub(super) fn skip_token(&mut self) {
        debug_assert!(self.tokens.has_token());
        self.tokens.next += 1;
        #[cfg(feature = "local")]
        self.window.record.position.set(self.tokens.taken_until());
    }
}

/// Moves the cursor past the last token that was taken. No token is ready afterwards.
fn pause_batch(Input { window, tokens, .. }: &mut Input) {
    // The cursor is already further if a plain read has skipped white space after that token.
    window.advance(tokens.taken_until().saturating_sub(window.cursor_position()));
    tokens.paused_at = tokens.next;
    tokens.next = PAUSED;
}
