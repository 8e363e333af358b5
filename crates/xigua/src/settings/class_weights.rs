//! Making some classes count for more than others.

use std::borrow::Cow;

use serde_json::{Value, json};
use xigua_core::messages::message;
use xigua_core::spelling::Lookup;
use xigua_core::{Dataset, Row, Schema, Summary, Values};

use crate::Error;

/// A factor on the weight of the rows of each class.
#[derive(Debug, Clone, PartialEq)]
pub enum ClassWeights {
    /// Every class gets the same weight in all, and the total stays as it was.
    Balanced,
    /// These classes, by name, get these factors; the others get 1.
    Given(Vec<(String, f64)>),
}

/// The code of the class that `setting` names. The name is read as a cell is: `1.0` finds `1`, and `Yes` finds `yes`.
fn class_code(schema: &Schema, setting: &'static str, name: &str) -> Result<u32, Error> {
    let code = Lookup::new(&schema.target, &schema.spelling).code(name);
    let unknown = || Error::UnknownClass { setting, name: name.into(), classes: schema.classes().into() };
    schema.classes().get(code as usize).map(|_| code).ok_or_else(unknown)
}

impl ClassWeights {
    pub(super) fn as_data(&self) -> Value {
        match self {
            Self::Balanced => json!("balanced"),
            Self::Given(given) => given.iter().cloned().collect(),
        }
    }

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
                let mut is_named = vec![false; classes.len()];
                for (name, factor) in given {
                    let code = class_code(data.schema(), "class_weights", name)? as usize;
                    if std::mem::replace(&mut is_named[code], true) {
                        return Err(Error::Setting(message!("class-weighed-twice", name)));
                    }
                    factors[code] = *factor;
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
