//! Asking for a part of a tree that is not there.

use xigua_core::NodeId;

/// A node number beyond the end of the tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("there is no node {node}; this tree's nodes are numbered from 0 to {}", nodes - 1)]
pub struct NoSuchNode {
    /// The number asked for.
    pub node: NodeId,
    /// How many nodes there are.
    pub nodes: usize,
}

impl NoSuchNode {
    pub(crate) fn check(node: NodeId, nodes: usize) -> Result<(), Self> {
        if node < nodes { Ok(()) } else { Err(Self { node, nodes }) }
    }
}
