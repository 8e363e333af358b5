//! A model as one `SELECT`: read the cells, follow one path, and blend several where blanks spread a row.

mod blend;
mod case;
mod cells;
mod dialect;
mod tables;

use std::collections::BTreeMap;

use xigua_core::{Kind, Model, NodeId, Notation, Prediction, Task};

use self::cells::Cell;
pub use self::dialect::Dialect;
use self::dialect::join;
use super::{Error, Limit, blank_parts};

/// One `SELECT` of all columns of `table` plus `prediction`, which is what [`Model::answer`] gives for the row.
///
/// A dot in `table` separates a schema from the table's own name.
pub fn sql(model: &Model, dialect: Dialect, table: &str) -> Result<String, Error> {
    let tree = model.tree();
    let table = table.split('.').map(|part| dialect.identifier(part)).collect::<Result<Vec<_>, _>>()?.join(".");
    let query = Query::new(model, dialect)?;
    let spreads =
        |id: NodeId| tree.nodes()[id].split.as_ref().is_some_and(|split| blank_parts(tree, id, split).len() > 1);
    let blends = (0..tree.nodes().len()).any(spreads);
    let within = |what, limit, needed| {
        if needed > limit { Err(Error::TooLarge { dialect, what, limit, needed }) } else { Ok(()) }
    };
    if blends && !query.answers_numbers() && model.schema().task() == Task::Regression {
        return Err(Error::BlendedDates);
    }
    within(Limit::Columns, dialect.max_columns(), query.cells.len() + 1)?;
    within(Limit::Recursion, dialect.max_steps(), if blends { tree.depth() } else { 0 })?;
    Ok(query.select(&table, &query.case(), blends))
}

struct Query<'a> {
    model: &'a Model,
    dialect: Dialect,
    /// The features that the tree asks about, by position.
    cells: BTreeMap<usize, Cell>,
}

impl<'a> Query<'a> {
    fn new(model: &'a Model, dialect: Dialect) -> Result<Self, Error> {
        let (schema, features) = (model.schema(), model.tree().features());
        let mut texts =
            features.iter().flat_map(|&feature| schema.features[feature].categories()).chain(schema.classes());
        if let Some(text) = texts.find(|text| dialect == Dialect::Postgres && text.contains('\0')) {
            return Err(Error::Unwritable { dialect, text: text.clone() });
        }
        let cell = |&at: &usize| Ok((at, Cell::new(at, &schema.features[at], &schema.spelling, dialect)?));
        Ok(Self { model, dialect, cells: features.iter().map(cell).collect::<Result<_, Error>>()? })
    }

    fn select(&self, table: &str, case: &str, blends: bool) -> String {
        if self.cells.is_empty() {
            return format!("SELECT input.*, {case} AS prediction FROM {table} AS input;\n");
        }
        let readings = self.cells.values().map(|cell| format!("\n    {} AS {}", cell.reading, cell.name));
        let null = self.hides_constants().then(|| "\n    NULL AS x_null".to_owned());
        let readings = readings.chain(null).collect::<Vec<_>>().join(",");
        let names = join(self.cells.values().map(|cell| cell.name.clone()));
        if blends && self.dialect == Dialect::Duckdb {
            // DuckDB runs a subquery for all rows at once, as a join, which would shuffle them.
            return format!(
                "SELECT * EXCLUDE (x_row, x_single, {names}), COALESCE(x_single, {}) AS prediction\n\
                 FROM (SELECT *, {case} AS x_single\n\
                 FROM (SELECT input.*, row_number() OVER () AS x_row,{readings}\n  FROM {table} AS input))\n\
                 ORDER BY x_row;\n",
                self.blend(Some("x_single")),
            );
        }
        let mut answer = if blends { format!("COALESCE({case},\n  {})", self.blend(None)) } else { case.to_owned() };
        if self.dialect == Dialect::Postgres && self.answers_numbers() {
            answer = self.dialect.to_double(&answer);
        }
        match self.dialect {
            Dialect::Duckdb | Dialect::Spark => {
                let without = if self.dialect == Dialect::Spark { "EXCEPT" } else { "EXCLUDE" };
                format!(
                    "SELECT * {without} ({names}), {answer} AS prediction\n\
                     FROM (SELECT input.*,{readings}\n  FROM {table} AS input);\n"
                )
            }
            Dialect::Sqlite | Dialect::Postgres | Dialect::Mysql => {
                // Without this, PostgreSQL copies a cell's reading into every test of it.
                let fence = if self.dialect == Dialect::Postgres { "\n  OFFSET 0" } else { "" };
                format!(
                    "SELECT input.*, (SELECT {answer}\n  FROM (SELECT{readings}{fence}) AS cells) AS prediction\n\
                     FROM {table} AS input;\n"
                )
            }
        }
    }

    /// SQLite compares each constant in a test with every earlier one, which takes minutes for 100,000 thresholds.
    /// So a large tree writes each as `ifnull(x_null, threshold)`, which is not a constant.
    fn hides_constants(&self) -> bool {
        self.dialect == Dialect::Sqlite && self.model.tree().nodes().len() > 4000
    }

    fn answers_numbers(&self) -> bool {
        self.model.schema().target.kind == Kind::Numeric(Notation::Number)
    }

    fn answer(&self, id: NodeId) -> String {
        self.literal(self.model.tree().prediction(id))
    }

    fn literal(&self, prediction: Prediction) -> String {
        match prediction {
            Prediction::Number(number) if self.answers_numbers() => self.dialect.number(number),
            class_or_date => self.dialect.string(&self.model.label(class_or_date)),
        }
    }
}
