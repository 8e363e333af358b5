//! Trees, and how rows travel through them.

mod arena;
mod division;
mod path;
mod split;
mod summary;

pub use arena::{Node, NodeId, Tree};
pub use division::{Division, NodeCount};
pub use path::{Allowed, Clause, PathConditions};
pub use split::{Blanks, Condition, Route, Rule, Split, Test};
pub use summary::{Labels, Prediction, Summary, heaviest_class};
