//! Joining leaves changes no row's class.

use fastrand::Rng;
use xigua_core::{Tree, Value};
use xigua_prune::Pruner;

use crate::plain::{Plain, table};

#[test]
fn joined_leaves_are_fewer_and_say_the_same() {
    let mut saved = 0;
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let data = table(&mut random, 150, false);
        let grown = Plain::grow(&mut random, &data, &data.labelled_rows()[..60], 4).tree();
        let merged = Pruner::new(grown.clone()).merge_leaves().tree;
        saved += grown.leaves() - merged.leaves();
        for row in (0..data.len()).filter(|&row| data.features().iter().all(|values| values.get(row) != Value::Missing))
        {
            let class = |tree: &Tree| tree.prediction(tree.ends(|feature| data.features()[feature].get(row))[0].0);
            assert_eq!(class(&merged), class(&grown), "seed {seed}");
        }
    }
    assert!(saved > 50, "only {saved} leaves were saved");
}
