//! A dataset with its columns binned and tiled.

use xigua_core::{Dataset, Value, Values};

use super::tile::Member;
use super::{Bins, Tile};
use crate::lanes::LANES;
use crate::parallel;

/// Below this many rows, sorting every column is quicker than binning it.
const FEWEST_ROWS: usize = 512;

/// Columns with no more bins than this stay in histograms down to the smallest nodes, and so are tiled apart.
const FEW_BINS: usize = 64;

/// Reads the bins of one column.
#[derive(Clone, Copy)]
pub struct Codes<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl Codes<'_> {
    #[inline(always)]
    pub fn of(&self, row: usize) -> usize {
        self.bytes[row * self.stride].into()
    }
}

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
        let cells = data.len() * data.features().len();
        let columns = data.schema().features.iter().zip(data.features());
        let mut features = parallel::map(cells, columns, |(field, values)| {
            let categories = field.categories().len();
            let bins = if data.len() < FEWEST_ROWS { None } else { Bins::of(values, categories) };
            Feature { values, categories, is_exact: bins.as_ref().is_some_and(Bins::is_exact), bins, tile: 0, lane: 0 }
        });

        // Columns that are alike leave their histograms for sorted lists at the same node, so they share tiles.
        let mut members: Vec<Member> = (features.iter().enumerate())
            .filter_map(|(index, feature)| Some((index, feature.bins.as_ref()?, feature.is_numeric())))
            .collect();
        let family = |(index, bins, _): &Member| (!features[*index].is_exact, bins.count() > FEW_BINS);
        members.sort_by_key(|member| (family(member), member.1.count()));
        let families = members.chunk_by(|a, b| family(a) == family(b));
        let teams = families.flat_map(|family| family.chunks(family.len().div_ceil(family.len().div_ceil(LANES))));
        let tiles = parallel::map(cells, teams, Tile::of);
        for (index, tile) in tiles.iter().enumerate() {
            for (lane, &feature) in tile.features.iter().enumerate() {
                (features[feature].tile, features[feature].lane) = (index, lane);
            }
        }
        Self { data, features, tiles }
    }

    /// A reader of a feature's bins for a node of this many rows. A small node's rows are far apart, and counting
    /// has already brought their part of the tile into the cache.
    pub fn codes<'s>(&'s self, feature: &'s Feature, rows: usize) -> Option<Codes<'s>> {
        let bins = feature.bins.as_ref()?;
        Some(if rows * crate::grow::tune(4, 32) >= bins.codes.len() {
            Codes { bytes: &bins.codes, stride: 1 }
        } else {
            Codes { bytes: &self.tiles[feature.tile].rows.as_flattened()[feature.lane..], stride: LANES }
        })
    }
}
