//! Many totals side by side, laid out for vector code.

use crate::lanes::{LANES, Lanes, Simd, Vector};

/// A list of totals, stored as one plane of weights and then one plane for each slot.
///
/// Past its length a plane holds leftovers, which vector code may read and must ignore.
#[derive(Default)]
pub struct Planes {
    lanes: Vec<Lanes>,
    /// The distance between planes, in groups of lanes.
    stride: usize,
    count: usize,
    pub len: usize,
}

impl Planes {
    /// Makes room for `count` planes of `len` totals, and for one more total.
    #[inline]
    pub fn reshape(&mut self, count: usize, len: usize) {
        (self.stride, self.count, self.len) = (len / LANES + 1, count, len);
        if self.lanes.len() < count * self.stride {
            self.lanes.resize(count * self.stride, [0.0; LANES]);
        }
    }

    /// The number of planes: one more than the slots.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn plane(&self, plane: usize) -> &[f64] {
        &self.lanes[plane * self.stride..].as_flattened()[..self.len]
    }

    /// The planes, with all their room.
    #[inline]
    pub fn planes_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        let (stride, mut rest) = (self.stride, &mut self.lanes[..]);
        (0..self.count).map(move |_| rest.split_off_mut(..stride).unwrap_or_default().as_flattened_mut())
    }

    #[inline(always)]
    pub fn vector<S: Simd>(&self, simd: S, plane: usize, group: usize) -> Vector<S> {
        Vector::new(simd, &self.lanes[plane * self.stride + group])
    }

    /// One of the totals.
    pub fn get(&self, at: usize) -> impl Iterator<Item = f64> + Clone {
        (0..self.count).map(move |plane| self.lanes.as_flattened()[plane * self.stride * LANES + at])
    }

    pub fn set(&mut self, at: usize, totals: &[f64]) {
        self.planes_mut().zip(totals).for_each(|(plane, total)| plane[at] = *total);
    }

    /// Becomes the running sums of `items`, taken in `order`.
    pub fn accumulate(&mut self, items: &Self, order: &[u32]) {
        self.reshape(items.count, order.len());
        for (plane, sums) in self.planes_mut().enumerate() {
            let (items, mut sum) = (items.plane(plane), 0.0);
            for (place, &item) in sums.iter_mut().zip(order) {
                sum += items[item as usize];
                *place = sum;
            }
        }
    }
}
