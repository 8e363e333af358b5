//! A model as one `SELECT`: read the cells, follow one path, and blend several where blanks spread a row.
//!
//! Each row gets one value, its answer. That is the prediction itself or, if more columns are wanted, a list of
//! numbers (prediction, node, probabilities) which the outermost `SELECT` unpacks. So the tree is written only once.

mod blend;
mod case;
mod categories;
mod cells;
mod dialect;

use std::collections::{BTreeMap, HashSet};

use xigua_core::{Kind, Model, NodeId, Notation, Prediction, Task};

use self::cells::Cell;
pub use self::dialect::Dialect;
use self::dialect::join;
use super::{Error, Limit, blank_parts, probabilities};

/// What a query is for, and what it adds beside `prediction`.
#[derive(Debug, Clone, Copy)]
pub struct SqlOptions<'a> {
    /// The database.
    pub dialect: Dialect,
    /// The table to select from. A dot separates a schema from the table's own name.
    pub table: &'a str,
    /// Add `p_CLASS` for each class, if there are any.
    pub probabilities: bool,
    /// Add `node`, the node that answers.
    pub node: bool,
}

impl Default for SqlOptions<'_> {
    fn default() -> Self {
        Self { dialect: Dialect::default(), table: "data", probabilities: false, node: false }
    }
}

/// One `SELECT` of all columns of a table plus `prediction`, which is what [`Model::answer`] gives for the row.
pub fn sql(model: &Model, options: &SqlOptions) -> Result<String, Error> {
    let (tree, dialect) = (model.tree(), options.dialect);
    let query = Query::new(model, options)?;
    if model.schema().task() == Task::Regression && query.blends && !query.answers_numbers() {
        return Err(Error::BlendedDates);
    }
    let added = query.added_columns()?;
    let within = |what, limit, needed| {
        if needed > limit { Err(Error::TooLarge { dialect, what, limit, needed }) } else { Ok(()) }
    };
    within(Limit::Columns, dialect.max_columns(), query.cells.len() + added.len())?;
    within(Limit::Recursion, dialect.max_steps(), if query.blends { tree.depth() } else { 0 })?;
    Ok(query.select(&added))
}

struct Query<'a> {
    model: &'a Model,
    dialect: Dialect,
    /// The table's name, quoted.
    table: String,
    /// The classes whose probabilities are wanted, in the order of their columns.
    classes: &'a [u32],
    wants_node: bool,
    /// Whether any split spreads a blank over several branches.
    blends: bool,
    /// The features that the tree asks about, by position.
    cells: BTreeMap<usize, Cell>,
}

impl<'a> Query<'a> {
    fn new(model: &'a Model, &SqlOptions { dialect, table, probabilities, node }: &SqlOptions) -> Result<Self, Error> {
        let (tree, schema, features) = (model.tree(), model.schema(), model.tree().features());
        let mut texts =
            features.iter().flat_map(|&feature| schema.features[feature].categories()).chain(schema.classes());
        if let Some(text) = texts.find(|text| dialect == Dialect::Postgres && text.contains('\0')) {
            return Err(Error::Unwritable { dialect, text: text.clone() });
        }
        let cell = |&at: &usize| Ok((at, Cell::new(at, &schema.features[at], &schema.spelling, dialect)?));
        Ok(Self {
            model,
            dialect,
            table: table.split('.').map(|part| dialect.identifier(part)).collect::<Result<Vec<_>, _>>()?.join("."),
            classes: if probabilities { model.class_order() } else { &[] },
            wants_node: node,
            blends: (0..tree.nodes().len()).any(|id| blank_parts(tree, id).len() > 1),
            cells: features.iter().map(cell).collect::<Result<_, Error>>()?,
        })
    }

