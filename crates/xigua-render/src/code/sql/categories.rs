//! SQL that finds the category that a cell means, in the order of [`Lookup`]: the text itself, a word for a blank, the
//! same text in another case, spacing or Unicode form, and the same number.

use std::collections::BTreeMap;

use xigua_core::spelling::{self, Lookup};

use super::Dialect;
use super::cells::{Reader, case, spaces};
use super::dialect::join;
use crate::code::{BOOLEAN_WORDS, numeric_categories};

impl Reader<'_> {
    /// Gives the name of the category, NULL for a blank, or else the text.
    pub(super) fn category(&self) -> String {
        let Self { field, dialect, text, .. } = self;
        let is_one_of = |value: &str, names: Vec<&String>| {
            let list = join(names.iter().map(|name| dialect.string(name)));
            (!names.is_empty()).then(|| format!("WHEN {value} IN ({list}) THEN {value}"))
        };
        let (bare, padded) = field.categories().iter().partition(|name| spelling::trim(name) == *name);
        let exact = [is_one_of(&dialect.to_text(&self.column), padded), is_one_of(text, bare)].into_iter().flatten();
        let lookup = Lookup::new(field, self.spelling);
        let arms = exact.chain(self.boolean_arms(&lookup)).chain([self.blank_arm()]).chain(self.number_arms(&lookup));
        case(arms, &self.respelt())
    }

    /// Arms for a column of yes and no, or of 1 and 0, that a loader has stored as booleans.
    fn boolean_arms(&self, lookup: &Lookup) -> Vec<String> {
        let (kind, truths) = match self.dialect {
            Dialect::Sqlite | Dialect::Mysql => ("'integer'", ["0", "1"]),
            _ => ("'boolean'", ["false", "true"]),
        };
        let meant = |text: &str| self.field.categories().get(lookup.code(text) as usize);
        let arm = |(truth, words): (&str, [&str; 5])| {
            let name = self.dialect.string(words.into_iter().find_map(meant).filter(|_| meant(truth).is_none())?);
            Some(format!("WHEN {} AND {} = '{truth}' THEN {name}", self.is_typed(kind), self.text))
        };
        truths.into_iter().zip(BOOLEAN_WORDS).filter_map(arm).collect()
    }

    /// Arms for categories that a loader has stored as numbers, which turns `01` into 1, or `2` into 2.00.
    fn number_arms(&self, lookup: &Lookup) -> Vec<String> {
        let Self { dialect, text, .. } = self;
        let blanks = self.spelling.blank_numbers().into_iter().map(|number| (number, "NULL".to_owned()));
        let names = numeric_categories(self.field, lookup).map(|(number, name)| (number, dialect.string(name)));
        let arms: String =
            blanks.chain(names).map(|(number, name)| format!("WHEN {} THEN {name} ", dialect.number(number))).collect();
        if arms.is_empty() {
            return Vec::new();
        }
        // What 1,500 means depends on the rest of the file.
        let is_grouped = match dialect {
            Dialect::Sqlite => format!("{text} GLOB '*[0-9],[0-9]*' AND {text} NOT GLOB '*[^0-9.,+-]*'"),
            _ => dialect.matches(text, "^[-+]?[0-9.,]*[0-9],[0-9][0-9.,]*$"),
        };
        vec![
            self.number_arm(text, |number| format!("CASE {number} {arms}ELSE {text} END")),
            format!("WHEN {is_grouped} THEN {}", self.failure("clearly one number", false)),
        ]
    }

    /// The category that the text spells in another way, or else the text.
    fn respelt(&self) -> String {
        let Self { field, dialect, text, .. } = self;
        let (folds, capitals) = (self.spelling.folds(field), self.capitals());
        let key = |name: &str| {
            if !folds {
                return dialect.string(name);
            } else if *dialect != Dialect::Sqlite && name.chars().any(|letter| capitals.contains_key(&letter)) {
                // Databases differ on letters such as İ, so each folds both sides in its own way.
                return self.folded(&dialect.string(name), &capitals);
            }
            let lower = |letter: char| capitals.get(&letter).copied().unwrap_or(letter.to_ascii_lowercase());
            dialect
                .string(&name.split_whitespace().collect::<Vec<_>>().join(" ").chars().map(lower).collect::<String>())
        };
        let mut arms = String::new();
        for name in field.categories() {
            for form in self.spelling.forms(name).iter().filter(|form| folds || *form != name) {
                arms += &format!("WHEN {} THEN {} ", key(form), dialect.string(name));
            }
        }
        let subject = if folds { self.folded(text, &capitals) } else { text.clone() };
        if arms.is_empty() { text.clone() } else { format!("CASE {subject}\n        {arms}ELSE {text} END") }
    }

    /// The lower case of each capital outside ASCII that could stand in a category. Final sigma counts as a capital.
    fn capitals(&self) -> BTreeMap<char, char> {
        let forms: String = self.field.categories().iter().flat_map(|name| self.spelling.forms(name)).collect();
        let pairs = forms.chars().filter(|letter| !letter.is_ascii()).flat_map(|letter| {
            let upper = letter.to_uppercase().next().filter(|upper| !upper.is_ascii()).unwrap_or(letter);
            let lower = upper.to_lowercase().next().unwrap_or(letter);
            [(upper, lower), (letter, lower)]
        });
        pairs.filter(|(from, to)| from != to).collect()
    }

    /// The text in lower case, with one space for each run of white space.
    fn folded(&self, text: &str, capitals: &BTreeMap<char, char>) -> String {
        let (dialect, spaces) = (self.dialect, spaces(char::is_whitespace));
        let has_spaces = self.field.categories().iter().any(|name| name.contains(char::is_whitespace));
        let (lower, run) = (format!("lower({text})"), dialect.string(&format!("[{spaces}]+")));
        let lower = match dialect {
            _ if capitals.is_empty() && !has_spaces => return lower,
            // Its `lower` knows only ASCII, and it cannot replace a pattern, so it goes letter by letter.
            Dialect::Sqlite => {
                let arms: String = capitals.iter().map(|(from, to)| format!("WHEN '{from}' THEN '{to}' ")).collect();
                let rest = format!("ltrim(rest, {})", dialect.string(&spaces));
                return format!(
                    "(WITH RECURSIVE folding(done, rest) AS (SELECT '', {lower} UNION ALL
          SELECT done || iif({rest} = rest, '', ' ')
            || CASE substr({rest}, 1, 1) WHEN '' THEN '' {arms}ELSE substr({rest}, 1, 1) END, substr({rest}, 2)
          FROM folding WHERE rest <> '') SELECT done FROM folding WHERE rest = '')"
                );
            }
            // In the C locale, neither does this one's.
            Dialect::Postgres if !capitals.is_empty() => {
                let (from, to): (String, String) = capitals.iter().unzip();
                format!("translate({lower}, '{from}', '{to}')")
            }
            _ => lower,
        };
        match dialect {
            _ if !has_spaces => lower,
            Dialect::Duckdb | Dialect::Postgres => format!("regexp_replace({lower}, {run}, ' ', 'g')"),
            _ => format!("regexp_replace({lower}, {run}, ' ')"),
        }
    }
}
