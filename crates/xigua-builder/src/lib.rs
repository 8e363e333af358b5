//! One decision-tree grower, of which ID3, C4.5, J48 and CART are presets.
//!
//! The tree is always the one that trying every split would give, whatever the number of threads. The speed comes
//! from histograms whose bins are opened only where a bound says that the best cut could be inside, and from sorted
//! lists once nodes are small.
//!
//! ```
//! use xigua_builder::{Grower, Settings};
//! use xigua_core::{Column, Dataset, Rule};
//!
//! let density = Column::numbers("density", [0.243, 0.360, 0.403, 0.697]);
//! let data = Dataset::new(vec![density], Column::categories("ripe", ["no", "no", "yes", "yes"]))?;
//! let tree = Grower::new(&data).grow(&data.labelled_rows(), &Settings::CART)?;
//! assert_eq!(tree.nodes()[0].split.as_ref().map(|split| &split.rule), Some(&Rule::Threshold(0.3815)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The way through the code: `bins` prepares the table once. For each node, `grow` has `survey` rule out most columns
// and `search` find the best split of the rest, both by the arithmetic of `score`; `node` then makes the children.
//
// | Word   | Means                                                                               |
// |--------|-------------------------------------------------------------------------------------|
// | slot   | The position of a class among those present at a node. Regression has one.          |
// | totals | A weight, and an amount for each slot.                                              |
// | cut    | One way to part a column's rows in two.                                             |
// | tile   | Up to eight binned columns, each in a lane, that are counted and surveyed together. |
// | sprout | A node that may yet be split.                                                       |
// | offer  | A column's best split at a node.                                                    |
// | bar    | The gain that an offer must beat to matter.                                         |

mod bins;
mod error;
mod grow;
mod grower;
mod lanes;
mod node;
mod parallel;
mod release8;
mod score;
mod search;
mod settings;
mod survey;

pub use error::Error;
pub use grower::{Grower, Progress};
pub use settings::{Criterion, Missing, Settings, Splits};
