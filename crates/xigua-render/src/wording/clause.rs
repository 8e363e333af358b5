//! Conditions in words, one at a time or merged along a path.

use xigua_core::{Condition, Field, Kind, Model, NodeId, Notation, Rule, Schema, Split, Test, Tree};

use super::{feature, safe};

/// The values other than a blank that meet a clause.
#[derive(Debug, Clone, PartialEq)]
enum Known {
    Any,
    None,
    Range { above: Option<f64>, at_most: Option<f64> },
    Among(Vec<u32>),
}

/// All that a path demands of one feature.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Clause {
    pub feature: usize,
    /// Whether a blank meets it.
    pub admits_blank: bool,
    known: Known,
}

impl From<Condition<'_>> for Clause {
    fn from(Condition { feature, test, or_missing }: Condition<'_>) -> Self {
        let known = match test {
            Test::AtMost(threshold) => Known::Range { above: None, at_most: Some(threshold) },
            Test::Above(threshold) => Known::Range { above: Some(threshold), at_most: None },
            Test::Is(code) => Known::Among(vec![code]),
            Test::In(codes) => Known::Among(codes.to_vec()),
            Test::Present => Known::Any,
            Test::Missing => Known::None,
        };
        Self { feature, admits_blank: or_missing || test == Test::Missing, known }
    }
}

impl Clause {
    fn narrow(&mut self, by: Self) {
        self.admits_blank &= by.admits_blank;
        match (&mut self.known, by.known) {
            (_, Known::Any) | (Known::None, _) => {}
            (Known::Range { above, at_most }, Known::Range { above: low, at_most: high }) => {
                *above = above.iter().copied().chain(low).reduce(f64::max);
                *at_most = at_most.iter().copied().chain(high).reduce(f64::min);
            }
            (Known::Among(codes), Known::Among(others)) => codes.retain(|code| others.binary_search(code).is_ok()),
            (known, narrower) => *known = narrower,
        }
    }

    /// The clause without the feature's name.
    pub fn answer(&self, schema: &Schema, most_values: usize) -> String {
        let field = &schema.features[self.feature];
        let known = match &self.known {
            Known::Any => return "not blank".to_owned(),
            Known::None => return "blank".to_owned(),
            Known::Among(codes) => categories(field, codes, most_values),
            Known::Range { above, at_most } => {
                let bounds = [(">", above), ("≤", at_most)].into_iter();
                let bounds = bounds.filter_map(|(sign, bound)| Some(format!("{sign} {}", threshold(field, (*bound)?))));
                bounds.collect::<Vec<_>>().join(" and ")
            }
        };
        if self.admits_blank { known + " or blank" } else { known }
    }

    /// The clause as a statement about the feature.
    fn statement(&self, schema: &Schema, most_values: usize) -> String {
        let field = &schema.features[self.feature];
        let name = safe(&field.name);
        let known = match &self.known {
            Known::Among(codes) if codes.len() == 1 => format!("{name} = {}", categories(field, codes, 1)),
            Known::Among(codes) => format!("{name} in {{{}}}", categories(field, codes, most_values)),
            &Known::Range { above: Some(low), at_most: Some(high) } => {
                format!("{} < {name} ≤ {}", threshold(field, low), threshold(field, high))
            }
            Known::Range { .. } => return format!("{name} {}", self.answer(schema, most_values)),
            Known::Any | Known::None => return format!("{name} is {}", self.answer(schema, most_values)),
        };
        if self.admits_blank { known + " or blank" } else { known }
    }

    /// The statement in full, in brackets if its "or" could be misread beside an "and".
    pub fn conjunct(&self, schema: &Schema) -> String {
        let statement = self.statement(schema, usize::MAX);
        if self.admits_blank && self.known != Known::None { format!("({statement})") } else { statement }
    }
}

fn threshold(field: &Field, value: f64) -> String {
    match field.kind {
        Kind::Numeric(notation) => notation.write(value),
        Kind::Categorical(_) => Notation::Number.write(value),
    }
}

fn categories(field: &Field, codes: &[u32], most: usize) -> String {
    let name = |&code: &u32| {
        let name = safe(&field.categories()[code as usize]);
        let could_mislead = name == "blank" || (codes.len() > 1 && name.contains(','));
        if could_mislead { format!("\"{name}\"") } else { name.into_owned() }
    };
    // "1 more" would be no shorter than the value itself.
    let shown = if codes.len() - codes.len().min(most) > 1 { most } else { codes.len() };
    let rest = (shown < codes.len()).then(|| format!("… {} more", codes.len() - shown));
    codes[..shown].iter().map(name).chain(rest).collect::<Vec<_>>().join(", ")
}

/// The conditions along a path, merged into one clause for each feature.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Clauses(pub Vec<Clause>);

impl Clauses {
    /// The conditions from the root down to a node.
    pub fn leading_to(tree: &Tree, id: NodeId) -> Self {
        tree.path(id).into_iter().filter_map(|id| tree.condition(id)).fold(Self::default(), Self::and)
    }

    /// Adds a condition.
    pub fn and(mut self, condition: Condition<'_>) -> Self {
        match self.0.iter_mut().find(|clause| clause.feature == condition.feature) {
            Some(clause) => clause.narrow(condition.into()),
            None => self.0.push(condition.into()),
        }
        self
    }

    /// Each clause in words, in the order in which the features are first asked about.
    pub fn words(&self, schema: &Schema) -> Vec<String> {
        self.0.iter().map(|clause| clause.conjunct(schema)).collect()
    }

    /// The clauses as a name for the rows that meet them.
    pub fn title(&self, schema: &Schema) -> String {
        if self.0.is_empty() { "all rows".to_owned() } else { self.words(schema).join(" and ") }
    }
}

/// What a row must meet to reach a node, such as `["纹理 = 清晰", "0.38 < 密度 ≤ 0.56"]`; nothing for the root.
pub fn rule(model: &Model, id: NodeId) -> Vec<String> {
    Clauses::leading_to(model.tree(), id).words(model.schema())
}

/// A condition such as `密度 ≤ 0.3815` or `色泽 in {青绿, 乌黑}`. A group is cut short after `most_values`.
pub fn condition(schema: &Schema, condition: Condition<'_>, most_values: usize) -> String {
    Clause::from(condition).statement(schema, most_values)
}

/// A condition without its feature, for an edge below the feature's name: `≤ 0.3815`, `青绿, 乌黑`.
pub(crate) fn edge(schema: &Schema, condition: Condition<'_>, most_values: usize) -> String {
    Clause::from(condition).answer(schema, most_values)
}

/// A split in brief: its feature if every category has a branch, else the condition on its first branch.
pub fn split(schema: &Schema, split: &Split) -> String {
    match split.rule {
        Rule::Values(_) => feature(schema, split.feature),
        _ => condition(schema, split.condition(0), 6),
    }
}
