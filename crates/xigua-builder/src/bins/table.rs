//! A dataset with its columns binned and tiled.

use std::ops::Range;

use xigua_core::{Dataset, Field, Value, Values};

use super::tile::Member;
use super::{Bins, Tile};
use crate::lanes::LANES;
use crate::parallel;

/// Below this many rows, sorting every column is quicker than binning it.
const FEWEST_ROWS: usize = 512;

/// Columns with no more bins than this stay in histograms down to the smallest nodes, and so are tiled apart.
const FEW_BINS: usize = 64;

/// How many columns are binned before they are tiled, which frees their codes for the next.
const COLUMNS_AT_ONCE: usize = 64;

/// What is known of a feature before any tree is grown.
pub struct Feature<'a> {
    pub values: &'a Values,
    /// The number of categories; 0 for a numeric column.
    pub categories: usize,
    pub bins: Option<Bins>,
    pub is_exact: bool,
    pub tile: usize,
    pub lane: usize,
}

impl Feature<'_> {
    pub fn is_numeric(&self) -> bool {
        matches!(self.values, Values::Numbers(_))
    }

    /// The cell of `row`. In training, a value outside the schema is as good as a blank.
    #[inline]
    pub fn get(&self, row: usize) -> Value {
        match self.values.get(row) {
            Value::Category(Values::UNSEEN) => Value::Missing,
            value => value,
        }
    }

    /// The number in `row`; NaN for a blank.
    pub fn number(&self, row: usize) -> f64 {
        if let Values::Numbers(numbers) = self.values { numbers[row] } else { f64::NAN }
    }

    pub fn has_blanks(&self) -> bool {
        let search = || (0..self.values.len()).any(|row| self.get(row) == Value::Missing);
        self.bins.as_ref().map_or_else(search, |bins| bins.has_blanks)
    }
}

/// A dataset, ready for growing any number of trees.
pub struct Prepared<'a> {
    pub data: &'a Dataset,
    pub features: Vec<Feature<'a>>,
    pub tiles: Vec<Tile>,
}

impl<'a> Prepared<'a> {
    pub fn new(data: &'a Dataset) -> Self {
        let columns = data.schema().features.iter().zip(data.features());
        let feature = |(field, values): (&Field, &'a Values)| Feature {
            values,
            categories: field.categories().len(),
            bins: None,
            is_exact: false,
            tile: 0,
            lane: 0,
        };
        let mut features: Vec<Feature> = columns.map(feature).collect();
        let binned = if data.len() < FEWEST_ROWS { 0 } else { features.len() };
        let batches = (0..binned).step_by(COLUMNS_AT_ONCE).map(|first| first..binned.min(first + COLUMNS_AT_ONCE));
        let batches = parallel::map(binned * data.len(), batches, |batch| tile(&features, batch, data.len()));

        let mut tiles = Vec::new();
        for (tile, bins) in batches.into_iter().flatten() {
            for (lane, (&feature, bins)) in tile.features.iter().zip(bins).enumerate() {
                let feature = &mut features[feature];
                (feature.is_exact, feature.bins, feature.tile, feature.lane) =
                    (bins.is_exact(), Some(bins), tiles.len(), lane);
            }
            tiles.push(tile);
        }
        Self { data, features, tiles }
    }
}

/// Bins some features, and gives their tiles with the bins of each lane.
fn tile(features: &[Feature], batch: Range<usize>, rows: usize) -> Vec<(Tile, Vec<Bins>)> {
    let cells = batch.len() * rows;
    let members = parallel::map(cells, batch, |feature| {
        let (bins, codes) = Bins::of(features[feature].values, features[feature].categories)?;
        Some(Member { feature, bins, codes, is_numeric: features[feature].is_numeric() })
    });
    // Columns that are alike leave their histograms for sorted lists at the same node, so they share tiles.
    let mut members: Vec<Member> = members.into_iter().flatten().collect();
    let family = |member: &Member| (!member.bins.is_exact(), member.bins.count() > FEW_BINS);
    members.sort_by_cached_key(|member| (family(member), member.bins.count()));
    let families = members.chunk_by(|a, b| family(a) == family(b));
    let sizes: Vec<usize> = families
        .flat_map(|family| family.chunks(family.len().div_ceil(family.len().div_ceil(LANES))).map(<[_]>::len))
        .collect();
    let mut members = members.into_iter();
    let teams = sizes.into_iter().map(|size| members.by_ref().take(size).collect::<Vec<_>>());
    parallel::map(cells, teams, |team| (Tile::of(&team), team.into_iter().map(|member| member.bins).collect()))
}
