//! `--class-weight`, as it is typed.

use xigua::ClassWeights;

use super::COMMAS;

pub fn parse(text: &str) -> Result<ClassWeights, &'static str> {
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
