//! Pre-pruning, reduced-error, error-based and cost-complexity pruning of decision trees.
