//! What the characters of a grid stand for.

/// The characters that are allowed in a grid, and the value of each.
///
/// It is a lookup table. That is faster than a `match`, whose branches are often mispredicted.
///
/// ```
/// let letter = |cell: u8| cell.is_ascii_alphabetic().then_some(cell);
/// let letters = boj_core::Alphabet::new("a letter", letter);
/// let mut row = [0; 3];
/// boj_core::Input::new("abc".as_bytes()).cell_row(&mut row, &letters)?;
/// assert_eq!(&row, b"abc");
/// # Ok::<(), boj_core::Error>(())
/// ```
pub struct Alphabet<T> {
    /// What an error message calls a cell.
    pub(super) wanted: &'static str,
    /// Whether each byte is allowed.
    pub(super) known: [bool; 256],
    /// The value of each allowed byte.
    pub(super) meanings: [T; 256],
}

impl<T: Copy + Default> Alphabet<T> {
    /// Calls `decode` for each of the 94 visible ASCII characters, so create an alphabet only once.
    /// `None` means that a character is not allowed. The error then says "expected `wanted`".
    ///
    /// ```
    /// let digits = boj_core::Alphabet::new("a digit", |cell| char::from(cell).to_digit(10));
    /// let error = boj_core::Input::new("1o".as_bytes()).cell_row(&mut [0; 2], &digits);
    /// assert_eq!(error.unwrap_err().to_string(), "expected a digit, found 'o'");
    /// ```
    pub fn new(wanted: &'static str, decode: impl Fn(u8) -> Option<T>) -> Self {
        let (mut known, mut meanings) = ([false; 256], [T::default(); 256]);
        for cell in b'!'..=b'~' {
            if let Some(meaning) = decode(cell) {
                known[usize::from(cell)] = true;
                meanings[usize::from(cell)] = meaning;
            }
        }
        Alphabet { wanted, known, meanings }
    }
}
