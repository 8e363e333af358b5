//! One fit, from top to bottom: set rows aside, choose, grow, prune, score and record.

use xigua_core::messages::message;
use xigua_core::working::{Detail, NodeWorking, Stop, Working};
use xigua_core::{Dataset, Record, Row, Tree};
use xigua_prune::Pruner;

use super::pruning::{Pruned, Steps};
use super::table::{Sample, Table};
use super::{Fit, SingleLeafReason, Validation, auto, record};
use crate::sampling::{InnerFolds, Parts, units, weight_of};
use crate::score::{evaluate_rows, score};
use crate::settings::{Plan, Search, Step};
use crate::{Error, Pruning};

/// How many trees a fit of `plan` on this many rows grows, for reporting progress.
pub(crate) fn trees(plan: &Plan, data: &Dataset, rows: &[Row]) -> usize {
    let rows = units(data, rows);
    1 + match plan.search {
        Search::Auto => auto::trees(plan, data, rows),
        Search::Greedy if plan.steps.contains(&Step::CostComplexity(None)) => InnerFolds::count(data, rows),
        Search::Greedy => 0,
    }
}

pub(crate) fn learn(table: &Table, plan: &Plan, rows: &[Row], detail: Option<Detail>) -> Result<Fit, Error> {
    let (data, parts) = (table.data, set_aside(table, plan, rows)?);
    let rows = parts.as_ref().map_or(rows, |parts| &parts.training);
    let validation = parts.as_ref().map(|parts| Sample { data, rows: &parts.held_out }).or(table.validation);
    let settings = plan.learner.settings();
    if rows.is_empty() {
        return Err(Error::NoRows);
    }

    let plan = plan.for_rows(weight_of(rows));
    let plan = &if plan.search == Search::Auto { auto::choose(table, &plan, rows)? } else { plan };

    let (grown, nodes) = grow(table, plan, rows, detail)?;
    let (grown_leaves, unpruned) = (grown.leaves(), detail.map(|_| grown.clone()));
    let not_grown = (grown_leaves == 1).then(|| why_not_grown(table, plan, rows)).transpose()?;
    let before =
        validation.map(|sample| score(&plan.model(data, grown.clone())?, sample.data, sample.rows)).transpose()?;

    let pruner = if detail.is_some() { Pruner::new(grown).noting() } else { Pruner::new(grown) };
    let pruned = Steps { table, plan, rows, validation }.prune(pruner, &plan.steps)?;
    let Pruned { pruner: Pruner { tree, origins, decisions, .. }, path, alpha, single_leaf } = pruned;
    let model = plan.model(data, tree)?;

    let validation = validation.zip(before).map(|(Sample { data, rows }, before)| {
        let evaluation = evaluate_rows(&model, data, rows)?;
        let (held_out, pruned_against) = (parts.is_some(), plan.learner.pruning.is_some_and(Pruning::needs_validation));
        let (rows, after) = (rows.len(), evaluation.score());
        Ok::<_, Error>(Validation { rows, held_out, pruned_against, before, after, evaluation })
    });

    let record = Record {
        settings,
        rows: Some(rows.len()),
        grown_leaves: Some(grown_leaves),
        alpha,
        ..record::of(&model, plan, &path)
    };
    let (measure, decisions) = (plan.growth.criterion.measure(), decisions.unwrap_or_default());
    Ok(Fit {
        rows: rows.len(),
        grown_leaves,
        validation: validation.transpose()?,
        alpha,
        stump: not_grown.or(single_leaf),
        working: unpruned.map(|grown| Working { measure, grown, nodes, decisions, path, origins }),
        model: model.with_record(record),
        training: parts.map(|parts| parts.training),
    })
}

fn set_aside(table: &Table, plan: &Plan, rows: &[Row]) -> Result<Option<Parts>, Error> {
    match (table.validation, plan.holdout) {
        (Some(_), _) if plan.learner.holdout.is_some() => Err(Error::Setting(message!("two-validations"))),
        (None, Some(share)) => {
            let parts = Parts::holding_out(table.data, rows, share, plan.learner.seed);
            if parts.held_out.is_empty() { Err(Error::too_few(table.data, rows)) } else { Ok(Some(parts)) }
        }
        _ => Ok(None),
    }
}

fn grow(
    table: &Table,
    plan: &Plan,
    rows: &[Row],
    detail: Option<Detail>,
) -> Result<(Tree, Vec<Option<NodeWorking>>), Error> {
    Ok(match detail {
        Some(detail) => table.grower.grow_with_working(rows, &plan.growth, detail)?,
        None => (table.grower.grow(rows, &plan.growth)?, Vec::new()),
    })
}

fn why_not_grown(table: &Table, plan: &Plan, rows: &[Row]) -> Result<SingleLeafReason, Error> {
    let (_, nodes) = grow(table, plan, rows, Some(Detail::LEAST))?;
    Ok(SingleLeafReason::NotGrown(nodes.into_iter().flatten().find_map(|root| root.stop).unwrap_or(Stop::NoSplit)))
}
