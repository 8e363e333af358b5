//! A model as a Python module: fixed code that routes a row, and the tree as a flat list, which may be of any depth.

use xigua_core::spelling::{self, DecimalMark, Lookup};
use xigua_core::{Field, Kind, Model, NodeId, Notation, Prediction, Rule, Spelling};

use super::{blank_parts, class_shares};
use crate::wording::safe;

const TEMPLATE: &str = include_str!("template.py");
/// What follows this line in the template is there only so that the template can be checked by itself.
const MODEL_MARK: &str = "# The model.";

/// A module whose `predict(row)` takes a dict and answers as [`Model::answer`] does. It imports only the standard
/// library.
pub fn python(model: &Model) -> String {
    let schema = model.schema();
    let spelling = &schema.spelling;
    let walker = TEMPLATE.split(MODEL_MARK).next().unwrap_or(TEMPLATE);
    let mark = if spelling.decimal == Some(DecimalMark::Comma) { ',' } else { '.' };
    let blanks = spelling.blanks(&Field { name: String::new(), kind: Kind::Numeric(Notation::Number) });
    let target = match schema.target.kind {
        Kind::Categorical(_) => "class",
        Kind::Numeric(Notation::Number) => "number",
        Kind::Numeric(Notation::Date) => "date",
        Kind::Numeric(Notation::DateTime) => "date-time",
        Kind::Numeric(Notation::Time) => "time",
    };
    let mut text = format!(
        "{walker}{MODEL_MARK}\n\
         TARGET = '{target}'\n\
         DECIMAL_MARK = '{mark}'\n\
         BLANKS = frozenset([{}])\n\
         BLANK_NUMBERS: list[float] = [{}]\n\
         CLASSES: list[str] = [{}]\n\
         FEATURES: dict[str, Feature] = {{\n",
        joined(blanks.iter().map(|word| string(word))),
        joined(spelling.blank_numbers().into_iter().map(float)),
        joined(schema.classes().iter().map(|class| string(class))),
    );
    for field in model.tree().features().into_iter().map(|feature| &schema.features[feature]) {
        text += &format!("    {}: {},\n", string(&field.name), feature(field, spelling, &blanks));
    }
    text += "}\nNODES: list[Node] = [\n";
    for id in 0..model.tree().nodes().len() {
        text += &format!("    {},  # {id}\n", node(model, id));
    }
    text + "]\n"
}

fn feature(field: &Field, spelling: &Spelling, all_blanks: &[&str]) -> String {
    let names = match &field.kind {
        Kind::Numeric(Notation::Number) => return "Feature('number', BLANKS)".to_owned(),
        Kind::Numeric(Notation::Date | Notation::DateTime) => return "Feature('date', BLANKS)".to_owned(),
        Kind::Numeric(Notation::Time) => return "Feature('time', BLANKS)".to_owned(),
        Kind::Categorical(names) => names,
    };
    let own_blanks = spelling.blanks(field);
    let values = joined(all_blanks.iter().filter(|word| !own_blanks.contains(word)).map(|word| string(word)));
    let blanks = if values.is_empty() { "BLANKS".to_owned() } else { format!("BLANKS - {{{values}}}") };
    let (folds, lookup) = (spelling.folds(field), Lookup::new(field, spelling));
    let entries = names.iter().zip(0..).flat_map(|(name, code)| {
        let folded = Some(spelling::fold(name)).filter(|folded| folds && folded != name);
        // Padded with zeros, the text equals no category's name, so the lookup matches it by its value alone.
        let number = name.parse::<f64>().ok().filter(|number| lookup.code(&format!("{number:+040}")) == code);
        let keys = [Some(string(name)), folded.as_deref().map(string), number.map(float)];
        keys.into_iter().flatten().map(move |key| format!("{key}: {}", string(name)))
    });
    format!("Feature('category', {blanks}, {{{}}}, {})", joined(entries), if folds { "True" } else { "False" })
}

fn node(model: &Model, id: NodeId) -> String {
    let tree = model.tree();
    let answer = match tree.prediction(id) {
        Prediction::Number(number) => float(number),
        class => string(&model.label(class)),
    };
    let shares = joined(class_shares(tree, id).map(|(class, share)| format!("{class}: {}", float(share))));
    let Some(split) = &tree.nodes()[id].split else { return format!("Node({answer}, {{{shares}}})") };
    let field = &model.schema().features[split.feature];
    let known = match split.rule {
        Rule::Threshold(threshold) => format!("({}, {}, {})", float(threshold), tree.child(id, 0), tree.child(id, 1)),
        Rule::Presence => tree.child(id, 0).to_string(),
        Rule::Values(_) | Rule::Groups(_) => {
            let entry = |(code, to)| format!("{}: {}", string(&field.categories()[code as usize]), tree.child(id, to));
            format!("{{{}}}", joined(split.category_branches().into_iter().map(entry)))
        }
    };
    let blank = blank_parts(tree, id, split).into_iter().map(|(child, part)| format!("{child}: {}", float(part)));
    format!("Node({answer}, {{{shares}}}, {}, {known}, {{{}}})", string(&field.name), joined(blank))
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// A string literal.
pub(crate) fn string(text: &str) -> String {
    // The escapes that `safe` writes are Python's own.
    format!("'{}'", safe(&text.replace('\\', r"\\").replace('\'', r"\'")))
}

/// A literal that Python reads as exactly this number.
pub(crate) fn float(number: f64) -> String {
    // `inf` is a name that would need importing; a literal too large for a float is the same value.
    format!("{number:?}").replace("inf", "1e999")
}
