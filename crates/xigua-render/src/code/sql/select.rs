//! Putting the parts of the query together, in the shape that each database can run.

use super::cells::Cell;
use super::dialect::join;
use super::{Dialect, Query};

/// Keeps the optimiser from copying a subquery's expressions into every use of them.
const FENCE: &str = "LIMIT 1 OFFSET 0";

impl Query<'_> {
    /// The whole query, given the quoted names of the columns that it adds.
    pub(super) fn select(&self, added: &[String]) -> String {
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
}
