//! A model as plain text: an outline, rules, or a Python dictionary.
//!
//! ```
//! use xigua_builder::{Grower, Settings};
//! use xigua_core::{Column, Dataset, Model};
//! use xigua_render::text::{self, View};
//!
//! let data = Dataset::new(vec![Column::numbers("sugar", [0.1, 0.3])], Column::categories("ripe", ["no", "yes"]))?;
//! let tree = Grower::new(&data).grow(&data.labelled_rows(), &Settings::ID3)?;
//! let model = Model::new(data.schema().clone(), tree)?;
//! assert!(text::rules(&model, &View::default())?.starts_with("if sugar ≤ 0.2 then ripe = no"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dict;
mod outline;
mod rules;
mod table;
pub(crate) mod view;

pub use dict::dict;
pub use outline::tree;
pub(crate) use outline::{label_cells, label_headings};
pub use rules::{Why, rules};
pub(crate) use table::markdown_text;
pub use table::{Align, Table};
pub use view::View;
