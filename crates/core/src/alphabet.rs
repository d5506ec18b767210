//! What the characters of a grid stand for.

/// The characters that a grid's cells may be, and the value of each.
///
/// It is a table, so reading a cell takes no branch that random cells would mispredict.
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
    pub(super) wanted: &'static str,
    pub(super) known: [bool; 256],
    pub(super) meanings: [T; 256],
}

impl<T: Copy + Default> Alphabet<T> {
    /// Asks `decode` once about each of the 94 visible ASCII characters, so make it once.
    /// `None` refuses a character, with an error that says it expected `wanted`.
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
                (known[usize::from(cell)], meanings[usize::from(cell)]) = (true, meaning);
            }
        }
        Alphabet { wanted, known, meanings }
    }
}
