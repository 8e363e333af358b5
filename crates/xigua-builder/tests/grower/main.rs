//! The grower against a learner that tries everything, and on tables that have broken other learners.

mod exactness;
mod hard_tables;
mod naive;
mod tables;
