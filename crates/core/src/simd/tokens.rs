//! The input as a list of tokens. A *token* is a run of characters between white space.
//!
//! The reader may also read bytes by itself. The list is then *paused*, because it does not know
//! how far that read goes. A *position* counts bytes from the start of the input.

use super::batch::{Batch, SPAN};

/// The value of `next` during a pause. No token has this index, or any index near it.
/// So taking a token by mistake during a pause cannot give a wrong value.
const PAUSED: usize = usize::MAX / 2;

/// The batch, and how much of it has been read.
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

impl Default for Tokens {
    fn default() -> Tokens {
        let batch = Batch::default();
        Tokens { batch, batch_position: 0, next: PAUSED, paused_at: 0, no_token_until: 0 }
    }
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

    /// Moves past the next token, which must be ready.
    #[inline]
    pub fn skip_token(&mut self) {
        debug_assert!(self.has_token());
        self.next += 1;
    }

    /// The token that `skip_token` has just passed.
    #[inline]
    pub fn last_token(&self) -> &str {
        self.batch.token_text(self.next - 1)
    }

    /// The position where the token before `next` ends.
    pub fn taken_until(&self) -> usize {
        match self.next {
            0 => self.batch_position,
            next => self.batch_position + self.batch.token_range(next - 1).end,
        }
    }

    #[inline]
    pub fn is_paused(&self) -> bool {
        self.next == PAUSED
    }

    /// Starts a pause. Returns the position where the last token that was taken ends.
    pub fn pause(&mut self) -> usize {
        let position = self.taken_until();
        self.paused_at = self.next;
        self.next = PAUSED;
        position
    }

    /// Ends the pause, if it can make the first token of `unread` ready. `unread` is the input
    /// from the position `cursor` on.
    pub fn resume(&mut self, cursor: usize, unread: &[u8]) {
        let offset = cursor - self.batch_position;
        // Pass the tokens that the reader has used since the pause.
        while self.paused_at < self.batch.token_count() {
            let token = self.batch.token_range(self.paused_at);
            if offset <= token.start {
                self.next = self.paused_at;
                return;
            }
            if offset < token.end {
                // The reader stopped inside this token, so it must also take the rest of it.
                return;
            }
            self.paused_at += 1;
        }
        if cursor >= self.no_token_until {
            self.start_batch(cursor, unread);
        }
    }

    fn start_batch(&mut self, cursor: usize, unread: &[u8]) {
        self.batch.scan_tokens(unread);
        self.batch_position = cursor;
        self.paused_at = 0;
        if self.batch.token_count() > 0 {
            self.next = 0;
        } else {
            // For example, this is a long line of numbers with commas and no spaces.
            self.no_token_until = cursor + unread.len().min(SPAN);
        }
    }
}
