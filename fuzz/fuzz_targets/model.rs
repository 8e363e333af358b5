//! Any bytes load or are refused without a panic, and a model that loads can answer and be saved again.

#![no_main]

use xigua_core::{Model, Value, Values};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = Model::from_json(bytes).inspect_err(|error| drop(error.to_string())) else { return };
    for (number, code) in [(f64::NEG_INFINITY, 0), (0.4, 1), (f64::INFINITY, Values::UNSEEN)] {
        let value = |feature: usize| match model.schema().features[feature].is_numeric() {
            true => Value::Number(number),
            false => Value::Category(code),
        };
        model.label(model.answer(value).prediction);
    }
    model.label(model.answer(|_| Value::Missing).prediction);
    Model::from_json(model.to_json()).expect("a saved model loads");
});
