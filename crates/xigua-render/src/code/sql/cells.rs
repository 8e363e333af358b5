//! SQL that reads a column as `predict` reads a cell, whether the table holds it as text or by type.

use xigua_core::spelling::{self, DecimalMark, Lookup};
use xigua_core::{Field, Kind, Notation, Spelling};

use super::Dialect;
use super::dialect::join;
use crate::code::Error;

/// A feature, as the rest of the query sees it.
pub(super) struct Cell {
    /// The name under which its value is known.
    pub name: String,
    /// Gives the value: a double, one of `categories`, an unseen text, or NULL for a blank.
    pub reading: String,
    /// What each category reads as, by code.
    pub categories: Vec<String>,
}

impl Cell {
    pub fn new(position: usize, field: &Field, spelling: &Spelling, dialect: Dialect) -> Result<Self, Error> {
        // Qualified, since SQLite takes an unknown bare name in quotes for a string.
        let column = format!("input.{}", dialect.identifier(&field.name)?);
        let letters = field.name.chars().filter(|&letter| letter.is_alphanumeric() && letter <= '\u{ffff}');
        let name = dialect.identifier(&format!("x{}_{}", position + 1, letters.take(16).collect::<String>()))?;
        let reader = Reader { field, spelling, dialect, column };
        let (reading, categories) = match field.kind {
            Kind::Numeric(Notation::Number) => (reader.number(), Vec::new()),
            Kind::Numeric(notation) => (reader.milliseconds(notation), Vec::new()),
            Kind::Categorical(_) => reader.category(),
        };
        Ok(Self { name, reading, categories })
    }
}

struct Reader<'a> {
    field: &'a Field,
    spelling: &'a Spelling,
    dialect: Dialect,
    column: String,
}

