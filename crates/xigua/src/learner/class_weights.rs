//! Making some classes count for more than others.

use std::borrow::Cow;
use std::collections::HashMap;

use xigua_core::{Dataset, Row, Summary, Values};

use crate::Error;

/// A factor on the weight of the rows of each class.
#[derive(Debug, Clone, PartialEq)]
pub enum ClassWeights {
    /// Every class gets the same weight in all, and the total stays as it was.
    Balanced,
    /// These classes, by name, get these factors; the others get 1.
    Given(Vec<(String, f64)>),
}

impl ClassWeights {
    /// The factor of each class, by code, for these training rows.
    pub(crate) fn factors(&self, data: &Dataset, rows: &[Row]) -> Result<Factors, Error> {
        let classes = data.schema().classes();
        let mut factors = vec![1.0; classes.len()];
        match self {
            Self::Balanced => {
                let all = Summary::of(data, rows);
                let each = all.weight / all.classes().len() as f64;
                all.classes().iter().for_each(|&(class, weight)| factors[class as usize] = each / weight);
            }
            Self::Given(given) => {
                let codes: HashMap<_, _> = classes.iter().zip(0..).collect();
                for (name, factor) in given {
                    factors[*codes.get(name).ok_or_else(|| Error::UnknownClass(name.clone()))?] = *factor;
                }
            }
        }
        Ok(Factors(factors))
    }
}

/// The factor of each class, by code; by default 1 for all.
#[derive(Default)]
pub(crate) struct Factors(Vec<f64>);

impl Factors {
    /// The rows with their weights multiplied, without those that come to nothing.
    pub fn applied<'a>(&self, data: &Dataset, rows: &'a [Row]) -> Cow<'a, [Row]> {
        match data.target() {
            Values::Categories(codes) if !self.0.is_empty() => {
                let factor = |row: &Row| self.0.get(codes[row.index as usize] as usize).unwrap_or(&1.0);
                let weighted = rows.iter().map(|row| Row { weight: row.weight * factor(row), ..*row });
                weighted.filter(|row| row.weight > 0.0).collect()
            }
            _ => Cow::Borrowed(rows),
        }
    }
}
