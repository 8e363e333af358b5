//! Breaking a long label into lines.

use super::typesetter::Typesetter;
use crate::diagram::shortened;

const MOST_LINES: usize = 6;

/// Lines of about `width` at most. What does not fit in a few lines is cut short with an ellipsis.
pub(super) fn wrap(typesetter: &mut Typesetter, text: &str, size: f64, width: f64) -> Vec<String> {
    let text = shortened(text);
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let Some(overflow) = overflow(typesetter, rest, size, width) else {
            lines.push(rest.to_owned());
            break;
        };
        if lines.len() + 1 == MOST_LINES {
            lines.push(format!("{}…", &rest[..overflow]));
            break;
        }
        let (line, after) = rest.split_at(last_break(rest, overflow).unwrap_or(overflow));
        lines.push(line.trim_end().to_owned());
        rest = after.trim_start();
    }
    lines
}

/// The position of the first character, other than the very first or a space, that passes `width`.
fn overflow(typesetter: &mut Typesetter, text: &str, size: f64, width: f64) -> Option<usize> {
    let mut used = 0.0;
    let mut passes = |&(at, character): &(usize, char)| {
        used += typesetter.width(character.encode_utf8(&mut [0; 4]), size);
        used > width && at > 0 && character != ' '
    };
    text.char_indices().find(&mut passes).map(|(at, _)| at)
}

/// The last place up to `end` where Unicode allows a break, or where a name like `sepal_width` has a joint.
fn last_break(text: &str, end: usize) -> Option<usize> {
    let allowed = unicode_linebreak::linebreaks(text).map(|(at, _)| at).take_while(|&at| at <= end);
    // A sign stays with its number.
    let allowed = allowed.filter(|&at| ![" ≤ ", " > ", " = "].iter().any(|sign| text[..at].ends_with(sign)));
    allowed.last().or_else(|| text[..end].rfind(['_', '.']).map(|at| at + 1))
}
