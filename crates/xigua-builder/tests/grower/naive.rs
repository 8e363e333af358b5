//! A learner that scores every split of every column from scratch, straight from the written rules.
//!
//! It shares no arithmetic with the grower. It checks a grown tree node by node, which is the same as growing its own.

use std::collections::BTreeMap;

use xigua_builder::{Criterion, Missing, Settings, Splits};
use xigua_core::{Blanks, Dataset, Division, Labels, Row, Rule, Split, Summary, Tree, Value, Values};

const TIE: f64 = 1e-12;
const SLACK: f64 = 1e-6;

/// Class weights; or for regression the weight, and the sums of the targets and of their squares.
#[derive(Clone)]
struct Totals(Vec<f64>);

impl Totals {
    fn plus(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a + b).collect())
    }
}

/// A split that is open to a column. For a threshold, `gap` holds the values on either side.
#[derive(Clone)]
struct Choice {
    rule: Rule,
    gap: Option<(f64, f64)>,
    blanks: Option<u32>,
    gain: f64,
    weights: Vec<f64>,
}

pub struct Naive<'a> {
    pub data: &'a Dataset,
    pub rows: &'a [Row],
    pub settings: Settings,
}

/// One column at one node.
struct Column<'a> {
    naive: &'a Naive<'a>,
    weight: f64,
    none: Totals,
    /// Each value, ascending, with its totals.
    values: Vec<(f64, Totals)>,
    blank: Option<Totals>,
}

