//! The tree as two tables, for rows that blanks spread over several paths.
//!
//! As an expression, such a blend would nest as deep as the tree and repeat it for every class. As data it is
//! linear. Splits are places 0, 1, 2 and so on; the places at which a row can end are -1, -2, -3.

use std::collections::BTreeMap;

use xigua_core::{NodeId, Prediction, Rule, Split};

use super::{Dialect, Query};
use crate::code::{blank_parts, class_shares};

/// The columns of a route. A value in `(low, high]` goes to `child` whole, and a blank in `share`; a NULL bound is
/// open. A category's value is its code. `feature` is the one that `child` asks about.
pub(super) const ROUTE: [&str; 6] = ["place", "low", "high", "share", "child", "feature"];
/// The columns of a vote: a class and its probability or, for regression, 0 and the mean.
pub(super) const VOTE: [&str; 3] = ["place", "class", "share"];

/// The rows of both tables, grouped by place.
#[derive(Default)]
pub(super) struct Tables {
    pub routes: Vec<Vec<[String; 6]>>,
    pub votes: Vec<Vec<[String; 3]>>,
}

/// The values in `(low, high]` go to a child, or stop at the split.
struct Span {
    low: Option<f64>,
    high: Option<f64>,
    child: Option<NodeId>,
}

impl Query<'_> {
    pub(super) fn tables(&self) -> Tables {
        let tree = self.model.tree();
        let splits = || tree.nodes().iter().enumerate().filter_map(|(id, node)| Some((id, node.split.as_ref()?)));
        let mut places = vec![0; tree.nodes().len()];
        splits().zip(0..).for_each(|((id, _), place)| places[id] = place);
        let mut tables = Tables::default();
        let mut ends = vec![None; tree.nodes().len()];
        for (id, split) in splits() {
            let mut blank: BTreeMap<_, _> = blank_parts(tree, id, split).into_iter().collect();
            let route = |Span { low, high, child }| {
                let node = child.unwrap_or(id);
                let (place, feature) = match child.and_then(|child| tree.nodes()[child].split.as_ref()) {
                    Some(next) => (places[node], next.feature as i64),
                    None => (*ends[node].get_or_insert_with(|| self.add_end(node, &mut tables.votes)), -1),
                };
                // A child with several spans gets its share of a blank once.
                let share = self.dialect.number(blank.remove(&node).unwrap_or(0.0));
                [
                    places[id].to_string(),
                    self.bound(low),
                    self.bound(high),
                    share,
                    place.to_string(),
                    feature.to_string(),
                ]
            };
            let routes = self.spans(id, split).into_iter().map(route).collect();
            tables.routes.push(routes);
        }
        tables
    }

    /// PostgreSQL has the tables as JSON, so for it this must be JSON too.
    fn bound(&self, bound: Option<f64>) -> String {
        match bound {
            None => "null".to_owned(),
            Some(bound) if self.dialect == Dialect::Postgres && bound.is_infinite() => format!("\"{bound}\""),
            Some(bound) => self.dialect.threshold(bound),
        }
    }

    fn spans(&self, id: NodeId, split: &Split) -> Vec<Span> {
        let to = |branch, low, high| Span { low, high, child: Some(self.model.tree().child(id, branch)) };
        match split.rule {
            Rule::Threshold(threshold) => vec![to(0, None, Some(threshold)), to(1, Some(threshold), None)],
            Rule::Presence => vec![to(0, None, None), to(1, Some(0.0), Some(0.0))],
            Rule::Values(_) | Rule::Groups(_) => {
                let (mut spans, mut covered) = (Vec::new(), -1.0);
                for (code, branch) in split.category_branches() {
                    let below = f64::from(code) - 1.0;
                    if covered < below {
                        spans.push(Span { low: Some(covered), high: Some(below), child: None });
                    }
                    covered = f64::from(code);
                    spans.push(to(branch, Some(below), Some(covered)));
                }
                spans.push(Span { low: Some(covered), high: None, child: None });
                spans
            }
        }
    }

    fn add_end(&self, id: NodeId, votes: &mut Vec<Vec<[String; 3]>>) -> i64 {
        let tree = self.model.tree();
        let place = -1 - votes.len() as i64;
        let vote = |(class, share): (u32, f64)| [place.to_string(), class.to_string(), self.dialect.number(share)];
        votes.push(match tree.prediction(id) {
            Prediction::Number(mean) => vec![vote((0, mean))],
            Prediction::Class(_) => class_shares(tree, id).map(vote).collect(),
        });
        place
    }

    /// A feature's value as the routes compare it. An unseen category is a code beyond the last.
    pub(super) fn routed_value(&self, feature: usize) -> String {
        let cell = &self.cells[&feature];
        let name = &cell.name;
        if cell.categories.is_empty() {
            return self.dialect.to_double(name);
        }
        let codes: String =
            cell.categories.iter().zip(0..).map(|(key, code)| format!("WHEN {key} THEN {code} ")).collect();
        let unseen = cell.categories.len();
        self.dialect.to_double(&format!("CASE WHEN {name} IS NOT NULL THEN CASE {name} {codes}ELSE {unseen} END END"))
    }
}
