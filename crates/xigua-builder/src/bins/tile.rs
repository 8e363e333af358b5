//! Up to eight binned columns that are counted and surveyed together.

use super::Bins;
use crate::lanes::{LANES, Lanes, each};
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

/// A feature, its bins, and whether it is numeric.
pub type Member<'a> = (usize, &'a Bins, bool);

impl Tile {
    pub fn of(members: &[Member]) -> Self {
        let lanes: [Member; LANES] = std::array::from_fn(|lane| members[lane.min(members.len() - 1)]);
        let bins = lanes.iter().map(|(_, bins, _)| bins.count()).max().unwrap_or(0);
        let is_mixed = |lane: usize, bin: usize| lanes[lane].1.ranges.get(bin).is_some_and(|[low, high]| low != high);
        let mixed_bins = if lanes.iter().all(|(_, bins, _)| bins.is_exact()) { 0 } else { bins };
        let with_blanks = members.iter().enumerate().filter(|(_, (_, bins, _))| bins.has_blanks);
        Self {
            features: members.iter().map(|(feature, ..)| *feature).collect(),
            rows: interleave(lanes.map(|(_, bins, _)| &bins.codes[..])),
            bins,
            known_bins: each(|lane| lanes[lane].1.ranges.len() as f64),
            is_numeric: each(|lane| lanes[lane].2.into()),
            has_categories: lanes.iter().any(|(.., is_numeric)| !is_numeric),
            mixed: (0..mixed_bins).map(|bin| each(|lane| is_mixed(lane, bin).into())).collect(),
            blank_bins: with_blanks.map(|(lane, (_, bins, _))| (lane, bins.ranges.len())).collect(),
        }
    }

    /// Each lane that has blanks, and their bin.
    pub fn blank_bins(&self) -> impl Iterator<Item = (usize, usize)> {
        self.blank_bins.iter().copied()
    }
}

fn interleave(columns: [&[u8]; LANES]) -> Vec<[u8; LANES]> {
    let mut rows = vec![[0; LANES]; columns[0].len()];
    parallel::for_each(rows.len(), rows.chunks_mut(parallel::BLOCK).enumerate(), |(block, rows)| {
        interleave_block(columns.map(|codes| &codes[block * parallel::BLOCK..]), rows);
    });
    rows
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn interleave_block(columns: [&[u8]; LANES], rows: &mut [[u8; LANES]]) {
    let count = rows.len();
    let [a, b, c, d, e, f, g, h] = columns.map(|codes| &codes[..count]);
    for at in 0..count {
        rows[at] = [a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]];
    }
}
