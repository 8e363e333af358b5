//! What parts the cells of a text file, and how that is found.

use std::fmt;
use std::str::FromStr;

use super::{Grid, delimited};
use crate::literal::number::Readings;
use crate::{BadOption, Problem};

/// What parts the cells of a text file. It parses from one character, or a name such as `tab`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// This character.
    Character(char),
    /// Both the ASCII and the full-width comma, as mixed by a Chinese keyboard.
    Commas,
    /// Any run of spaces and tabs.
    Spaces,
}

const NAMES: [(Separator, &str); 8] = [
    (Separator::TAB, "tab"),
    (Separator::SEMICOLON, "semicolon"),
    (Separator::Character('|'), "bar"),
    (Separator::COMMA, "comma"),
    (Separator::Character('，'), "full-width comma"),
    (Separator::Character('；'), "full-width semicolon"),
    (Separator::Commas, "both commas"),
    (Separator::Spaces, "spaces"),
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
        }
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

    /// The separator that cuts the first rows of a file most evenly.
    pub(crate) fn find(start: &str) -> Self {
        let marks = NAMES.iter().map(|(separator, _)| *separator).filter(|separator| *separator != Self::Spaces);
        // The first of equals wins, and `max_by` keeps the last.
        let best =
            marks.rev().filter_map(|mark| Trial::new(start, mark)).max_by(|a, b| a.merit().total_cmp(&b.merit()));
        // Spaces stand inside values too, so they must be clearly better.
        match (best, Trial::new(start, Self::Spaces)) {
            (Some(best), Some(spaces)) if spaces.evenness >= best.evenness && spaces.explains(&best) => Self::Spaces,
            (Some(best), _) => best.separator,
            (None, Some(spaces)) if spaces.evenness > 0.5 => Self::Spaces,
            (None, _) => Self::COMMA,
        }
    }
}

/// The first rows of a file, cut by one separator.
struct Trial {
    separator: Separator,
    grid: Grid,
    width: usize,
    /// The share of rows that have the usual width.
    evenness: f64,
}

impl Trial {
    fn new(start: &str, separator: Separator) -> Option<Self> {
        let is_present = match separator {
            Separator::Character(own) => start.contains(own),
            Separator::Commas => start.contains('，'),
            Separator::Spaces => [' ', '\t', '\u{3000}'].iter().any(|space| start.contains(*space)),
        };
        let grid = match delimited::split(is_present.then(|| start.to_owned())?, separator, 1) {
            // The right separator must still be found, so that the quote is what gets reported.
            Err(Problem::UnclosedQuote { .. }) => delimited::split(start.replace('"', "'"), separator, 1).ok()?,
            grid => grid.ok()?,
        };
        let width = grid.usual_length()?;
        let rows = grid.rows().filter(|row| row.len() > 1 || !row.is_empty());
        let evenness = rows.clone().filter(|row| row.len() == width).count() as f64 / rows.count() as f64;
        Some(Self { separator, grid, width, evenness })
    }

    /// Evenness, and among equals the number of cells. Decimal commas can give one cell more than the true
    /// separator does, and a tab is seldom anything but a separator or the padding after a comma.
    fn merit(&self) -> f64 {
        let width = match self.separator {
            Separator::TAB
                if self.cells().filter(|cell| cell.ends_with([',', ';'])).count() * 3 > self.cells().count() =>
            {
                0
            }
            Separator::TAB => 2 * self.width + 1,
            Separator::COMMA | Separator::Commas => self.width,
            _ => self.width + 1,
        };
        self.evenness + width as f64 * 1e-12
    }

    /// Whether the marks that `rival` cuts at are rare, or are all inside numbers.
    fn explains(&self, rival: &Self) -> bool {
        let mut marked = self.cells().filter(|cell| cell.contains(|letter| rival.separator.is(letter)));
        (rival.evenness < 0.5 && self.evenness > 0.7)
            || (rival.separator == Separator::COMMA && marked.all(|cell| Readings::of(&cell).any().is_some()))
            || (rival.separator == Separator::TAB && self.evenness > rival.evenness && self.evenness == 1.0)
    }

    fn cells(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        self.grid.rows().flat_map(|row| row.filled().map(|(_, cell)| cell.trimmed()))
    }
}

impl FromStr for Separator {
    type Err = BadOption;

    fn from_str(text: &str) -> Result<Self, BadOption> {
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(separator, _)| *separator);
        let single = text.parse().ok().filter(|own| !matches!(own, '"' | '\n' | '\r')).map(Self::Character);
        match text {
            " " | "space" | "whitespace" => Ok(Self::Spaces),
            "\\t" => Ok(Self::TAB),
            "pipe" => Ok(Self::Character('|')),
            _ => named.or(single).ok_or(BadOption("expected one character, or comma, tab, semicolon, bar or spaces")),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (NAMES.iter().find(|(separator, _)| separator == self), self) {
            (None, Self::Character(own)) => write!(out, "{own:?}"),
            (named, _) => out.pad(named.map_or("", |(_, name)| name)),
        }
    }
}

impl serde::Serialize for Separator {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
