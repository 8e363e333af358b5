//! Grows a tree by an impurity of one's own, and cross-validates it against Gini.

use xigua::{Algorithm, Column, Criterion, Dataset, Extras, Learner};

/// The sum of the standard deviations of the classes' shares, which favours pure nodes more than Gini does.
fn spread(weights: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| (weight / total * (1.0 - weight / total)).sqrt()).sum()
}

fn main() -> Result<(), xigua::Error> {
    let points = || (0..400).map(|at| (f64::from(at % 20) - 9.5, f64::from(at / 20) - 9.5));
    let features = vec![Column::numbers("x", points().map(|(x, _)| x)), Column::numbers("y", points().map(|(_, y)| y))];
    let target = Column::categories("disc", points().map(|(x, y)| if x.hypot(y) < 7.0 { "in" } else { "out" }));
    let data = Dataset::new(features, target)?;

    for (name, criterion) in [("gini", Criterion::Gini), ("spread", Criterion::Custom(spread))] {
        let learner = Learner { criterion: Some(criterion), ..Learner::new(Algorithm::Cart) };
        let result = learner.cross_validate(&data, 5, &Extras::default())?;
        println!("{name}: accuracy {:.3} ± {:.3} with {} leaves", result.score, result.error, result.leaves);
    }
    Ok(())
}
