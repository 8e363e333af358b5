//! What separates the cells of a text file, and how they are quoted.

use std::fmt;
use std::str::FromStr;

use xigua_core::messages::message;
use xigua_core::spelling::BadOption;

/// What separates the cells of a text file. It parses from one character, or a name such as `tab`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// This character.
    Character(char),
    /// Both the ASCII and the full-width comma, as mixed by a Chinese keyboard.
    Commas,
    /// Any run of spaces and tabs.
    Spaces,
    /// A run of tabs, or of two or more spaces, as between aligned columns whose values hold a space.
    Gaps,
}

/// The separators that are tried, and their names, in the order in which they are preferred.
pub const SEPARATORS: [(Separator, &str); 9] = [
    (Separator::TAB, "tab"),
    (Separator::SEMICOLON, "semicolon"),
    (Separator::Character('|'), "bar"),
    (Separator::COMMA, "comma"),
    (Separator::Character('，'), "full-width comma"),
    (Separator::Character('；'), "full-width semicolon"),
    (Separator::Commas, "both commas"),
    (Separator::Spaces, "spaces"),
    (Separator::Gaps, "gaps"),
];

impl Separator {
    /// `,`
    pub const COMMA: Self = Self::Character(',');
    /// `;`
    pub const SEMICOLON: Self = Self::Character(';');
    /// The tab.
    pub const TAB: Self = Self::Character('\t');

    #[inline]
    pub(crate) fn is(self, letter: char) -> bool {
        match self {
            Self::Character(own) => letter == own,
            Self::Commas => matches!(letter, ',' | '，'),
            Self::Spaces => matches!(letter, ' ' | '\t' | '\u{a0}' | '\u{3000}'),
            Self::Gaps => matches!(letter, ' ' | '\t'),
        }
    }

    /// Whether several in a row count as one, so that no cell is empty.
    #[inline]
    pub(crate) fn is_run(self) -> bool {
        matches!(self, Self::Spaces | Self::Gaps)
    }

    /// The byte, if the separator is a single one.
    #[inline]
    pub(crate) fn byte(self) -> Option<u8> {
        if let Self::Character(own @ '\0'..='\x7f') = self { Some(own as u8) } else { None }
    }

    /// The length of the separator that `bytes` start with, or 0.
    #[inline]
    pub(crate) fn width_at(self, bytes: &[u8]) -> usize {
        let first = match bytes.first() {
            Some(b' ') if self == Self::Gaps && bytes.get(1).is_some_and(|next| !next.is_ascii_whitespace()) => None,
            Some(&byte) if byte.is_ascii() => Some(char::from(byte)),
            _ => bytes[..bytes.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()),
        };
        first.filter(|first| self.is(*first)).map_or(0, char::len_utf8)
    }

    /// The number of bytes before the next separator or line end.
    #[inline]
    pub(crate) fn cell_length(self, bytes: &[u8]) -> usize {
        let end = match self.byte() {
            Some(own) => bytes.iter().position(|&byte| byte == own || byte == b'\n' || byte == b'\r'),
            None => (0..bytes.len()).find(|&at| matches!(bytes[at], b'\n' | b'\r') || self.width_at(&bytes[at..]) > 0),
        };
        end.unwrap_or(bytes.len())
    }

    /// The separator that Excel's `sep=;` line names.
    pub(crate) fn announced(text: &str) -> Option<Self> {
        let line = text.split(['\n', '\r']).next()?.trim_matches([' ', '"']);
        let mut named = line.strip_prefix("sep=").or(line.strip_prefix("SEP="))?.chars();
        let separator = named.next()?;
        named.all(|padding| padding == separator).then(|| separator.to_string().parse().ok())?
    }
}

impl FromStr for Separator {
    type Err = BadOption;

    fn from_str(text: &str) -> Result<Self, BadOption> {
        let named =
            SEPARATORS.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(separator, _)| *separator);
        let single = text.parse().ok().filter(|own| !matches!(own, '"' | '\n' | '\r')).map(Self::Character);
        match text {
            " " | "space" | "whitespace" => Ok(Self::Spaces),
            "\\t" => Ok(Self::TAB),
            "pipe" => Ok(Self::Character('|')),
            _ => named.or(single).ok_or(BadOption(message!("read-bad-separator"))),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (SEPARATORS.iter().find(|(separator, _)| separator == self), self) {
            (None, Self::Character(own)) => write!(out, "{own:?}"),
            (named, _) => out.pad(named.map_or("", |(_, name)| name)),
        }
    }
}

/// How a cell that holds a separator, a quote or a line break is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase", parse_err_ty = BadOption, parse_err_fn = bad_quoting)]
#[non_exhaustive]
pub enum Quoting {
    /// `"a ""b"", c"`, as in standard CSV.
    Double,
    /// `'a ''b'', c'`.
    Single,
    /// `"a \"b\", c"`, or `a \"b\"\, c`.
    Backslash,
    /// No cell is quoted: a quote is text.
    None,
}

fn bad_quoting(_: &str) -> BadOption {
    BadOption(message!("read-bad-quoting"))
}
