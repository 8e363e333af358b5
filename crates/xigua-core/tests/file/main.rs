//! The model file: what is saved comes back to the bit, and what is damaged is refused.

mod damaged;
mod exact;
mod fixtures;
