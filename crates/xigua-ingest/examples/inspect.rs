//! Prints how a file is read, as JSON: `cargo run -p xigua-ingest --example inspect -- FILE`.

use xigua_ingest::{Options, Roles, Source, read};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a data file")?;
    let training =
        read(&Source::path(path), &Options::default(), &Roles::default()).map_err(|error| error.to_string())?;
    println!("{}", serde_json::to_string_pretty(&training.inspect())?);
    Ok(())
}
