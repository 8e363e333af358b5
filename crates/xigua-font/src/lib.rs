//! The font that xigua draws with, so that pictures need none installed.
//!
//! It is a subset of Noto Sans CJK SC Regular: all of GBK, Western European letters, Greek, Cyrillic, kana and
//! common symbols.

/// The font, as an OpenType file.
///
/// ```
/// assert!(xigua_font::REGULAR.starts_with(b"OTTO"));
/// ```
pub static REGULAR: &[u8] = include_bytes!("../font/XiguaSans-Regular.otf");

/// The font's copyright notice and licence, which must go wherever the font does.
pub const LICENCE: &str = include_str!("../font/OFL.txt");
