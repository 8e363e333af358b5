//! The search against brute force on random tables, and what it promises where brute force cannot go.

mod brute_force;
mod cases;
mod limits;
mod optimum;
