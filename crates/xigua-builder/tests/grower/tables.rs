//! Seeded random tables with every kind of column that the search treats differently.

use fastrand::Rng;
use xigua_core::{Column, Dataset};

pub struct Recipe {
    pub rows: usize,
    /// 0 for regression.
    pub classes: usize,
    pub blanks: bool,
    pub weights: bool,
    pub most_categories: usize,
}

pub fn table(rng: &mut Rng, recipe: &Recipe) -> Dataset {
    let mut signal = vec![0.0; recipe.rows];
    let mut features: Vec<Column> = Vec::new();
    for feature in 0..rng.usize(1..=10) {
        let hidden: Vec<f64> = (0..recipe.rows).map(|_| rng.f64()).collect();
        let (strength, waves) = (rng.f64().powi(2) * f64::from(rng.bool()), rng.f64() * 9.0);
        signal.iter_mut().zip(&hidden).for_each(|(signal, value)| *signal += strength * (value * waves).sin());
        let mut column = match features.last() {
            // A copy ties with its original at every node.
            Some(last) if rng.u8(..8) == 0 => last.clone(),
            _ => column(rng, recipe, &hidden, &signal),
        };
        column.field.name = format!("x{feature}");
        features.push(column);
    }
    let noise = [0.0, 0.1, 1.0][rng.usize(..3)];
    let noisy: Vec<f64> = signal.iter().map(|signal| signal + noise * rng.f64()).collect();
    let target = match (recipe.classes, rng.u8(..3)) {
        (0, 0) => Column::numbers("y", noisy),
        (0, 1) => Column::numbers("y", noisy.iter().map(|y| 1e9 + (3.0 * y).round())),
        (0, _) => Column::numbers("y", noisy.iter().map(|y| (6.0 * y).exp())),
        (classes, _) => Column::categories(
            "y",
            noisy.iter().map(|y| (((y + 20.0) * 1.5 * classes as f64) as usize % classes).to_string()),
        ),
    };
    let data = Dataset::new(features, target).unwrap();
    let weights =
        (0..recipe.rows).map(|_| if recipe.weights { [0.0, 0.3, 1.0, 1.0, 2.0, 7.1][rng.usize(..6)] } else { 1.0 });
    data.with_weights(std::iter::once(1.0).chain(weights.skip(1)).collect()).unwrap()
}

fn column(rng: &mut Rng, recipe: &Recipe, hidden: &[f64], signal: &[f64]) -> Column {
    let share = if recipe.blanks { [0.0, 0.03, 0.4][rng.usize(..3)] } else { 0.0 };
    let (kind, steps) = (rng.u8(..9), [2.0, 7.0, 60.0, 255.0, 256.0, 700.0][rng.usize(..6)]);
    let categories = rng.usize(2..=recipe.most_categories) as f64;
    let cells = hidden
        .iter()
        .zip(signal)
        .map(|(&value, &signal)| (rng.f64() >= share * if signal > 0.3 { 1.5 } else { 0.5 }).then_some(value));
    let number = |(row, value): (usize, Option<f64>)| {
        value.map_or(f64::NAN, |value| match kind {
            0 | 1 => value - 0.5,
            2 | 3 => (value * steps).floor(),
            4 => (value - 0.7).max(0.0),
            5 => (60.0 * value).exp() * if row % 5 == 0 { -1.0 } else { 1.0 },
            _ => row as f64,
        })
    };
    match kind {
        7 | 8 => Column::categories(
            "",
            cells.map(|cell| cell.map_or(String::new(), |value| (value * categories).floor().to_string())),
        ),
        _ => Column::numbers("", cells.enumerate().map(number)),
    }
}
