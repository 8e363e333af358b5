//! Files as people save them, each beside the clean table that it must equal.

mod containers;
mod distinct;
mod formats;
mod large;
mod layouts;
mod models;
mod refusals;
mod roles;
mod size;
mod values;
mod workbooks;
mod writing;

use xigua_core::{Dataset, Kind, Value, Values};
use xigua_ingest::{Options, Roles, Source, Training, read};

const FRUIT: &str = "\
id,colour,firmness,sugar,ripe
1,green,hard,0.125,no
2,yellow,soft,0.46,yes
3,green,soft,0.376,yes
4,pale,hard,0.09,no
5,yellow,hard,0.318,yes
6,pale,soft,0.042,no
7,green,hard,0.103,no
8,yellow,soft,0.37,yes
";

fn source(file: impl AsRef<[u8]>) -> Source {
    Source::bytes("file", file.as_ref())
}

fn try_read(file: impl AsRef<[u8]>, options: &Options, roles: &Roles) -> Result<Training, String> {
    read(&source(file), options, roles).map_err(|error| error.to_string())
}

#[track_caller]
fn open(file: impl AsRef<[u8]>) -> Training {
    try_read(file, &Options::default(), &Roles::default()).unwrap()
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    try_read(file, &Options::default(), &Roles::default()).map(|training| training.inspect()).unwrap_err()
}

/// Each feature and then the target, as its cells in words, with `?` for a blank and `!` for an unseen value.
fn cells(data: &Dataset) -> Vec<Vec<String>> {
    let fields = data.schema().features.iter().chain([&data.schema().target]);
    let write = |kind: &Kind, value| match (kind, value) {
        (Kind::Numeric(notation), Value::Number(number)) => notation.write(number),
        (_, Value::Category(Values::UNSEEN)) => "!".into(),
        (Kind::Categorical(names), Value::Category(code)) => names[code as usize].clone(),
        _ => "?".into(),
    };
    let columns = fields.zip(data.features().iter().chain([data.target()]));
    columns.map(|(field, values)| (0..data.len()).map(|row| write(&field.kind, values.get(row))).collect()).collect()
}

fn features(training: &Training) -> Vec<&str> {
    training.dataset.schema().features.iter().map(|field| field.name.as_str()).collect()
}

fn notices(training: &Training) -> String {
    training.report.notices.iter().map(|notice| format!("{notice}\n")).collect()
}

#[track_caller]
fn assert_is_fruit(file: impl AsRef<[u8]>) -> Training {
    let (training, clean) = (open(file), open(FRUIT));
    assert_eq!(cells(&training.dataset), cells(&clean.dataset));
    assert_eq!(training.dataset.schema().features, clean.dataset.schema().features);
    assert_eq!(training.dataset.schema().target, clean.dataset.schema().target);
    training
}

#[track_caller]
fn assert_says(message: &str, words: &[&str]) {
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn headless(text: &str) -> &str {
    text.split_once('\n').unwrap().1
}