    /// The quoted name of each added column. As in `predict`, one that the training file had gets `_2`.
    fn added_columns(&self) -> Result<Vec<String>, Error> {
        let schema = self.model.schema();
        let own = schema.features.iter().chain([&schema.target]).map(|field| &field.name);
        // Most databases ignore the case of names.
        let mut taken: HashSet<_> = own.chain(&schema.spelling.columns).map(|name| name.to_lowercase()).collect();
        let classes = self.classes.iter().map(|&class| format!("p_{}", schema.classes()[class as usize]));
        let names = ["prediction".to_owned()].into_iter().chain(classes).chain(self.wants_node.then(|| "node".into()));
        let unique = |name: String| {
            let mut spellings = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
            self.dialect.identifier(&spellings.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default())
        };
        names.map(unique).collect()
    }

    fn select(&self, added: &[String]) -> String {
        let Self { dialect, table, .. } = self;
        let columns = |answer: &str| {
            let values = if self.is_packed() { self.unpack(answer) } else { vec![answer.to_owned()] };
            values.iter().zip(added).map(|(value, name)| format!("{value} AS {name}")).collect::<Vec<_>>().join(",\n  ")
        };
        // A query cannot see which columns the table has, but it can name the new ones where a clash is an error.
        let guard = format!(
            "WHERE NOT EXISTS (SELECT {} /* ambiguous if the table has such a column already */\n  \
             FROM {table} AS existing, (SELECT {}) AS added WHERE 1 = 0)",
            added.join(", "),
            join(added.iter().map(|name| format!("0 AS {name}"))),
        );
        if matches!(dialect, Dialect::Duckdb | Dialect::Spark) {
            return self.select_in_stages(&columns("x_answer"), &guard);
        }
        // MySQL shows a TIMESTAMP in the session's zone, and nothing tells such a column from a DATETIME.
        let has_moments = self.cells.values().any(|cell| cell.is_moment);
        let hint = if *dialect == Dialect::Mysql && has_moments { " /*+ SET_VAR(time_zone = '+00:00') */" } else { "" };
        let answer = self.answer_subquery();
        let (columns, lateral) = match dialect {
            _ if !self.is_packed() => (columns(&answer), String::new()),
            // A table-valued function is SQLite's only lateral join.
            Dialect::Sqlite => {
                (columns("answer.value"), format!(" CROSS JOIN json_each(json_array({answer})) AS answer"))
            }
            _ => (columns("answer.value"), format!(" CROSS JOIN LATERAL (SELECT {answer} AS value {FENCE}) AS answer")),
        };
        format!("SELECT{hint} input.*, {columns}\nFROM {table} AS input{lateral}\n{guard};\n")
    }

    /// The answer as a subquery for each row, for databases whose `*` cannot leave out the working columns.
    fn answer_subquery(&self) -> String {
        let mut answer = self.case();
        if self.blends {
            answer = format!("COALESCE({answer},\n  {})", self.blend(None));
        }
        if self.dialect == Dialect::Postgres && self.answers_numbers() && !self.is_packed() {
            answer = self.dialect.to_double(&answer);
        }
        if self.cells.is_empty() {
            return answer;
        }
        let [texts, values] = self.readings().map(|list| list[1..].to_owned());
        let null = if self.hides_constants() { ",\n    NULL AS x_null" } else { "" };
        format!(
            "(SELECT {answer}\n  FROM (SELECT{values}{null}\n  FROM (SELECT{texts} {FENCE}) AS texts {FENCE}) AS cells)"
        )
    }

    /// Nested `SELECT`s that each add working columns, which the outermost leaves out.
    fn select_in_stages(&self, columns: &str, guard: &str) -> String {
        let [texts, values] = self.readings();
        let mut working: Vec<_> = self.cells.values().flat_map(|cell| [&*cell.text_name, &cell.name]).collect();
        let (mut answer, mut row, mut single, mut order) = (self.case(), "", String::new(), "");
        if self.blends && self.dialect == Dialect::Duckdb {
            // DuckDB runs a subquery for all rows at once, as a join, which would shuffle them.
            (row, single, order) =
                (", row_number() OVER () AS x_row", format!(", {answer} AS x_single"), "\nORDER BY x_row");
            answer = format!("COALESCE(x_single, {})", self.blend(Some("x_single")));
            working.extend(["x_row", "x_single"]);
        } else if self.blends {
            answer = format!("COALESCE({answer},\n  {})", self.blend(None));
        }
        working.push("x_answer");
        let mut rows = format!("(SELECT input.*{row}{texts}\nFROM {} AS input\n{guard}) AS input", self.table);
        for added in [values, single, format!(", {answer} AS x_answer")].iter().filter(|added| !added.is_empty()) {
            rows = format!("(SELECT *{added}\nFROM {rows}) AS input");
        }
        let without = if self.dialect == Dialect::Spark { "EXCEPT" } else { "EXCLUDE" };
        format!("SELECT * {without} ({}), {columns}\nFROM {rows}{order};\n", working.join(", "))
    }

