//! A column as a sorted list, and how a list is handed down to a node's children without sorting again.

/// A row in a sorted list: the rank of its value, and its position among the node's examples.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u64);

impl Entry {
    /// The rank of a blank, which comes last.
    pub const BLANK: u32 = u32::MAX;

    #[inline(always)]
    pub fn new(rank: u32, position: usize) -> Self {
        Self(u64::from(rank) << 32 | position as u64)
    }

    /// Equal for equal values, and higher for a higher one. A category's rank is its code.
    #[inline(always)]
    pub fn rank(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn position(self) -> usize {
        self.0 as u32 as usize
    }

    /// The rank is the high half.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The entries with a value, and the blanks.
    pub fn split_blanks(list: &[Self]) -> (&[Self], &[Self]) {
        let has_blanks = list.last().is_some_and(|last| last.rank() == Self::BLANK);
        list.split_at(if has_blanks { list.partition_point(|entry| entry.rank() != Self::BLANK) } else { list.len() })
    }
}

/// The position of a row that does not go to a child.
pub const ABSENT: u32 = u32::MAX;

/// Copies the entries that have a position in a child. `child` has room for one more, so no branch is needed.
#[inline(never)]
pub fn filter(list: &[Entry], positions: &[u32], child: &mut [Entry]) {
    let mut filled = 0;
    for entry in list {
        let position = positions[entry.position()];
        child[filled] = Entry::new(entry.rank(), position as usize);
        filled += usize::from(position != ABSENT);
    }
}
