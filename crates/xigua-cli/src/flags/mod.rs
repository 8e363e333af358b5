//! The groups of flags that several verbs share, and the library settings that they stand for.

mod costs;
mod drawing;
mod judging;
mod learning;
mod reading;
mod showing;
mod steering;

use std::fmt::Debug;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use drawing::Drawing;
pub use judging::Judging;
pub use learning::{Learning, TrainingInput};
pub use reading::{Data, Reading, load_model, source, stdin_once, while_reading};
pub use showing::{Showing, Styling};

/// What parts the items of a list, on Western and Chinese keyboards.
const COMMAS: [char; 3] = [',', '，', '、'];

/// A parser for one of a few named values of a library type, which help and completions then list.
fn one_of<T: Debug + Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).map(move |given| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        choice.expect("clap has checked the name").1
    })
}

/// The same for an enum that names its own values.
fn named<T: strum::VariantArray + Into<&'static str> + Debug + Copy + Send + Sync>() -> impl TypedValueParser<Value = T>
{
    one_of(T::VARIANTS.iter().map(|&one| (one.into(), one)))
}