    /// The columns that hold each cell's text, and those that hold its value. A comma comes before each.
    fn readings(&self) -> [String; 2] {
        let text = |cell: &Cell| format!(",\n    {} AS {}", cell.text, cell.text_name);
        let value = |cell: &Cell| format!(",\n    {} AS {}", cell.value, cell.name);
        [self.cells.values().map(text).collect(), self.cells.values().map(value).collect()]
    }

    /// SQLite compares each constant in a test with every earlier one, which takes minutes for 100,000 thresholds.
    /// So a large tree writes each as `ifnull(x_null, threshold)`, which is not a constant.
    fn hides_constants(&self) -> bool {
        self.dialect == Dialect::Sqlite && self.model.tree().nodes().len() > 4000
    }

    fn answers_numbers(&self) -> bool {
        self.model.schema().target.kind == Kind::Numeric(Notation::Number)
    }

    /// Whether an answer is a list: the class's code or the number, the node, and the wanted probabilities.
    fn is_packed(&self) -> bool {
        self.wants_node || !self.classes.is_empty()
    }

    /// The answer for a row that ends whole at this node.
    fn answer(&self, id: NodeId) -> String {
        let first = match self.model.prediction(id) {
            prediction if !self.is_packed() => return self.literal(prediction),
            Prediction::Class(class) => class.into(),
            Prediction::Number(number) => number,
        };
        let shares: BTreeMap<_, _> = probabilities(self.model, id).into_iter().collect();
        let shares = self.classes.iter().map(|class| shares.get(class).copied().unwrap_or(0.0));
        self.dialect.constant_list([first, id as f64].into_iter().chain(shares))
    }

    /// The value of each added column, from a packed answer.
    fn unpack(&self, answer: &str) -> Vec<String> {
        let item = |position| self.dialect.item(answer, position);
        let node = self.dialect.to_integer(&item(1));
        let prediction = match self.model.schema().task() {
            Task::Classification => self.class_name(&self.dialect.to_integer(&item(0))),
            Task::Regression if self.answers_numbers() => item(0),
            // Dates are never blended, so the node tells which it is.
            Task::Regression => {
                self.lookup(&node, (0..self.model.tree().nodes().len()).map(|id| self.model.prediction(id)))
            }
        };
        let probabilities = (2..).take(self.classes.len()).map(item);
        [prediction].into_iter().chain(probabilities).chain(self.wants_node.then_some(node)).collect()
    }

    fn class_name(&self, code: &str) -> String {
        self.lookup(code, (0..self.model.schema().classes().len() as u32).map(Prediction::Class))
    }

    fn lookup(&self, position: &str, predictions: impl Iterator<Item = Prediction>) -> String {
        let arms =
            predictions.enumerate().map(|(at, prediction)| format!("WHEN {at} THEN {} ", self.literal(prediction)));
        format!("CASE {position} {}END", arms.collect::<String>())
    }

    fn literal(&self, prediction: Prediction) -> String {
        match prediction {
            Prediction::Number(number) if self.answers_numbers() => self.dialect.number(number),
            class_or_date => self.dialect.string(&self.model.label(class_or_date)),
        }
    }
}

/// Keeps the optimiser from copying a subquery's expressions into every use of them.
const FENCE: &str = "LIMIT 1 OFFSET 0";