impl Reader<'_> {
    /// The cell as text, trimmed unless a category needs its spaces.
    fn text(&self) -> String {
        let column = &self.column;
        let text = match self.dialect {
            Dialect::Mysql => format!("CAST({column} AS CHAR CHARACTER SET utf8mb4) COLLATE utf8mb4_0900_bin"),
            Dialect::Spark => format!("CAST({column} AS STRING)"),
            _ => format!("CAST({column} AS TEXT)"),
        };
        let spaces = self.dialect.string(" \t\r\n\u{a0}\u{3000}");
        match self.dialect {
            _ if self.field.categories().iter().any(|name| spelling::trim(name) != name) => text,
            Dialect::Mysql => format!("REGEXP_REPLACE({text}, '^[[:space:]]+|[[:space:]]+$', '')"),
            Dialect::Sqlite | Dialect::Duckdb => format!("trim({text}, {spaces})"),
            Dialect::Postgres | Dialect::Spark => format!("btrim({text}, {spaces})"),
        }
    }

    /// A test that the column is of one of these types. MySQL has none.
    fn is_typed(&self, types: &str) -> String {
        match self.dialect {
            Dialect::Postgres => format!("CAST(pg_typeof({}) AS TEXT) IN ({types})", self.column),
            _ => format!("lower(typeof({})) IN ({types})", self.column),
        }
    }

    /// `CASE` with the arms `first`, an arm for blanks, and then `value`.
    fn unless_blank(&self, first: &[String], value: &str) -> String {
        let numbers = self.spelling.blank_numbers().into_iter().map(|number| format!("{number:?}"));
        let words = self.spelling.blanks(self.field).into_iter().map(str::to_owned);
        let words = words.chain(numbers.filter(|number| !self.field.categories().contains(number)));
        let blank =
            format!("WHEN {} IN ({}) THEN NULL", self.text(), join(words.map(|word| self.dialect.string(&word))));
        let arms: Vec<_> = first.iter().cloned().chain([blank, format!("ELSE {value} END")]).collect();
        format!("CASE\n      {}", arms.join("\n      "))
    }

    fn number(&self) -> String {
        let Self { dialect, column, .. } = self;
        let mut text = format!("replace({}, '%', 'e-2')", self.text());
        if self.spelling.decimal == Some(DecimalMark::Comma) {
            text = format!("replace({text}, ',', '.')");
        }
        let mut parsed = dialect.to_double(&text);
        // These two cast any text to some number without complaint.
        if *dialect == Dialect::Sqlite {
            parsed = format!("CASE WHEN {text} = {parsed} THEN {parsed} ELSE {} END", self.failure("a number"));
        } else if *dialect == Dialect::Mysql {
            let is_number = format!("{text} REGEXP '^[-+]?([0-9]+[.]?|[.][0-9])[0-9]*([eE][-+]?[0-9]+)?$'");
            parsed = format!("CASE WHEN {is_number} THEN {parsed} ELSE {} END", self.failure("a number"));
        }
        let first = match dialect {
            Dialect::Mysql => Vec::new(),
            Dialect::Sqlite => vec![format!("WHEN {} THEN {column}", self.is_typed("'real', 'integer'"))],
            _ => {
                let test = self.is_typed("'double', 'double precision', 'bigint', 'integer', 'int'");
                vec![format!("WHEN {test} THEN NULLIF({}, {})", dialect.to_double(column), dialect.to_double("'NaN'"))]
            }
        };
        let blank_numbers = self.spelling.blank_numbers().into_iter().map(|blank| dialect.number(blank));
        blank_numbers.fold(self.unless_blank(&first, &parsed), |number, blank| format!("NULLIF({number}, {blank})"))
    }

    fn milliseconds(&self, notation: Notation) -> String {
        let moment = match (notation, self.dialect) {
            (Notation::Time, Dialect::Mysql) => format!("CONCAT('1970-01-01 ', {})", self.text()),
            (Notation::Time, _) => format!("'1970-01-01 ' || {}", self.text()),
            _ => self.text(),
        };
        let since = match self.dialect {
            Dialect::Sqlite => format!("round((julianday({moment}) - 2440587.5) * 86400000)"),
            Dialect::Duckdb => format!("epoch_ms(CAST({moment} AS TIMESTAMP))"),
            Dialect::Postgres => format!("floor(extract(epoch FROM CAST({moment} AS timestamp)) * 1000)"),
            Dialect::Mysql => format!("floor(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', {moment}) / 1000)"),
            Dialect::Spark => {
                format!("timestampdiff(MILLISECOND, TIMESTAMP_NTZ '1970-01-01', CAST({moment} AS TIMESTAMP_NTZ))")
            }
        };
        let mut since = self.dialect.to_double(&since);
        if matches!(self.dialect, Dialect::Sqlite | Dialect::Mysql) {
            since = format!("COALESCE({since}, {})", self.failure("an ISO date or time"));
        }
        self.unless_blank(&[], &since)
    }

    /// Stops the query unless the cell is NULL. Neither SQLite nor MySQL can raise an error but through bad JSON.
    fn failure(&self, wanted: &str) -> String {
        match self.dialect {
            Dialect::Mysql => format!("JSON_LENGTH(CONCAT('not {wanted}: ', {}))", self.text()),
            _ => format!("json_extract('0', 'not {wanted}: ' || {})", self.column),
        }
    }

    fn category(&self) -> (String, Vec<String>) {
        let Self { field, dialect, .. } = *self;
        let folds = self.spelling.folds(field);
        let has_spaces = field.categories().iter().any(|name| name.contains(char::is_whitespace));
        let fold = |text: String| if folds { self.folded(&text, has_spaces) } else { text };
        let key = |name: &String| match name.to_ascii_lowercase() {
            lower if folds && lower == spelling::fold(name) => dialect.string(&lower),
            // Databases differ on the case of other letters, so each folds both sides in its own way.
            _ => fold(dialect.string(name)),
        };
        let keys: Vec<_> = field.categories().iter().map(key).collect();
        let lookup = Lookup::new(field, self.spelling);
        let meant = |text: &str| keys.get(lookup.code(text) as usize).cloned();
        let (respellings, mut value) = (self.respelt_numbers(meant), fold(self.text()));
        if !respellings.is_empty() {
            value = format!("CASE {} {respellings}ELSE {value} END", self.text());
        }
        (self.unless_blank(&self.booleans(meant), &value), keys)
    }

    /// Arms for categories that a loader has stored as numbers, which turns 01 into 1, or 1 into 1.0.
    fn respelt_numbers(&self, meant: impl Fn(&str) -> Option<String>) -> String {
        let numbers = self.field.categories().iter().filter_map(|name| Some((name, name.parse::<f64>().ok()?)));
        let spellings = numbers.flat_map(|(name, number)| [(name, number.to_string()), (name, format!("{number:.1}"))]);
        let others = spellings.filter(|(name, text)| text != *name && meant(text) == meant(name));
        others.filter_map(|(_, text)| Some(format!("WHEN '{text}' THEN {} ", meant(&text)?))).collect()
    }

    /// Arms for a column of yes and no that a loader has stored as booleans.
    fn booleans(&self, meant: impl Fn(&str) -> Option<String>) -> Vec<String> {
        let (is_boolean, truths) = match self.dialect {
            Dialect::Sqlite => (self.is_typed("'integer'"), ["1", "0"]),
            Dialect::Mysql => (format!("CHARSET({}) = 'binary'", self.column), ["1", "0"]),
            _ => (self.is_typed("'boolean'"), ["true", "false"]),
        };
        let arm = |(truth, words): (&str, [&str; 4])| {
            let key = words.into_iter().find_map(&meant).filter(|_| meant(truth).is_none())?;
            Some(format!("WHEN {is_boolean} AND {} = '{truth}' THEN {key}", self.text()))
        };
        truths.into_iter().zip([["true", "yes", "t", "y"], ["false", "no", "f", "n"]]).filter_map(arm).collect()
    }

    fn folded(&self, text: &str, has_spaces: bool) -> String {
        match self.dialect {
            _ if !has_spaces => format!("lower({text})"),
            Dialect::Sqlite => format!("lower(replace(replace({text}, '  ', ' '), '  ', ' '))"),
            Dialect::Duckdb | Dialect::Postgres => format!("lower(regexp_replace({text}, ' +', ' ', 'g'))"),
            Dialect::Mysql | Dialect::Spark => format!("lower(regexp_replace({text}, ' +', ' '))"),
        }
    }
}
