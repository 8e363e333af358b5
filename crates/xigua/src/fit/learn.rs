//! One fit, from top to bottom: set rows aside, search, prune, estimate, score and record.

use xigua_builder::Settings;
use xigua_core::messages::message;
use xigua_core::working::{Detail, NodeWorking, Working};
use xigua_core::{Model, Node, Record, Row};
use xigua_prune::Pruner;

use super::pruning::{Pruned, Steps};
use super::search::{Found, search};
use super::table::{Sample, Table};
use super::{Fit, SingleLeafReason, Validation, record};
use crate::sampling::{Parts, weight_of};
use crate::score::{evaluate_rows, score};
use crate::settings::Plan;
use crate::{Error, Pruning};

pub(crate) fn learn(table: &Table, plan: &Plan, rows: &[Row], detail: Option<Detail>) -> Result<Fit, Error> {
    let (data, parts) = (table.data, set_aside(table, plan, rows)?);
    let rows = parts.as_ref().map_or(rows, |parts| &parts.training);
    let validation = parts.as_ref().map(|parts| Sample { data, rows: &parts.held_out }).or(table.validation);
    let settings = plan.learner.settings();
    if rows.is_empty() {
        return Err(Error::NoRows);
    }

    let plan = &plan.for_rows(weight_of(rows));

    let found = search(table, plan, rows, detail)?;
    let Found { tree: grown, method, nodes, rivals, estimates, sizes, cross_validation, mut notices } = found;
    notices.extend(record::memorised_column(plan, data.schema(), &grown));
    // A wider search keeps no working of the grower's, but its nodes are still to be told of.
    let bare = |node: &Node| Some(NodeWorking::bare(plan.growth.criterion.impurity(&node.summary)));
    let nodes = if detail.is_some() && nodes.is_empty() { grown.nodes().iter().map(bare).collect() } else { nodes };
    let (grown_leaves, unpruned) = (grown.leaves(), detail.map(|_| grown.clone()));
    let not_grown = (grown_leaves == 1).then(|| why_not_grown(table, plan, rows)).transpose()?;
    let before =
        validation.map(|sample| score(&plan.model(data, grown.clone())?, sample.data, sample.rows)).transpose()?;

    let pruner = if detail.is_some() { Pruner::new(grown).noting() } else { Pruner::new(grown) };
    let pruned = Steps { table, plan, rows, validation }.prune(pruner, &plan.steps)?;
    let Pruned { pruner: Pruner { tree, origins, decisions, .. }, path, alpha, single_leaf } = pruned;
    let model = estimates.into_iter().try_fold(plan.model(data, tree)?, Model::with_estimates)?;

    let validation = validation.zip(before).map(|(Sample { data, rows }, before)| {
        let evaluation = evaluate_rows(&model, data, rows)?;
        let (held_out, pruned_against) = (parts.is_some(), plan.learner.pruning.is_some_and(Pruning::needs_validation));
        let (rows, after) = (rows.len(), evaluation.score());
        let before = if plan.steps.is_empty() { after } else { before };
        Ok::<_, Error>(Validation { rows, held_out, pruned_against, before, after, evaluation })
    });

    let record = Record {
        settings,
        method,
        sizes,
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
        cross_validation,
        notices,
        alpha,
        stump: not_grown.or(single_leaf),
        working: unpruned.map(|grown| Working { measure, grown, nodes, rivals, decisions, path, origins }),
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

fn why_not_grown(table: &Table, plan: &Plan, rows: &[Row]) -> Result<SingleLeafReason, Error> {
    let root_only = Settings { max_depth: Some(plan.growth.max_depth.unwrap_or(1).min(1)), ..plan.growth };
    let (_, nodes) = table.grower.grow_with_working(rows, &root_only, Detail::LEAST)?;
    Ok(match nodes.into_iter().flatten().find_map(|root| root.stop) {
        Some(stop) => SingleLeafReason::NotGrown(stop),
        None if plan.learner.max_leaves == Some(1) => SingleLeafReason::MaxLeaves,
        None => SingleLeafReason::NoBetterTree,
    })
}