impl Naive<'_> {
    /// Panics unless `tree` is what the rules give.
    pub fn check(&self, tree: &Tree) {
        let mut pending = vec![(Tree::ROOT, self.rows.to_vec())];
        while let Some((id, rows)) = pending.pop() {
            let (node, summary) = (&tree.nodes()[id], Summary::of(self.data, &rows));
            if self.is_release8() && summary.weight < SLACK {
                assert!(node.summary.is_empty(), "node {id}");
                continue;
            }
            assert!((node.summary.weight - summary.weight).abs() <= 1e-9 * summary.weight, "node {id}");
            assert!(
                (node.summary.errors() - summary.errors()).abs() <= 1e-9 * (summary.weight + summary.errors()),
                "node {id}"
            );
            let want = if self.stops(&rows, &summary, tree.depth_of(id)) { None } else { self.choose(&rows, &summary) };
            let got = node.split.as_ref();
            assert_eq!(
                got.map(|split| split.feature),
                want.as_ref().map(|want| want.0),
                "node {id}, {} rows",
                rows.len()
            );
            let (Some(split), Some((_, want))) = (got, want) else { continue };
            self.check_split(split, &want, id);
            pending.extend(tree.children(id).zip(Division::of_training(split, self.data, &rows).branches));
        }
    }

    fn check_split(&self, split: &Split, want: &Choice, id: usize) {
        match (&split.rule, want.gap) {
            (Rule::Threshold(threshold), Some((low, high))) => {
                let mut middle = (low + high) / 2.0;
                if self.is_release8() {
                    let values = self.rows.iter().filter_map(|row| self.value(split.feature, row));
                    middle = values.filter(|&value| value <= middle + 1e-9 * (high - low)).fold(low, f64::max);
                }
                assert!((low..high).contains(threshold), "node {id}: {threshold} is not between {low} and {high}");
                assert!((threshold - middle).abs() <= 1e-13 * low.abs().max(high.abs()), "node {id}");
            }
            (rule, _) => assert_eq!(rule, &want.rule, "node {id}"),
        }
        let most = want.weights.iter().copied().fold(0.0, f64::max);
        let heaviest = want.weights.iter().position(|weight| weight + SLACK >= most).unwrap() as u32;
        let blanks = match self.settings.missing {
            Missing::Spread => Blanks::Spread,
            Missing::BestBranch => want.blanks.map_or(Blanks::Heaviest(heaviest), Blanks::Learned),
        };
        assert_eq!(split.blanks, blanks, "node {id}");
    }

    fn is_release8(&self) -> bool {
        matches!(self.settings.criterion, Criterion::CorrectedGainRatio)
    }

    fn value(&self, feature: usize, row: &Row) -> Option<f64> {
        match self.data.features()[feature].get(row.index as usize) {
            Value::Missing => None,
            Value::Number(number) => Some(number),
            Value::Category(code) => Some(code.into()),
        }
    }

    fn stops(&self, rows: &[Row], summary: &Summary, depth: usize) -> bool {
        let target = |row: &Row| self.data.target().get(row.index as usize);
        let lightest = self.rows.iter().fold(1.0, |least, row| row.weight.min(least));
        let sliver = (lightest / 2.0).min(1e-4 * self.rows.iter().map(|row| row.weight).sum::<f64>());
        let sliver = if self.settings.min_leaf.is_some() { SLACK } else { sliver };
        let total: f64 = self.rows.iter().map(|row| row.weight).sum();
        let whole = rows.len() as f64 * total / self.rows.len() as f64;
        let is_in_shreds = self.settings.min_leaf.is_none() && summary.weight < (1e-4 * total).min(whole / 16.0);
        let may_spread = self.settings.missing == Missing::Spread;
        let is_slivers = match summary.labels {
            Labels::Classes(_) => summary.errors() < sliver,
            Labels::Numbers { .. } => summary.weight < 3.0 * sliver,
        };
        rows.iter().all(|row| target(row) == target(&rows[0]))
            || (may_spread && (is_slivers || is_in_shreds))
            || self.settings.max_depth == Some(depth)
            || summary.weight < 2.0 * self.settings.min_leaf.unwrap_or(0.0) - SLACK
    }

    fn choose(&self, rows: &[Row], summary: &Summary) -> Option<(usize, Choice)> {
        let fields = &self.data.schema().features;
        let tie = TIE * if let Labels::Numbers { variance, .. } = summary.labels { variance } else { 1.0 };
        let mut offers = Vec::new();
        for (feature, field) in fields.iter().enumerate() {
            let column = self.column(feature, rows, summary);
            let choices = match self.settings.splits {
                _ if field.is_numeric() => column.thresholds(),
                Splits::Multiway => column.multiways(field.categories().len()),
                Splits::Binary => column.subsets(),
            };
            let best = choices.iter().map(|choice| choice.gain).fold(f64::NEG_INFINITY, f64::max);
            let Some(first) = choices.iter().find(|choice| choice.gain >= best - tie) else { continue };
            let mut choice = Choice { gain: best, ..first.clone() };
            let scored: f64 = choice.weights.iter().sum();
            if self.is_release8() {
                choice.gain *= f64::from(choice.gain * scored >= SLACK);
                if field.is_numeric() {
                    let cuts = choices.iter().filter(|choice| choice.blanks != Some(0)).count().max(1);
                    choice.gain -= (cuts as f64).log2() / summary.weight;
                    if choice.gain < SLACK {
                        continue;
                    }
                }
            }
            let spread = column.blank.as_ref().filter(|_| self.settings.missing == Missing::Spread);
            let parts = [&choice.weights[..], &[spread.map_or(0.0, |blank| self.weight(blank))]].concat();
            offers.push((feature, choice, entropy(&parts)));
        }
        let scores = self.scores(&offers)?;
        let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let winner =
            scores.iter().position(|&score| score >= best - tie).filter(|_| !self.is_release8() || best > SLACK)?;
        Some((offers[winner].0, offers[winner].1.clone()))
    }

    fn scores(&self, offers: &[(usize, Choice, f64)]) -> Option<Vec<f64>> {
        if !matches!(self.settings.criterion, Criterion::GainRatio | Criterion::CorrectedGainRatio) {
            return Some(offers.iter().map(|offer| offer.1.gain).collect());
        }
        let (fields, total) = (&self.data.schema().features, self.rows.iter().map(|row| row.weight).sum::<f64>());
        let is_many = |feature: usize| fields[feature].categories().len() as f64 >= 0.3 * total - SLACK;
        let all_count = !self.is_release8() || (0..fields.len()).all(is_many);
        let gains: Vec<f64> =
            offers.iter().filter(|offer| all_count || !is_many(offer.0)).map(|offer| offer.1.gain).collect();
        let least = gains.iter().sum::<f64>() / gains.len() as f64 - if self.is_release8() { 1e-3 } else { TIE };
        let ratio = |(_, choice, information): &(_, Choice, f64)| {
            if choice.gain >= least { choice.gain / information } else { -1.0 }
        };
        (!gains.is_empty()).then(|| offers.iter().map(ratio).collect())
    }

    fn column(&self, feature: usize, rows: &[Row], summary: &Summary) -> Column<'_> {
        let none = Totals(vec![0.0; self.data.schema().classes().len().max(3)]);
        let mut keyed: Vec<(Option<f64>, &Row)> = rows.iter().map(|row| (self.value(feature, row), row)).collect();
        keyed.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
        let (mut values, mut blank) = (Vec::new(), None);
        for run in keyed.chunk_by(|a, b| a.0 == b.0) {
            let mut totals = none.clone();
            for (_, row) in run {
                match (self.data.target(), &summary.labels) {
                    (Values::Numbers(numbers), Labels::Numbers { mean, .. }) => {
                        let distance = numbers[row.index as usize] - mean;
                        (0..3).for_each(|power| totals.0[power] += row.weight * distance.powi(power as i32));
                    }
                    (Values::Categories(codes), _) => totals.0[codes[row.index as usize] as usize] += row.weight,
                    _ => unreachable!(),
                }
            }
            match run[0].0 {
                Some(value) => values.push((value, totals)),
                None => blank = Some(totals),
            }
        }
        Column { naive: self, weight: summary.weight, none, values, blank }
    }

    fn weight(&self, totals: &Totals) -> f64 {
        if matches!(self.settings.criterion, Criterion::Variance) { totals.0[0] } else { totals.0.iter().sum() }
    }

    /// The weight times the impurity.
    fn mass(&self, totals: &Totals) -> f64 {
        let weight = self.weight(totals);
        match self.settings.criterion {
            _ if weight == 0.0 => 0.0,
            Criterion::Variance => totals.0[2] - totals.0[1].powi(2) / weight,
            Criterion::Gini => weight - totals.0.iter().map(|class| class * class).sum::<f64>() / weight,
            Criterion::Custom(impurity) => weight * impurity(&totals.0),
            _ => weight * entropy(&totals.0),
        }
    }
}

