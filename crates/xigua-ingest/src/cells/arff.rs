//! Weka's ARFF: declared columns, then dense or sparse rows.

use super::grid::Stored;
use super::{Declared, Grid};
use crate::{ArffFault, Limit, Problem, limits};

/// The name and type of each column, and the rows.
pub fn read(text: &str) -> Result<(Vec<(String, Declared)>, Grid), Problem> {
    // DOS ended its files with this mark.
    let text = text.trim_end_matches(['\u{1a}', '\r', '\n']);
    let lines = text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')).map(str::trim);
    let mut lines = lines.zip(1..).filter(|(text, _)| !text.is_empty() && !text.starts_with('%'));
    let mut columns = Vec::new();
    for (text, line) in lines.by_ref() {
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match keyword.to_ascii_lowercase().as_str() {
            // KEEL adds the last four.
            "@relation" | "@input" | "@inputs" | "@output" | "@outputs" => {}
            "@attribute" => columns.push(attribute(rest).map_err(|fault| Problem::Arff { line, fault })?),
            "@data" if !columns.is_empty() => break,
            _ => return Err(Problem::Arff { line, fault: ArffFault::Keyword }),
        }
    }
    let (mut grid, most_cells) = (Grid::default(), limits::cells(text.len() as u64).max(text.len()));
    let zeros: Vec<Stored> = columns.iter().map(|(_, kind)| Stored::append(&mut grid.text, zero(kind))).collect();
    for (text, line) in lines {
        if grid.cells.len() > most_cells {
            return Err(Problem::TooLarge { limit: Limit::Cells, most: most_cells });
        }
        let start = grid.cells.len();
        let read = match text.strip_prefix('{') {
            Some(pairs) => sparse_row(pairs, &zeros, &mut grid),
            None => dense_row(text, &mut grid),
        };
        read.map_err(|fault| Problem::Arff { line, fault })?;
        if grid.cells.len() - start != columns.len() {
            return Err(Problem::Ragged { line, found: grid.cells.len() - start, expected: columns.len() });
        }
        grid.end_row(line);
    }
    Ok((columns, grid))
}

type Parsed<T> = Result<T, ArffFault>;

fn attribute(mut rest: &str) -> Parsed<(String, Declared)> {
    let name = token(&mut rest, |letter| letter.is_whitespace() || letter == '{')?;
    let rest = rest.trim_start();
    if let Some(mut listed) = rest.strip_prefix('{') {
        return Ok((name, Declared::Categories(values(&mut listed, '}')?)));
    }
    let kind = rest.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    match kind.to_ascii_lowercase().as_str() {
        "numeric" | "real" | "integer" => Ok((name, Declared::Numbers)),
        "string" => Ok((name, Declared::Categories(Vec::new()))),
        "date" => Ok((name, Declared::Nothing)),
        _ => Err(ArffFault::Type),
    }
}

/// What a sparse row holds where it says nothing.
fn zero(kind: &Declared) -> &str {
    match kind {
        Declared::Categories(listed) => listed.first().map_or("?", String::as_str),
        _ => "0",
    }
}

fn dense_row(mut text: &str, grid: &mut Grid) -> Parsed<()> {
    let values = values(&mut text, '{')?;
    grid.cells.extend(values.iter().map(|value| Stored::append(&mut grid.text, value)));
    no_weight(text)
}

fn sparse_row(mut text: &str, zeros: &[Stored], grid: &mut Grid) -> Parsed<()> {
    let start = grid.cells.len();
    grid.cells.extend(zeros);
    while !text.trim_start().starts_with('}') {
        let column: usize = token(&mut text, char::is_whitespace)?.parse().map_err(|_| ArffFault::Sparse)?;
        let value = token(&mut text, |letter| matches!(letter, ',' | '}'))?;
        *grid.cells[start..].get_mut(column).ok_or(ArffFault::Sparse)? = Stored::append(&mut grid.text, &value);
        text = text.trim_start().strip_prefix(',').unwrap_or(text);
    }
    no_weight(text)
}

fn no_weight(rest: &str) -> Parsed<()> {
    let has_weight = rest.split('%').next().is_some_and(|rest| rest.contains('{'));
    if has_weight { Err(ArffFault::Weight) } else { Ok(()) }
}

/// Values separated by commas or tabs, up to `end` or a comment.
fn values(rest: &mut &str, end: char) -> Parsed<Vec<String>> {
    let mut values = Vec::new();
    let is_spaced = !rest.contains(',');
    while !rest.trim_start().is_empty() && !rest.trim_start().starts_with([end, '%']) {
        let ends = |letter: char| [',', end].contains(&letter) || (is_spaced && letter.is_whitespace());
        values.push(token(rest, ends)?);
        *rest = rest.trim_start().strip_prefix(',').unwrap_or(rest);
    }
    Ok(values)
}

/// A quoted word, or the text before the first letter that `ends` it or a comment.
fn token(rest: &mut &str, ends: impl Fn(char) -> bool) -> Parsed<String> {
    let text = rest.trim_start();
    let Some(quote) = text.chars().next().filter(|first| matches!(first, '\'' | '"')) else {
        let word = &text[..text.find(ends).unwrap_or(text.len())];
        let word = word.split_once(" %").map_or(word, |(word, _)| word);
        *rest = &text[word.len()..];
        return Ok(word.trim_end().to_owned());
    };
    let (mut word, mut letters) = (String::new(), text[1..].chars());
    while let Some(letter) = letters.next() {
        if letter == quote {
            *rest = letters.as_str();
            return Ok(word);
        }
        word.push(match (letter == '\\').then(|| letters.next()).flatten() {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            escaped => escaped.unwrap_or(letter),
        });
    }
    Err(ArffFault::Quote)
}
