//! A forced root split: the user gives the feature and threshold, and only the branch for missing values is chosen.

use xigua_core::{Blanks, Division, Row, Rule, Split};

use crate::rows::{Sample, TrainingInput};
use crate::settings::Missing;

/// The split of `samples` at this threshold, with the best branch for missing values; none if a side is too light.
pub fn at_threshold(input: &TrainingInput, samples: &[impl Sample], feature: usize, threshold: f64) -> Option<Split> {
    input.table.data.schema().features.get(feature).filter(|field| field.is_numeric())?;
    let (settings, rows) = (&input.policy.settings, Vec::from_iter(samples.iter().map(|sample| sample.row())));
    let with = |blanks| Split { feature, rule: Rule::Threshold(threshold), blanks };
    let sides = |blanks, rows: &[Row]| {
        let branches = Division::of_training(&with(blanks), input.table.data, rows).branches;
        Vec::from_iter(branches.iter().map(|rows| input.summary(rows)))
    };
    let known = Vec::from_iter(rows.iter().copied().filter(|row| !input.number(feature, row.index as usize).is_nan()));
    if sides(Blanks::Spread, &known).iter().any(|side| side.weight <= input.policy.min_branch()) {
        return None;
    }
    let risk = |branch| -> f64 {
        sides(Blanks::Learned(branch), &rows).iter().map(|side| side.weight * settings.criterion.impurity(side)).sum()
    };
    Some(with(match settings.missing {
        Missing::Spread => Blanks::Spread,
        Missing::BestBranch if known.len() == rows.len() => Blanks::Heaviest(0),
        Missing::BestBranch => Blanks::Learned(u32::from(risk(1) <= risk(0))),
    }))
}
