//! Heaps of nodes that can be merged, so that the weakest links of a whole tree are found in one pass.

/// A heap, named by the node on top.
pub(super) type Heap = Option<u32>;

/// Skew heaps with the largest key on top. A node is in one heap at most, so all share one list of links.
pub(super) struct Heaps {
    below: Vec<[Heap; 2]>,
}

impl Heaps {
    pub fn new(nodes: usize) -> Self {
        Self { below: vec![[None; 2]; nodes] }
    }

    pub fn merge(&mut self, first: Heap, second: Heap, keys: &[f64]) -> Heap {
        let (Some(first), Some(second)) = (first, second) else { return first.or(second) };
        let ordered = |a: u32, b: u32| if keys[a as usize] >= keys[b as usize] { (a, b) } else { (b, a) };
        let (top, mut other) = ordered(first, second);
        let mut at = top as usize;
        loop {
            let [left, right] = self.below[at];
            let Some(right) = right else {
                self.below[at] = [Some(other), left];
                return Some(top);
            };
            let (larger, smaller) = ordered(right, other);
            self.below[at] = [Some(larger), left];
            (at, other) = (larger as usize, smaller);
        }
    }

    /// The heap that is left without its `top`.
    pub fn pop(&mut self, top: u32, keys: &[f64]) -> Heap {
        let [left, right] = self.below[top as usize];
        self.merge(left, right, keys)
    }

    /// Puts a node on top of a heap; its key must be the largest.
    pub fn push_largest(&mut self, node: u32, heap: Heap) {
        self.below[node as usize] = [heap, None];
    }
}
