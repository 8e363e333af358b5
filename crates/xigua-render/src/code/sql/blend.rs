//! Walking the [tables](super::tables) to blend the leaves that a row with blanks reaches.

use xigua_core::{Prediction, Task, Tree};

use super::dialect::join;
use super::tables::{ROUTE, Tables, VOTE};
use super::{Dialect, Query};

/// Whether the row at `walk` takes `route`.
const TAKES: &str = "CASE WHEN walk.cell IS NULL THEN route.share > 0 \
                     ELSE COALESCE(walk.cell > route.low, TRUE) AND COALESCE(walk.cell <= route.high, TRUE) END";
/// The part of the row that does.
const PART: &str = "CASE WHEN walk.cell IS NULL THEN walk.part * route.share ELSE walk.part END";

impl Query<'_> {
    /// Gives the blended answer. The work is skipped unless `single`, the answer of one path, is NULL.
    pub(super) fn blend(&self, single: Option<&str>) -> String {
        let tables = self.tables();
        let root = self.model.tree().nodes()[Tree::ROOT].split.as_ref().map(|split| self.routed_value(split.feature));
        let arm = |&feature: &usize| format!("\n          WHEN {feature} THEN {}", self.routed_value(feature));
        let walk = Walk {
            first_cell: root.unwrap_or_default(),
            next_cell: format!("CASE route.feature{} END", self.cells.keys().map(arm).collect::<String>()),
        };
        if self.dialect == Dialect::Spark {
            self.by_arrays(&tables, &walk)
        } else {
            self.by_recursion(&tables, &walk, single)
        }
    }

    fn by_recursion(&self, tables: &Tables, Walk { first_cell, next_cell }: &Walk, single: Option<&str>) -> String {
        let (with, routes, votes) = if self.dialect == Dialect::Postgres {
            // It would scan a table at every step, but it can index into JSON.
            let routes = documents("route", &tables.routes, ROUTE, "walk.place");
            (String::new(), routes, documents("vote", &tables.votes, VOTE, "(-1 - walk.place)"))
        } else {
            let with = self.values("route", &tables.routes, ROUTE) + &self.values("vote", &tables.votes, VOTE);
            (with, "JOIN route ON route.place = walk.place".into(), "JOIN vote ON vote.place = walk.place".into())
        };
        let whole = self.dialect.to_double("1");
        let only_if_needed = single.map_or(String::new(), |single| format!(" WHERE {single} IS NULL"));
        let ends = format!("FROM walk {votes}");
        let answer = match self.model.schema().task() {
            Task::Regression => format!("SELECT SUM(walk.part * vote.share) {ends}"),
            Task::Classification => format!(
                "SELECT {} FROM (
      SELECT vote.class, SUM(walk.part * vote.share) AS p, MAX(SUM(walk.part * vote.share)) OVER () AS best
      {ends} GROUP BY vote.class
    ) AS total WHERE total.p + 1e-6 >= total.best",
                self.class_name("MIN(total.class)")
            ),
        };
        format!(
            "(WITH RECURSIVE{with}
    walk(place, part, cell) AS (
      SELECT {}, {whole}, {first_cell}{only_if_needed}
      UNION ALL
      SELECT route.child, {PART},
        {next_cell}
      FROM walk {routes}
      WHERE {TAKES})
    {answer})",
            if self.dialect == Dialect::Mysql { "CAST(0 AS SIGNED)" } else { "0" },
        )
    }

    /// A table for a `WITH` clause.
    fn values<const N: usize>(&self, name: &str, places: &[Vec<[String; N]>], columns: [&str; N]) -> String {
        let row = if self.dialect == Dialect::Mysql { "ROW" } else { "" };
        let rows: Vec<_> =
            places.iter().flatten().map(|cells| format!("\n      {row}({})", cells.join(", "))).collect();
        format!("\n    {name}({}) AS (VALUES{}),", columns.join(", "), rows.join(","))
    }

    /// Spark cannot recurse within a row, so it maps an array of places one level down, as often as the tree is deep.
    fn by_arrays(&self, tables: &Tables, Walk { first_cell, next_cell }: &Walk) -> String {
        let (routes, votes) = (arrays(&tables.routes, ROUTE), arrays(&tables.votes, VOTE));
        let classes = self.model.schema().classes().len();
        let answer = match self.model.schema().task() {
            Task::Regression => "totals[0]".to_owned(),
            Task::Classification => {
                self.class_name("array_position(transform(totals, p -> p + 1e-6 >= array_max(totals)), TRUE) - 1")
            }
        };
        format!(
            "aggregate(
    flatten(transform(
      aggregate(sequence(1, {}), array(named_struct('place', 0, 'part', 1e0, 'cell', {first_cell})),
        (walks, level) -> flatten(transform(walks, walk -> IF(walk.place < 0, array(walk), transform(
          filter({routes}[walk.place], route -> {TAKES}),
          route -> named_struct('place', route.child, 'part', {PART}, 'cell', {next_cell})))))),
      walk -> transform({votes}[-1 - walk.place], vote -> named_struct('class', vote.class, 'p', walk.part * vote.share)))),
    array_repeat(0e0, {}),
    (totals, vote) -> transform(totals, (p, class) -> IF(class = vote.class, p + vote.p, p)),
    totals -> {answer})",
            self.model.tree().depth(),
            classes.max(1),
        )
    }

    fn class_name(&self, code: &str) -> String {
        let arm = |code| format!("WHEN {code} THEN {} ", self.literal(Prediction::Class(code)));
        format!("CASE {code} {}END", (0..self.model.schema().classes().len() as u32).map(arm).collect::<String>())
    }
}

/// How a walk gets the value that the root asks about, and the one that the end of a route does.
struct Walk {
    first_cell: String,
    next_cell: String,
}

/// An array of rows for each place.
fn arrays<const N: usize>(places: &[Vec<[String; N]>], columns: [&str; N]) -> String {
    let rows = |rows: &Vec<[String; N]>| join(rows.iter().map(|cells| format!("({})", cells.join(", "))));
    let places: Vec<_> = places.iter().map(|place| format!("\n        array({})", rows(place))).collect();
    let kind = |column| if is_double(column) { "DOUBLE" } else { "INT" };
    let fields = join(columns.map(|column| format!("{column}: {}", kind(column))));
    format!("CAST(array({}) AS ARRAY<ARRAY<STRUCT<{fields}>>>)", places.join(","))
}

/// A join to the rows of the place at `index` of a JSON array. A negative index, which would wrap round, finds none.
fn documents<const N: usize>(name: &str, places: &[Vec<[String; N]>], columns: [&str; N], index: &str) -> String {
    let object = |cells: &[String; N]| {
        format!("{{{}}}", join(columns.iter().zip(cells).skip(1).map(|(column, cell)| format!("\"{column}\": {cell}"))))
    };
    let places: Vec<_> = places.iter().map(|rows| format!("\n        [{}]", join(rows.iter().map(object)))).collect();
    let field = |&column: &&str| format!("{column} {}", if is_double(column) { "float8" } else { "integer" });
    format!(
        "CROSS JOIN jsonb_to_recordset(CASE WHEN {index} >= 0 THEN jsonb '[{}]' -> {index} END)\n        AS {name}({})",
        places.join(","),
        join(columns.iter().skip(1).map(field)),
    )
}

fn is_double(column: &str) -> bool {
    matches!(column, "low" | "high" | "share")
}
