//! From the settings that name classes to the loss in force.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use xigua_core::messages::message;
use xigua_core::spelling::Lookup;
use xigua_core::{Dataset, Loss, Schema, Summary};

use crate::{Error, Learner};

/// What it costs to miss a row of each class. Only the ratios matter, and only to decisions: counts and probabilities
/// stay as they are.
#[derive(Debug, Clone, PartialEq)]
pub enum ClassWeights {
    /// Missing all of a class costs the same for every class.
    Balanced,
    /// These classes, by name, cost this much; the others 1.
    Given(Vec<(String, f64)>),
}

/// The cost of giving one answer for a row of one class.
#[derive(Debug, Clone, PartialEq)]
pub struct Cost {
    /// The row's class.
    pub actual: String,
    /// The answer.
    pub predicted: String,
    /// What that costs, in place of the class's weight (or of 0, for the right answer).
    pub cost: f64,
}

/// The code of the class that `setting` names. The name is read as a cell is: `1.0` finds `1`, and `Yes` finds `yes`.
pub fn class_code(schema: &Schema, setting: &'static str, name: &str) -> Result<u32, Error> {
    if schema.classes().is_empty() {
        return Err(Error::Setting(message!("needs-classes", setting = message!("setting", name = setting))));
    }
    let code = Lookup::new(&schema.target, &schema.spelling).code(name);
    let unknown = || Error::UnknownClass { setting, name: name.into(), classes: schema.classes().into() };
    schema.classes().get(code as usize).map(|_| code).ok_or_else(unknown)
}

impl ClassWeights {
    pub(super) fn as_data(&self) -> Value {
        match self {
            Self::Balanced => json!("balanced"),
            Self::Given(given) => BTreeMap::from_iter(given.iter().cloned()).into_iter().collect(),
        }
    }

    /// By class code.
    fn misses(&self, data: &Dataset) -> Result<Vec<f64>, Error> {
        let mut misses = vec![None; data.schema().classes().len()];
        match self {
            Self::Balanced => {
                let all = Summary::of(data, &data.labelled_rows());
                let each = all.weight / all.classes().len() as f64;
                all.classes().iter().for_each(|&(class, weight)| misses[class as usize] = Some(each / weight));
            }
            Self::Given(given) => {
                for (name, cost) in given {
                    if misses[class_code(data.schema(), "class_weights", name)? as usize].replace(*cost).is_some() {
                        return Err(Error::Setting(message!("class-weighed-twice", name)));
                    }
                }
            }
        }
        Ok(misses.into_iter().map(|cost| cost.unwrap_or(1.0)).collect())
    }
}

impl Learner {
    pub(super) fn costs_as_data(&self) -> Value {
        let cells = self.costs.iter().map(|cell| (format!("{}:{}", cell.actual, cell.predicted), cell.cost));
        json!(Some(BTreeMap::from_iter(cells)).filter(|cells| !cells.is_empty()))
    }

    /// What a wrong answer costs on this table, by the class weights and the costs.
    pub fn loss(&self, data: &Dataset) -> Result<Loss, Error> {
        let schema = data.schema();
        if self.class_weights.is_none() && self.costs.is_empty() {
            return Ok(Loss::of_task(schema.task()));
        }
        let misses = self.class_weights.as_ref().unwrap_or(&ClassWeights::Given(Vec::new())).misses(data)?;
        let mut cells = BTreeMap::new();
        for Cost { actual, predicted, cost } in &self.costs {
            let cell = (class_code(schema, "costs", actual)?, class_code(schema, "costs", predicted)?);
            if cells.insert(cell, *cost).is_some() {
                return Err(Error::Setting(message!("cost-given-twice", actual, predicted)));
            }
        }
        Loss::of_costs(&misses, cells).ok_or_else(|| Error::Setting(message!("nothing-costs")))
    }
}
