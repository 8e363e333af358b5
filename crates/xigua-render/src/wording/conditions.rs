//! Splits and conditions in words. No other module words one.

use xigua_core::{Allowed, Clause, Field, Kind, Model, NodeId, Notation, PathConditions, Rule, Schema, Split};

use super::{feature, safe};

/// What a row must meet to reach a node, such as `["纹理 = 清晰", "0.38 < 密度 ≤ 0.56"]`; nothing for the root.
pub fn rule(model: &Model, id: NodeId) -> Vec<String> {
    let path = model.tree().path_conditions(id);
    path.clauses().iter().map(|clause| conjunct(model.schema(), clause, usize::MAX)).collect()
}

/// A name for the rows that follow a path: its clauses joined by "and", or `all rows`.
pub(crate) fn path(schema: &Schema, path: &PathConditions) -> String {
    let clauses: Vec<_> = path.clauses().iter().map(|clause| conjunct(schema, clause, usize::MAX)).collect();
    if clauses.is_empty() { "all rows".to_owned() } else { clauses.join(" and ") }
}

/// What a split asks about, as a heading above its edges.
pub(crate) fn subject(schema: &Schema, split: &Split) -> String {
    feature(schema, split.feature)
}

/// A split in brief: its feature if every category has a branch, else the condition on its first branch.
pub fn split(schema: &Schema, split: &Split) -> String {
    match split.rule {
        Rule::Values(_) => subject(schema, split),
        _ => condition(schema, split.condition(0), 6),
    }
}

/// A condition such as `密度 ≤ 0.3815` or `色泽 in {青绿, 乌黑}`. A group is cut short after `max_values`.
pub fn condition(schema: &Schema, clause: impl Into<Clause>, max_values: usize) -> String {
    statement(schema, &clause.into(), max_values)
}

/// A condition without its subject, for an edge: `≤ 0.3815`, `青绿, 乌黑`.
pub(crate) fn edge(schema: &Schema, clause: impl Into<Clause>, max_values: usize) -> String {
    predicate(schema, &clause.into(), max_values)
}

/// A clause to stand beside others, in brackets if its "or" could be misread next to an "and".
pub(crate) fn conjunct(schema: &Schema, clause: &Clause, max_values: usize) -> String {
    let statement = statement(schema, clause, max_values);
    if clause.or_missing && clause.allowed != Allowed::Nothing { format!("({statement})") } else { statement }
}

fn statement(schema: &Schema, clause: &Clause, max_values: usize) -> String {
    let field = &schema.features[clause.feature];
    let name = safe(&field.name);
    let known = match &clause.allowed {
        Allowed::Among(codes) if codes.len() == 1 => format!("{name} = {}", categories(field, codes, 1)),
        Allowed::Among(codes) => format!("{name} in {{{}}}", categories(field, codes, max_values)),
        &Allowed::Range { above: Some(low), at_most: Some(high) } => {
            format!("{} < {name} ≤ {}", threshold(field, low), threshold(field, high))
        }
        Allowed::Range { .. } => return format!("{name} {}", predicate(schema, clause, max_values)),
        Allowed::Any | Allowed::Nothing => return format!("{name} is {}", predicate(schema, clause, max_values)),
    };
    if clause.or_missing { known + " or blank" } else { known }
}

fn predicate(schema: &Schema, clause: &Clause, max_values: usize) -> String {
    let field = &schema.features[clause.feature];
    let known = match &clause.allowed {
        Allowed::Any => return "not blank".to_owned(),
        Allowed::Nothing => return "blank".to_owned(),
        Allowed::Among(codes) => categories(field, codes, max_values),
        Allowed::Range { above, at_most } => {
            let bounds = [(">", above), ("≤", at_most)].into_iter();
            let bounds = bounds.filter_map(|(sign, bound)| Some(format!("{sign} {}", threshold(field, (*bound)?))));
            bounds.collect::<Vec<_>>().join(" and ")
        }
    };
    if clause.or_missing { known + " or blank" } else { known }
}

fn threshold(field: &Field, value: f64) -> String {
    if let Kind::Numeric(notation) = field.kind { notation } else { Notation::Number }.write(value)
}

fn categories(field: &Field, codes: &[u32], max: usize) -> String {
    let name = |&code: &u32| {
        let name = safe(&field.categories()[code as usize]);
        let could_mislead = name == "blank" || (codes.len() > 1 && name.contains(','));
        if could_mislead { format!("\"{name}\"") } else { name.into_owned() }
    };
    // "1 more" would be no shorter than the value itself.
    let shown = if codes.len().saturating_sub(max) > 1 { max } else { codes.len() };
    let rest = (shown < codes.len()).then(|| format!("… {} more", codes.len() - shown));
    codes[..shown].iter().map(name).chain(rest).collect::<Vec<_>>().join(", ")
}
