//! An exact and fast decision-tree grower: ID3, C4.5, J48 and CART.
