//! Numbers, dates and times as people type them.

pub mod moment;
pub mod number;

use std::borrow::Cow;

/// The text with full-width digits and signs, which Chinese keyboards type, in their ASCII forms.
pub fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        '−' | '–' => '-',
        '’' => '\'',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    };
    text.chars().map(narrow).collect()
}

/// Whether trimmed `text` is a number, a date or a time in any notation.
pub fn is_ordered(text: &str) -> bool {
    let is_number = || number::plain(text).is_some() || number::Readings::of(text).any().is_some();
    text.chars().any(char::is_numeric) && (is_number() || moment::Readings::of(text).is_some())
}
