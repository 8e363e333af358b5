//! Learns a tree from a polars data frame, and scores it on another.

use xigua::ingest::polars::df;
use xigua::ingest::{self, Options, Roles, Source};
use xigua::{Algorithm, Learner, evaluate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let last_year = df! {
        "texture" => ["clear", "clear", "clear", "blurry", "blurry"],
        "density" => [0.70, 0.56, 0.24, 0.66, 0.59],
        "ripe" => ["yes", "yes", "no", "no", "no"],
    }?;
    let training = ingest::read(&Source::frame(last_year), &Options::default(), &Roles::default())?;
    let model = Learner::new(Algorithm::Id3).fit(&training.dataset)?;

    let this_year = df! { "ripe" => ["yes", "no"], "density" => [0.61, 0.30], "texture" => ["clear", "clear"] }?;
    let new = ingest::read_with(&Source::frame(this_year), &Options::default(), model.schema(), None)?;
    println!("accuracy: {}", evaluate(&model, &new.dataset)?.score());
    Ok(())
}
