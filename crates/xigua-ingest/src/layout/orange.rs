//! The types and roles that a header declares in Orange's notation.

use crate::cells::{Declared, DeclaredKind, DeclaredRole, Row};

/// What a cell of the row of types declares, if it is a type. A list of values is one.
fn kind(text: &str) -> Option<DeclaredKind> {
    match text {
        "d" | "discrete" | "nominal" => Some(DeclaredKind::categories(Vec::new())),
        "c" | "continuous" | "numeric" => Some(DeclaredKind::Numbers),
        "" | "t" | "time" | "s" | "string" | "text" => Some(DeclaredKind::Unknown),
        _ => None,
    }
}

fn role(text: &str) -> Option<DeclaredRole> {
    match text {
        "c" | "class" => Some(DeclaredRole::Target),
        "w" | "weight" => Some(DeclaredRole::Weights),
        "m" | "meta" | "i" | "ignore" => Some(DeclaredRole::Meta),
        _ => None,
    }
}

/// Whether each cell names a type. Over a row of roles, a cell may list a column's values instead.
pub fn are_types(row: Row, has_roles: bool) -> bool {
    row.filled().all(|(_, cell)| kind(&cell.trimmed()).is_some() || (has_roles && cell.trimmed().contains(' ')))
}

/// Whether each word names a role, or is an attribute such as `unit=kg`.
pub fn are_roles(row: Row) -> bool {
    row.filled().all(|(_, cell)| cell.text().split_whitespace().all(|word| role(word).is_some() || word.contains('=')))
}

/// What the rows of types and roles declare of `column`.
pub fn declared(types: Row, roles: Option<Row>, column: usize) -> Declared {
    let text = types.get(column).trimmed();
    let listed = || text.replace("\\ ", "\0").split_whitespace().map(|value| value.replace('\0', " ")).collect();
    let role = roles.and_then(|roles| roles.get(column).text().split_whitespace().find_map(role));
    // Orange never learns from strings.
    let role = role.or(matches!(&*text, "s" | "string" | "text").then_some(DeclaredRole::Meta));
    Declared { kind: kind(&text).unwrap_or_else(|| DeclaredKind::categories(listed())), role }
}

/// The name and the declaration in a header cell such as `cD#iris`: a role, a type in capitals, or both.
pub fn prefixed(text: &str) -> Option<(&str, Declared)> {
    let (flags, name) = text.split_once('#').filter(|(flags, name)| !flags.is_empty() && !name.is_empty())?;
    let (role_flag, kind_flag) = flags.split_at(flags.find(char::is_uppercase).unwrap_or(flags.len()));
    let role = if role_flag.is_empty() { None } else { Some(role(role_flag)?) };
    Some((name, Declared { kind: kind(&kind_flag.to_lowercase())?, role }))
}
