//! The tables and expected trees in `tests/fixtures`, and random tables.

use std::path::Path;

use fastrand::Rng;
use xigua::core::Test;
use xigua::{Algorithm, Column, Dataset, Learner, Model, Pruning};

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

/// A table whose last column is the target, without its ids.
pub fn table(name: &str) -> Dataset {
    table_of(name, &[])
}

/// The same with only these features, in this order, if any are named.
pub fn table_of(name: &str, features: &[&str]) -> Dataset {
    let text = read(&format!("{name}.csv"));
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
    let column = |name: &&str| {
        let at = lines[0].iter().position(|header| header == name).unwrap();
        let cells = lines[1..].iter().map(|line| line[at]);
        match cells.clone().map(str::parse).collect::<Result<Vec<f64>, _>>() {
            Ok(numbers) => Column::numbers(*name, numbers),
            Err(_) => Column::categories(*name, cells),
        }
    };
    let (target, all) = lines[0].split_last().unwrap();
    let named = if features.is_empty() { all } else { features };
    let features = named.iter().filter(|name| !["编号", "day", "id"].contains(name));
    Dataset::new(features.map(column).collect(), column(target)).unwrap()
}

pub fn learner(algorithm: Algorithm, pruning: Pruning) -> Learner {
    Learner { pruning: Some(pruning), ..Learner::new(algorithm) }
}

/// A line for each node, as the files of expected trees have it.
pub fn outline(model: &Model) -> Vec<String> {
    let tree = model.tree();
    let line = |id: usize| {
        let condition = tree.condition(id).map_or("root".into(), |condition| {
            let field = &model.schema().features[condition.feature];
            let name = |code: &u32| field.categories()[*code as usize].as_str();
            match condition.test {
                Test::AtMost(number) => format!("{} <= {number}", field.name),
                Test::Above(number) => format!("{} > {number}", field.name),
                Test::Is(code) => format!("{} = {}", field.name, name(&code)),
                Test::In(codes) => {
                    format!("{} in {}", field.name, codes.iter().map(name).collect::<Vec<_>>().join(" "))
                }
                other => format!("{} {other:?}", field.name),
            }
        });
        let (indent, weight) = (". ".repeat(tree.depth_of(id)), tree.nodes()[id].summary.weight);
        format!("{indent}{condition} : {weight} -> {}", model.label(model.prediction(id)))
    };
    (0..tree.nodes().len()).map(line).collect()
}

pub fn is_close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= 1e-9 * expected.abs().max(1.0)
}

#[track_caller]
pub fn assert_close(found: impl IntoIterator<Item = f64>, expected: &[f64]) {
    let found: Vec<f64> = found.into_iter().collect();
    let agree = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| is_close(*a, *b));
    assert!(agree, "{found:?} is not {expected:?}");
}

/// Numbers need only be close.
#[track_caller]
pub fn assert_same_outline(found: &[String], expected: &[String], case: &str) {
    let same_word = |(a, b): (&str, &str)| a == b || a.parse().is_ok_and(|a| b.parse().is_ok_and(|b| is_close(a, b)));
    for (found, expected) in found.iter().zip(expected) {
        let same = found.split(' ').count() == expected.split(' ').count()
            && found.split(' ').zip(expected.split(' ')).all(same_word);
        assert!(same, "{case}:\n   found {found}\nexpected {expected}");
    }
    assert_eq!(found.len(), expected.len(), "{case}");
}

#[track_caller]
pub fn assert_tree(model: &Model, name: &str) {
    let trees = read("textbook-trees.txt") + "\n" + &read("peer-trees.txt");
    let section = trees.lines().skip_while(|line| *line != format!("[{name}]")).skip(1);
    let expected: Vec<_> = section.take_while(|line| !line.is_empty()).map(String::from).collect();
    assert_same_outline(&outline(model), &expected, name);
}

/// Made-up rows of two numbers and a category, with blanks, and a noisy target that depends on all three.
pub struct Sample(Vec<[f64; 4]>);

impl Sample {
    pub fn new(seed: u64, rows: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let row = |_| {
            let [x, y, kind] = [40, 8, 4].map(|limit| f64::from(random.u32(..limit)));
            let target = f64::from(x > 15.0) + f64::from(kind > 1.0 && y > 2.0) + random.f64() * 1.2;
            [x, if random.f64() < 0.1 { f64::NAN } else { y }, kind, target]
        };
        Self((0..rows).map(row).collect())
    }

    /// These rows, in this order. Codes are those of the whole sample, so ties fall alike in any selection.
    pub fn table(&self, rows: impl IntoIterator<Item = usize>, regression: bool) -> Dataset {
        let columns = |rows: &[[f64; 4]]| {
            let numbers = |at: usize| rows.iter().map(move |row| row[at]);
            let names = |at: usize| numbers(at).map(|number| format!("k{}", number.floor()));
            let target =
                if regression { Column::numbers("target", numbers(3)) } else { Column::categories("target", names(3)) };
            vec![
                Column::numbers("x", numbers(0)),
                Column::numbers("y", numbers(1)),
                Column::categories("kind", names(2)),
                target,
            ]
        };
        let mut all = columns(&self.0);
        let target = all.pop().unwrap();
        let selected: Vec<_> = rows.into_iter().map(|row| self.0[row]).collect();
        Dataset::matching(Dataset::new(all, target).unwrap().schema(), columns(&selected)).unwrap()
    }
}
