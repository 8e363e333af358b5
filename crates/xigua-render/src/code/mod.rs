//! A model as SQL or Python that gives the same answers, blanks and unseen values included.

mod error;
mod facts;
pub(crate) mod python;
mod sql;

pub use error::Error;
pub use python::python;
pub use sql::{Dialect, sql};
