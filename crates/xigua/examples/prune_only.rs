//! Prunes a tree that was made elsewhere. The crates `xigua-core` and `xigua-prune` are enough for this.

use xigua::core::{Blanks, Node, Rule, Split, Summary, Tree};
use xigua::prune::{Pruner, WeakestLinks};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let leaf = |good, bad| Node { summary: Summary::of_classes([(0, good), (1, bad)]), split: None };
    let fork = |good, bad, feature, threshold| {
        let split = Split { feature, rule: Rule::Threshold(threshold), blanks: Blanks::Spread };
        Node { split: Some(split), ..leaf(good, bad) }
    };
    let nodes =
        vec![fork(50.0, 50.0, 0, 0.4), leaf(5.0, 45.0), fork(45.0, 5.0, 1, 0.1), leaf(1.0, 2.0), leaf(44.0, 3.0)];
    let tree = Tree::from_preorder(nodes)?;

    let links = WeakestLinks::new(&tree, |node| node.errors() / node.weight);
    for step in links.path(&tree) {
        println!("from alpha {:.2}: {} leaves", step.alpha, step.leaves);
    }
    let pruned = Pruner::new(tree).cost_complexity(&links, 0.05);
    println!("alpha 0.05 keeps the nodes {:?}", pruned.origins);
    Ok(())
}
