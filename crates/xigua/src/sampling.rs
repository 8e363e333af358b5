//! Setting rows aside, seeded and stratified: a held-out share, or folds.

use fastrand::Rng;
use xigua_core::{Dataset, Row, Values};

/// Rows to learn from and rows to judge by, each in its first order.
pub(crate) struct Parts {
    pub training: Vec<Row>,
    pub held_out: Vec<Row>,
}

impl Parts {
    /// Holds out about `share` of each class, but never all of one.
    pub fn holding_out(data: &Dataset, rows: &[Row], share: f64, seed: u64) -> Self {
        let mut held = vec![false; rows.len()];
        let mut owed = 0.0;
        for stratum in shuffled_strata(data, rows, seed).iter().filter(|stratum| stratum.len() > 1) {
            owed += share * stratum.len() as f64;
            let count = (owed.round() as usize).min(stratum.len() - 1);
            owed = (owed - count as f64).min(0.5);
            stratum[..count].iter().for_each(|&position| held[position as usize] = true);
        }
        Self::by(rows, |position| held[position])
    }

    fn by(rows: &[Row], is_held: impl Fn(usize) -> bool) -> Self {
        let mut parts = Self { training: Vec::with_capacity(rows.len()), held_out: Vec::new() };
        for (position, &row) in rows.iter().enumerate() {
            if is_held(position) { parts.held_out.push(row) } else { parts.training.push(row) }
        }
        parts
    }
}

/// Rows dealt into folds that are alike in size and in their classes.
pub(crate) struct Folds<'a> {
    rows: &'a [Row],
    /// The fold of each row.
    folds: Vec<u32>,
    pub count: usize,
}

impl<'a> Folds<'a> {
    /// `count` folds, or one for each row if there are fewer.
    pub fn new(data: &Dataset, rows: &'a [Row], count: usize, seed: u64) -> Self {
        let count = count.min(rows.len());
        let mut folds = vec![0; rows.len()];
        for (position, fold) in shuffled_strata(data, rows, seed).into_iter().flatten().zip((0..count as u32).cycle()) {
            folds[position as usize] = fold;
        }
        Self { rows, folds, count }
    }

    /// One fold held out.
    pub fn parts(&self, fold: usize) -> Parts {
        Parts::by(self.rows, |position| self.folds[position] as usize == fold)
    }
}

/// The folds by which a learner tunes itself, within its training rows.
pub(crate) struct InnerFolds<'a> {
    deals: Vec<Folds<'a>>,
}

impl<'a> InnerFolds<'a> {
    pub fn new(data: &Dataset, rows: &'a [Row], seed: u64) -> Self {
        let (deals, folds) = Self::schedule(rows.len());
        Self { deals: (0..deals as u64).map(|deal| Folds::new(data, rows, folds, seed.wrapping_add(deal))).collect() }
    }

    /// How many there are for this many rows.
    pub fn count(rows: usize) -> usize {
        let (deals, folds) = Self::schedule(rows);
        deals * folds
    }

    pub fn len(&self) -> usize {
        self.deals.len() * self.per_deal()
    }

    pub fn parts(&self, fold: usize) -> Parts {
        self.deals[fold / self.per_deal()].parts(fold % self.per_deal())
    }

    /// Into how many folds the rows are dealt.
    pub fn per_deal(&self) -> usize {
        self.deals.first().map_or(0, |deal| deal.count)
    }

    /// How often the rows are dealt, and into how many folds. On a small table one deal is mostly luck.
    fn schedule(rows: usize) -> (usize, usize) {
        match rows {
            0..10 => (0, 0),
            10..300 => (3, 10),
            300..100_000 => (1, 10),
            _ => (1, 5),
        }
    }
}

/// The positions in `rows` of each class, or of each range of a numeric target, in random order.
fn shuffled_strata(data: &Dataset, rows: &[Row], seed: u64) -> Vec<Vec<u32>> {
    let mut strata: Vec<Vec<u32>> = match data.target() {
        Values::Categories(codes) => {
            let mut strata = vec![Vec::new(); data.schema().classes().len() + 1];
            for (position, row) in (0..).zip(rows) {
                strata[(codes[row.index as usize] as usize).min(data.schema().classes().len())].push(position);
            }
            strata
        }
        Values::Numbers(numbers) => {
            let mut order: Vec<_> = rows.iter().map(|row| numbers[row.index as usize]).zip(0..).collect();
            order.sort_by(|a, b| a.0.total_cmp(&b.0));
            let size = rows.len().div_ceil((rows.len() / 20).clamp(1, 10)).max(1);
            order.chunks(size).map(|range| range.iter().map(|&(_, position)| position).collect()).collect()
        }
    };
    let mut random = Rng::with_seed(seed);
    strata.iter_mut().for_each(|stratum| random.shuffle(stratum));
    strata
}

/// The standard error of the mean of `values`.
pub(crate) fn standard_error(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count * (count - 1.0).max(1.0))).sqrt()
}

/// The weight of `rows`.
pub(crate) fn weight_of(rows: &[Row]) -> f64 {
    rows.iter().map(|row| row.weight).sum()
}

#[cfg(test)]
mod tests {
    use xigua_core::{Column, Summary};

    use super::*;

    fn table(counts: &[usize]) -> Dataset {
        let classes = counts.iter().enumerate().flat_map(|(class, &count)| vec![class.to_string(); count]);
        Dataset::new(Vec::new(), Column::categories("class", classes)).unwrap()
    }

    #[test]
    fn a_holdout_keeps_the_classes_in_proportion_and_takes_no_class_whole() {
        let data = table(&[1, 60, 30, 1]);
        let parts = |seed| Parts::holding_out(&data, &data.labelled_rows(), 1.0 / 3.0, seed);
        assert_eq!(Summary::of(&data, &parts(0).held_out).classes(), [(1, 20.0), (2, 10.0)]);
        assert_eq!(parts(0).held_out, parts(0).held_out);
        assert_ne!(parts(0).held_out, parts(1).held_out);
    }

    #[test]
    fn folds_hold_out_each_row_once_and_each_class_evenly() {
        let data = table(&[50, 20]);
        let rows = data.labelled_rows();
        let folds = Folds::new(&data, &rows, 10, 3);
        let mut seen = Vec::new();
        for parts in (0..10).map(|fold| folds.parts(fold)) {
            assert_eq!(Summary::of(&data, &parts.held_out).classes(), [(0, 5.0), (1, 2.0)]);
            assert_eq!(parts.training.len(), 63);
            seen.extend(parts.held_out);
        }
        seen.sort_by_key(|row| row.index);
        assert_eq!(seen, rows);
    }
}
