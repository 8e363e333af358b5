//! Entropy, information gain, gain ratio, Gini and variance over plain slices.