impl Column<'_> {
    fn placed_blank(&self) -> Option<&Totals> {
        self.blank.as_ref().filter(|_| self.naive.settings.missing == Missing::BestBranch)
    }

    fn sum<'t>(&self, parts: impl IntoIterator<Item = &'t Totals>) -> Totals {
        parts.into_iter().fold(self.none.clone(), |sum, part| sum.plus(part))
    }

    fn min_leaf(&self) -> f64 {
        self.naive.settings.min_leaf.unwrap_or(0.0)
    }

    fn choice(&self, rule: Rule, mut branches: Vec<Totals>, blanks: Option<u32>, least: f64) -> Option<Choice> {
        if let (Some(branch), Some(blank)) = (blanks, &self.blank) {
            branches[branch as usize] = branches[branch as usize].plus(blank);
        }
        let weights: Vec<f64> = branches.iter().map(|branch| self.naive.weight(branch)).collect();
        let after: f64 = branches.iter().map(|branch| self.naive.mass(branch)).sum();
        let gain = (self.naive.mass(&self.sum(&branches)) - after) / self.weight;
        let heavy = weights.iter().filter(|&&weight| weight > (least - SLACK).max(0.0)).count();
        (heavy >= 2).then_some(Choice { rule, gap: None, blanks, gain, weights })
    }

    fn presence(&self, least: f64) -> Option<Choice> {
        let known = self.sum(self.values.iter().map(|value| &value.1));
        self.placed_blank().and_then(|_| self.choice(Rule::Presence, vec![known, self.none.clone()], Some(1), least))
    }

    fn thresholds(&self) -> Vec<Choice> {
        let mut rights = vec![self.none.clone()];
        self.values.iter().rev().for_each(|value| rights.push(rights[rights.len() - 1].plus(&value.1)));
        let mut least = self.min_leaf();
        if self.naive.is_release8() {
            let scored = self.naive.weight(&self.sum(rights.last().into_iter().chain(self.placed_blank())));
            least = least.max((0.1 * scored / self.naive.data.schema().classes().len() as f64).min(25.0));
        }
        let (mut left, mut choices) = (self.none.clone(), Vec::new());
        for (pair, right) in self.values.windows(2).zip(rights.iter().rev().skip(1)) {
            left = left.plus(&pair[0].1);
            for &blanks in if self.placed_blank().is_some() { &[Some(1), Some(0)][..] } else { &[None] } {
                let choice = self.choice(Rule::Threshold(f64::NAN), vec![left.clone(), right.clone()], blanks, least);
                choices.extend(choice.map(|choice| Choice { gap: Some((pair[0].0, pair[1].0)), ..choice }));
            }
        }
        choices.extend(self.presence(least));
        choices
    }

    fn multiways(&self, categories: usize) -> Vec<Choice> {
        let mut all: BTreeMap<u32, Totals> =
            self.values.iter().map(|(code, totals)| (*code as u32, totals.clone())).collect();
        for code in (0..categories as u32).filter(|_| categories <= 256) {
            all.entry(code).or_insert(self.none.clone());
        }
        let branch_of = |(code, _): &(f64, Totals)| Some(all.range(..*code as u32).count() as u32);
        let places =
            if self.placed_blank().is_some() { self.values.iter().map(branch_of).collect() } else { vec![None] };
        let choice = |blanks| {
            self.choice(
                Rule::Values(all.keys().copied().collect()),
                all.values().cloned().collect(),
                blanks,
                self.min_leaf(),
            )
        };
        places.into_iter().filter_map(choice).chain(self.presence(self.min_leaf())).collect()
    }

    fn subsets(&self) -> Vec<Choice> {
        let count = self.values.len() + usize::from(self.placed_blank().is_some());
        let choice = |mask: u32| {
            let members = |side| {
                self.values.iter().enumerate().filter(move |(at, _)| mask >> at & 1 == side).map(|(_, value)| value)
            };
            let groups = [1, 0].map(|side| members(side).map(|value| value.0 as u32).collect::<Box<[u32]>>());
            let rule = if groups[1].is_empty() { Rule::Presence } else { Rule::Groups(groups.into()) };
            let branches = [1, 0].map(|side| self.sum(members(side).map(|value| &value.1)));
            self.choice(
                rule,
                branches.into(),
                self.placed_blank().map(|_| 1 - (mask >> (count - 1) & 1)),
                self.min_leaf(),
            )
        };
        (1..1 << count).step_by(2).filter_map(choice).collect()
    }
}

fn entropy(weights: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    weights.iter().filter(|&&weight| weight > 0.0).map(|weight| -weight / total * (weight / total).log2()).sum()
}
