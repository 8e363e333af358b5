//! Up to eight binned columns that are counted and surveyed together.

use super::Bins;
use crate::lanes::{LANES, Lanes, each, widest};
use crate::parallel;

pub struct Tile {
    /// The feature in each lane.
    pub features: Vec<usize>,
    /// Each row's bins side by side, so that one memory access fetches them all. Spare lanes repeat the last.
    pub rows: Vec<[u8; LANES]>,
    /// The most bins of any lane.
    pub bins: usize,
    /// The number of bins of each lane, without the blanks'.
    pub known_bins: Lanes,
    /// 1 for a numeric lane, else 0.
    pub is_numeric: Lanes,
    pub has_categories: bool,
    /// By bin, 1 where it can hold different values; empty if none can.
    pub mixed: Vec<Lanes>,
    blank_bins: Vec<(usize, usize)>,
}

/// A column on its way into a tile.
pub struct Member {
    pub feature: usize,
    pub bins: Bins,
    pub codes: Vec<u8>,
    pub is_numeric: bool,
}

impl Tile {
    pub fn of(members: &[Member]) -> Self {
        let lanes: [&Member; LANES] = std::array::from_fn(|lane| &members[lane.min(members.len() - 1)]);
        let bins = lanes.iter().map(|lane| lane.bins.count()).max().unwrap_or(0);
        let is_mixed =
            |lane: usize, bin: usize| lanes[lane].bins.ranges.get(bin).is_some_and(|[low, high]| low != high);
        let mixed_bins = if lanes.iter().all(|lane| lane.bins.is_exact()) { 0 } else { bins };
        let with_blanks = members.iter().enumerate().filter(|(_, member)| member.bins.has_blanks);
        Self {
            features: members.iter().map(|member| member.feature).collect(),
            rows: interleave(lanes.map(|lane| &lane.codes[..])),
            bins,
            known_bins: each(|lane| lanes[lane].bins.ranges.len() as f64),
            is_numeric: each(|lane| lanes[lane].is_numeric.into()),
            has_categories: lanes.iter().any(|lane| !lane.is_numeric),
            mixed: (0..mixed_bins).map(|bin| each(|lane| is_mixed(lane, bin).into())).collect(),
            blank_bins: with_blanks.map(|(lane, member)| (lane, member.bins.ranges.len())).collect(),
        }
    }

    /// The bin of a row in one lane.
    #[inline(always)]
    pub fn bin(&self, row: usize, lane: usize) -> usize {
        self.rows[row][lane % LANES].into()
    }

    /// Each lane that has blanks, and their bin.
    pub fn blank_bins(&self) -> impl Iterator<Item = (usize, usize)> {
        self.blank_bins.iter().copied()
    }
}

fn interleave(columns: [&[u8]; LANES]) -> Vec<[u8; LANES]> {
    let mut rows = vec![[0; LANES]; columns[0].len()];
    parallel::for_each(rows.len(), rows.chunks_mut(parallel::BLOCK).enumerate(), |(block, rows)| {
        widest!(_ => interleave_block(columns.map(|codes| &codes[block * parallel::BLOCK..]), rows));
    });
    rows
}

#[inline(always)]
fn interleave_block(columns: [&[u8]; LANES], rows: &mut [[u8; LANES]]) {
    let count = rows.len();
    let [a, b, c, d, e, f, g, h] = columns.map(|codes| &codes[..count]);
    for at in 0..count {
        rows[at] = [a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]];
    }
}
