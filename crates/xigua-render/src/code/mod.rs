//! A model as SQL or Python that gives the same answers.

pub(crate) mod python_literal;
