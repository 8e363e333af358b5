//! Which column has which role.

use xigua_core::Task;

use crate::table::Table;
use crate::{Notice, Problem, Roles, names};

/// The roles that the user gave, as positions in a table.
pub struct Assignment {
    pub target: usize,
    pub weights: Option<usize>,
    pub group: Option<usize>,
    pub time: Option<usize>,
    pub task: Option<Task>,
    pub is_categorical: Vec<bool>,
    /// Says so if the default target is not the column that looks last.
    pub notice: Option<Notice>,
    pub is_ignored: Vec<bool>,
    pub features: Option<Vec<usize>>,
}

impl Assignment {
    pub fn new(table: &Table, roles: &Roles) -> Result<Self, Problem> {
        if table.width() < 2 {
            return Err(Problem::OneColumn(crate::error::excerpt(&table.names[0])));
        }
        let index = names::Index::new(&table.names);
        let find = |name: &String, setting| index.column(name, setting);
        let find_all = |names: &[String], setting| {
            index.regroup(names).iter().map(|name| find(name, setting)).collect::<Result<Vec<_>, _>>()
        };
        let mask = |columns: Vec<usize>| {
            let mut mask = vec![false; table.width()];
            columns.into_iter().for_each(|column| mask[column] = true);
            mask
        };
        let find_one = |name: &Option<String>, setting| name.as_ref().map(|name| find(name, setting)).transpose();
        let weights = find_one(&roles.weights, "weights")?;
        let (group, time) = (find_one(&roles.group, "group")?, find_one(&roles.time, "time")?);
        let is_ignored = mask(find_all(&roles.ignore, "ignore")?);
        let (target, notice) = match &roles.target {
            Some(name) => (find(name, "target")?, None),
            None => {
                default_target(table, |column| ![weights, group, time].contains(&Some(column)) && !is_ignored[column])?
            }
        };
        let assignment = Self {
            target,
            notice,
            weights,
            group,
            time,
            task: roles.task,
            is_categorical: mask(find_all(&roles.categorical, "categorical")?),
            is_ignored,
            features: roles.features.as_ref().map(|names| find_all(names, "features")).transpose()?,
        };
        match assignment.clash() {
            Some((column, first, second)) => {
                Err(Problem::TwoRoles { column: table.names[column].clone(), first, second })
            }
            None => Ok(assignment),
        }
    }

    /// A column that two settings claim for roles that exclude each other.
    fn clash(&self) -> Option<(usize, &'static str, &'static str)> {
        let target = self.target;
        let has = |setting, column| match setting {
            "target" => column == target,
            "weights" => Some(column) == self.weights,
            "ignore" => self.is_ignored[column],
            "categorical" => self.is_categorical[column],
            _ => self.features.as_ref().is_some_and(|features| features.contains(&column)),
        };
        let rules: [(_, _, &[_]); _] = [
            ("target", Some(target), &["features", "ignore", "weights"]),
            ("task", (self.task == Some(Task::Regression)).then_some(target), &["categorical"]),
            ("weights", self.weights, &["features", "categorical"]),
            ("group", self.group, &["target", "features", "weights"]),
            ("time", self.time, &["target", "features", "weights", "categorical"]),
        ];
        rules.into_iter().find_map(|(first, column, excluded)| {
            Some((column?, first, *excluded.iter().find(|second| column.is_some_and(|column| has(**second, column)))?))
        })
    }

    /// Whether `column` weighs or orders the rows.
    pub fn needs_numbers(&self, column: usize) -> bool {
        [self.weights, self.time].contains(&Some(column))
    }

    /// Whether the user's own words are what left `column` out.
    pub fn is_left_out_by_request(&self, column: usize) -> bool {
        self.features.is_some() || self.is_ignored[column]
    }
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
