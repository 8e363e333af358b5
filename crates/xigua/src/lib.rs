//! Exact, fast decision trees that a person can read: ID3, C4.5 and CART.

pub mod apply;
