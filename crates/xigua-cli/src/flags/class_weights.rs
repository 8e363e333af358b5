//! `--class-weight`, as it is typed and as the target spells its classes.

use xigua::core::Schema;
use xigua::{ClassWeights, Value, ingest};

use super::COMMAS;
use crate::summary::first_few;
use crate::{Failure, Result};

const MOST_CLASSES: usize = 10;

pub fn parse(text: &str) -> std::result::Result<ClassWeights, &'static str> {
    if text.eq_ignore_ascii_case("balanced") {
        return Ok(ClassWeights::Balanced);
    }
    let (mut given, mut pending) = (Vec::new(), String::new());
    // A class may hold commas, and signs too (`<=50K`), so a pair ends only at a weight.
    for piece in text.split_inclusive(COMMAS) {
        pending += piece;
        let Some((class, weight)) = pending.trim_end_matches(COMMAS).rsplit_once(['=', '＝']) else { continue };
        let (class, Ok(weight)) = (class.trim().to_owned(), weight.trim().parse::<f64>()) else { continue };
        given.push((class, weight));
        pending.clear();
    }
    if given.is_empty() || !pending.trim().is_empty() {
        return Err("write balanced, or classes with their weights, as in yes=5,no=1");
    }
    Ok(ClassWeights::Given(given))
}

/// Reads each name as a cell of the target is read, so that `1.0` finds the class `1`, and `Yes` finds `yes`.
pub fn respell(given: &mut [(String, f64)], schema: &Schema) -> Result {
    let classes = schema.classes();
    let mut is_named = vec![false; classes.len()];
    for (name, _) in given {
        let read = match ingest::read_answer(name, &schema.target, &schema.spelling) {
            Ok(Value::Category(code)) => Some(code as usize).filter(|&code| code < classes.len()),
            _ => None,
        };
        let Some(code) = classes.iter().position(|class| class == name).or(read) else {
            let classes = first_few(classes.iter().map(|class| format!("{class:?}")), MOST_CLASSES);
            return Err(Failure::Data(format!("--class-weight names {name:?}, but the classes are {classes}")));
        };
        if std::mem::replace(&mut is_named[code], true) {
            return Err(Failure::Usage(format!("--class-weight gives {name:?} two weights; give it one")));
        }
        name.clone_from(&classes[code]);
    }
    Ok(())
}
