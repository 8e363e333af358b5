//! A dataset's binned columns, laid out for counting.

use xigua_core::{Dataset, Value, Values};

use super::Bins;
use crate::parallel;

/// How many columns are counted in one pass over a node's rows.
pub const TILE_LANES: usize = 8;

/// Below this many rows, sorting every column is quicker than binning it.
const FEWEST_ROWS: usize = 512;

/// A few columns whose bins are stored row by row, so that one memory access fetches them all.
pub struct Tile {
    pub rows: Vec<[u8; TILE_LANES]>,
    /// Where each lane's bins start among the tile's, and then where they end.
    pub starts: Vec<usize>,
}

impl Tile {
    fn of(lanes: &[&Bins]) -> Self {
        let mut rows = vec![[0; TILE_LANES]; lanes[0].codes.len()];
        let cells = rows.len() * lanes.len() / 4;
        parallel::for_each(cells, rows.chunks_mut(parallel::BLOCK).enumerate(), |(block, rows)| {
            // Spare lanes repeat the last one, which keeps the loop free of branches.
            let codes: [&[u8]; TILE_LANES] = std::array::from_fn(|lane| {
                &lanes[lane.min(lanes.len() - 1)].codes[block * parallel::BLOCK..][..rows.len()]
            });
            for (at, row) in rows.iter_mut().enumerate() {
                *row = std::array::from_fn(|lane| codes[lane][at]);
            }
        });
        let starts = (0..=lanes.len()).map(|lane| lanes[..lane].iter().map(|bins| bins.count()).sum()).collect();
        Self { rows, starts }
    }

    pub fn lanes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of bins in all lanes.
    pub fn bins(&self) -> usize {
        self.starts[self.lanes()]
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
        let mut binned: Vec<&mut Feature> = features.iter_mut().filter(|feature| feature.bins.is_some()).collect();
        binned.sort_by_key(|feature| (!feature.is_exact, feature.bins.as_ref().map(Bins::count)));
        let lanes = binned.len().div_ceil(binned.len().div_ceil(TILE_LANES).max(1)).max(1);
        let tiles = parallel::map(cells, binned.chunks_mut(lanes).enumerate(), |(tile, features)| {
            for (lane, feature) in features.iter_mut().enumerate() {
                (feature.tile, feature.lane) = (tile, lane);
            }
            Tile::of(&features.iter().filter_map(|feature| feature.bins.as_ref()).collect::<Vec<_>>())
        });
        Self { data, features, tiles }
    }
}
