//! Learns a tree from plain vectors and predicts a new row. It needs no polars.

use xigua::render::text;
use xigua::{Algorithm, Column, Dataset, Learner};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let features = vec![
        Column::categories("texture", ["clear", "clear", "clear", "blurry", "blurry"]),
        Column::numbers("density", [0.70, 0.56, 0.24, 0.66, 0.59]),
    ];
    let melons = Dataset::new(features, Column::categories("ripe", ["yes", "yes", "no", "no", "no"]))?;
    let model = Learner::new(Algorithm::Id3).fit(&melons)?;
    print!("{}", text::tree(&model, &Default::default())?);

    let new = vec![Column::categories("texture", ["clear"]), Column::numbers("density", [0.61])];
    for prediction in model.predict(&Dataset::matching(model.schema(), new)?)?.rows {
        println!("ripe: {}", model.label(prediction));
    }
    Ok(())
}
