//! Why a search cannot start, and why one ends without a proof.

use std::fmt;

use xigua_core::messages::{Message, Worded, message};
use xigua_core::{Dataset, Loss, Row, Task, Tree, Value, Values};

use crate::{Limits, MAX_CATEGORIES, MAX_CLASSES, MAX_DEPTH};

/// A search that cannot start.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There are no rows.
    NoRows,
    /// The row at this position in the dataset is absent, or has no target, an unseen category, or a weight that is
    /// not above zero or makes the total infinite.
    BadRow(u32),
    /// The loss is for classes and the target is a number, or the reverse.
    WrongLoss,
    /// The starting tree splits on columns that the dataset does not have.
    WrongStart,
    /// This limit is not above zero.
    BadLimit(&'static str),
    /// The limits allow a tree deeper than [`MAX_DEPTH`].
    TooDeep,
    /// The target has this many classes, which is over [`MAX_CLASSES`].
    TooManyClasses(usize),
}

/// Why a tree is not proven to be the best.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unproven {
    /// The time limit was reached.
    TimeLimit,
    /// A column has over [`MAX_CATEGORIES`] categories, so only some ways of dividing them were searched.
    ManyCategories {
        /// The name of the first such column.
        column: String,
        /// How many categories it has, a missing value being one.
        categories: usize,
    },
}

impl Worded for Error {
    fn message(&self) -> Message {
        match *self {
            Self::NoRows => message!("optimal-no-rows"),
            Self::BadRow(index) => message!("optimal-bad-row", row = u64::from(index) + 1),
            Self::WrongLoss => message!("optimal-wrong-loss"),
            Self::WrongStart => message!("optimal-wrong-start"),
            Self::BadLimit(setting) => message!("optimal-bad-limit", setting),
            Self::TooDeep => message!("optimal-too-deep", most = MAX_DEPTH),
            Self::TooManyClasses(classes) => message!("optimal-too-many-classes", classes, most = MAX_CLASSES),
        }
    }
}

impl Worded for Unproven {
    fn message(&self) -> Message {
        match self {
            Self::TimeLimit => message!("optimal-time-limit"),
            Self::ManyCategories { column, categories } => {
                message!("optimal-many-categories", column, categories, most = MAX_CATEGORIES)
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(out)
    }
}

impl std::error::Error for Error {}

/// Checks all that the search takes for granted.
pub fn check(data: &Dataset, rows: &[Row], loss: &Loss, limits: &Limits, start: Option<&Tree>) -> Result<(), Error> {
    let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
    let (schema, leaves) = (data.schema(), limits.max_leaves.unwrap_or(usize::MAX));
    require(leaves > 0, Error::BadLimit("max_leaves"))?;
    require(limits.min_leaf.is_none_or(|weight| weight > 0.0), Error::BadLimit("min_leaf"))?;
    require(limits.max_depth.min(leaves - 1) <= MAX_DEPTH, Error::TooDeep)?;
    require(schema.classes().len() <= MAX_CLASSES, Error::TooManyClasses(schema.classes().len()))?;
    require((*loss == Loss::SquaredError) == (schema.task() == Task::Regression), Error::WrongLoss)?;
    let mut splits = start.iter().flat_map(|tree| tree.nodes()).filter_map(|node| node.split.as_ref());
    require(splits.all(|split| split.fits(schema)), Error::WrongStart)?;
    require(!rows.is_empty(), Error::NoRows)?;

    let columns = data.features().iter().chain([data.target()]);
    let categorical: Vec<_> = columns.filter(|values| matches!(values, Values::Categories(_))).collect();
    let mut total_weight = 0.0;
    rows.iter().try_for_each(|row| {
        total_weight += row.weight;
        let index = row.index as usize;
        let is_sound = index < data.len()
            && (row.weight > 0.0 && total_weight.is_finite())
            && data.target().get(index) != Value::Missing
            && categorical.iter().all(|values| values.get(index) != Value::Category(Values::UNSEEN));
        require(is_sound, Error::BadRow(row.index))
    })
}
