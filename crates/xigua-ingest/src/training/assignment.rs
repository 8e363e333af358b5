//! Which column has which role.

use xigua_core::{Column, Task, Value};

use super::typing::Typed;
use super::{Reason, ids};
use crate::table::{Table, names};
use crate::{Notice, Problem, Roles};

/// The roles that the user gave, as positions in a table.
pub struct Assignment {
    pub target: usize,
    pub weights: Option<usize>,
    pub task: Option<Task>,
    pub is_categorical: Vec<bool>,
    /// Says so if the default target is not the column that looks last.
    pub notice: Option<Notice>,
    is_ignored: Vec<bool>,
    features: Option<Vec<usize>>,
}

impl Assignment {
    pub fn new(table: &Table, roles: &Roles) -> Result<Self, Problem> {
        if table.width() < 2 {
            return Err(Problem::OneColumn(crate::error::excerpt(&table.names[0])));
        }
        let index = names::Index::new(&table.names);
        let find = |name: &String, flag| {
            index.find_or_count(name).ok_or_else(|| Problem::UnknownColumn {
                name: name.clone(),
                flag,
                nearest: names::nearest(name, table.names.iter()),
                columns: table.names.clone(),
            })
        };
        let find_all = |names: &[String], flag| {
            index.regroup(names).iter().map(|name| find(name, flag)).collect::<Result<Vec<_>, _>>()
        };
        let mask = |columns: Vec<usize>| {
            let mut mask = vec![false; table.width()];
            columns.into_iter().for_each(|column| mask[column] = true);
            mask
        };
        let weights = roles.weights.as_ref().map(|name| find(name, "--weights")).transpose()?;
        let is_ignored = mask(find_all(&roles.ignore, "--ignore")?);
        let (target, notice) = match &roles.target {
            Some(name) => (find(name, "--target")?, None),
            None => default_target(table, |column| Some(column) != weights && !is_ignored[column])?,
        };
        let assignment = Self {
            target,
            notice,
            weights,
            task: roles.task,
            is_categorical: mask(find_all(&roles.categorical, "--categorical")?),
            is_ignored,
            features: roles.features.as_ref().map(|names| find_all(names, "--features")).transpose()?,
        };
        match assignment.clash() {
            Some((column, first, second)) => {
                Err(Problem::TwoRoles { column: table.names[column].clone(), first, second })
            }
            None => Ok(assignment),
        }
    }

    fn clash(&self) -> Option<(usize, &'static str, &'static str)> {
        let is_feature = |column| self.features.as_ref().is_some_and(|features| features.contains(&column));
        let is_amount = self.task == Some(Task::Regression);
        let clashes = [
            (
                Some(self.target).filter(|&target| is_feature(target)),
                "--target (by default the last column)",
                "--features",
            ),
            (Some(self.target).filter(|&target| self.is_ignored[target]), "--target", "--ignore"),
            (
                Some(self.target).filter(|&target| is_amount && self.is_categorical[target]),
                "--task regression",
                "--categorical",
            ),
            (self.weights.filter(|&weights| weights == self.target), "--target", "--weights"),
            (self.weights.filter(|&weights| is_feature(weights)), "--weights", "--features"),
            (self.weights.filter(|&weights| self.is_categorical[weights]), "--weights", "--categorical"),
        ];
        clashes.into_iter().find_map(|(column, first, second)| Some((column?, first, second)))
    }

    /// The features in their order, and for each column that is left out the reason.
    pub fn features(&self, table: &Table, typed: &Typed) -> Result<(Vec<usize>, Vec<Option<Reason>>), Problem> {
        let first =
            (0..table.width()).find(|&column| !table.is_unnamed(column) && !is_empty(&typed.columns[column].column));
        let reason = |column: usize| {
            let inferred = &typed.columns[column];
            let has_id_name = ids::has_id_name(table, column);
            match () {
                _ if column == self.target => None,
                _ if Some(column) == self.weights => Some(Reason::Weights),
                _ if is_empty(&inferred.column) => Some(Reason::Empty),
                // A mistyped number must be reported, and not make its column look like text that never repeats.
                _ if inferred.flaw.is_some() && !has_id_name => None,
                _ => ids::is_id(&inferred.column, has_id_name, Some(column) == first, typed.rows.as_deref())
                    .then_some(Reason::Id),
            }
        };
        let mut reasons: Vec<Option<Reason>> = (0..table.width()).map(reason).collect();
        let mut features = self.features.clone().unwrap_or_else(|| self.default_features(table, typed, &reasons));
        let mut is_feature = vec![false; table.width()];
        features.retain(|&column| !self.is_ignored[column] && !std::mem::replace(&mut is_feature[column], true));
        for (column, reason) in reasons.iter_mut().enumerate().filter(|(column, _)| *column != self.target) {
            *reason = if is_feature[column] { None } else { reason.or(Some(Reason::Request)) };
        }
        if features.is_empty() { Err(Problem::NoFeatures) } else { Ok((features, reasons)) }
    }

    fn default_features(&self, table: &Table, typed: &Typed, reasons: &[Option<Reason>]) -> Vec<usize> {
        const HANDFUL: usize = 8;
        let with =
            |reason| (0..reasons.len()).filter(move |&column| column != self.target && reasons[column] == reason);
        if with(None).next().is_some() {
            return with(None).collect();
        }
        // With nothing else to learn from, an x that counts up is meant, and a handful of words may differ by chance.
        let is_meant = |&at: &usize| match &typed.columns[at].column {
            column if column.field.is_numeric() => !ids::has_id_name(table, at),
            column => column.values.len() <= HANDFUL,
        };
        with(Some(Reason::Id)).filter(is_meant).collect()
    }

    /// Whether the user's own words are what left `column` out.
    pub fn is_left_out_by_request(&self, column: usize) -> bool {
        self.features.is_some() || self.is_ignored[column]
    }
}

fn is_empty(column: &Column) -> bool {
    (0..column.values.len()).all(|row| column.values.get(row) == Value::Missing)
}

/// The last column that is free, but for sparse remarks and what trailing separators leave.
fn default_target(table: &Table, is_free: impl Fn(usize) -> bool) -> Result<(usize, Option<Notice>), Problem> {
    const REMARKS: &[&str] = &["note", "notes", "remark", "remarks", "comment", "comments", "备注", "備註", "说明"];
    let filled = |column| table.sample.column(column).filter(|cell| !cell.is_empty()).count();
    let is_sparse = |column| filled(column) * 2 < table.sample.len();
    let is_filler =
        |column| (table.header.is_none() && filled(column) == 0) || (table.is_unnamed(column) && is_sparse(column));
    let is_aside = |column: usize| REMARKS.contains(&&*names::loose(&table.names[column])) && is_sparse(column);
    let columns = (0..table.width()).rev().filter(|&column| is_free(column) && !is_filler(column));
    let last = columns.clone().next().ok_or(Problem::NoFeatures)?;
    // The first column cannot be chosen, since no feature would be left.
    let target = columns.clone().find(|&column| !is_aside(column)).filter(|&column| column > 0).unwrap_or(last);
    let notice = || Notice::Target { column: table.names[target].clone(), last: table.names[last].clone() };
    Ok((target, (target != last).then(notice)))
}
