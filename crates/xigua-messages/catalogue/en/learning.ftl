### Tables, learning and judging: xigua-core, xigua-builder, xigua-prune and xigua.

## Tables

uneven-column = column { QUOTED($column) } has { $found } rows, but the others have { $expected }
two-columns-named = two columns are named { QUOTED($column) }; rename one
category-listed-twice = column { QUOTED($column) } lists { QUOTED($category) } twice
no-column-named = there is no column named { QUOTED($column) }
values-of-wrong-kind = the values of column { QUOTED($column) } are not of its kind
target-is-infinite = the target of row { $row } is infinite, so no mean can be taken; correct it or leave it blank
weight-not-finite = the weight of row { $row } is not a finite number of zero or more
extreme-weights = the weights are too large or too small to add up; multiply them all by one number
table-too-long = a table can hold at most { COUNT($most) } rows
no-labelled-rows = there are no rows with a target and a weight above zero
too-few-rows = { rows } cannot be divided into some to learn from and some to judge by; give more, a larger { SETTING("holdout") }, or { SETTING("validation") }
row-without-time = row { $row } has no time
rows-indivisible = no rows can be set aside: there are too few different values of { SETTING("group") } or { SETTING("time") }
does-not-suit-target = its costs or classes are not those of the target
bad-row = the row with index { $index } is not in the dataset, or has no target or no positive weight
table-does-not-fit-tree = the table does not fit the tree; align it with the schema that the tree was grown on

## Models

not-a-model = this is not a xigua model; train one and save it as .json
model-is-working = this file holds the working that explain saved, not a model; train saves the model
model-is-newer = the model has format { $format }, but this xigua reads formats up to { $known }; update xigua
model-cut-short = the model is cut short; restore the file or train again
model-damaged = the model is damaged: { $cause }; restore the file or train again
bad-node = node { $node } is not valid: { $reason }
node-no-root = there is no root
node-has-no-parent = it has no parent
node-bad-parent = its parent does not come before it
node-bad-id = its id is not its position
node-not-in-preorder = it is not in preorder
node-is-empty = it has no rows, but is the root or has a branch with rows
node-lacks-branch = it lacks a branch
node-leaf-with-branches = it is a leaf with branches
node-without-branches = it is no leaf, but has no branches
node-bad-rows = its rows are not a finite number of zero or more
node-bad-labels = its labels do not fit the target
node-unknown-class = it has a class that the target does not list
node-bad-sum = its classes do not add up to its rows
node-bad-prediction = its prediction does not follow from its rows
node-bad-estimate = its estimate is absent, or does not fit the target
node-no-number = its prediction is not a number
node-no-variance = it has no variance
node-negative-variance = its variance is negative
node-bad-test = its test does not fit its column
node-branch-without-test = one of its branches has no test
node-mixed-columns = its branches test different columns
node-unknown-column = it tests a column that is no feature
node-not-one-split = the tests of its branches do not make one split
node-two-thresholds = its two branches have different thresholds, so an edit of one must be made in the other too
node-no-blanks = it does not say where blanks go

## Settings

setting = { SETTING($name) }
min-leaf-out-of-range = { SETTING("min_leaf") } must be above 0, not { $value }
min-leaf-share-out-of-range = as a share, { SETTING("min_leaf") } must be above 0 and at most a half, not { $value }
max-leaves-out-of-range = { SETTING("max_leaves") } must be 1 or more, not { $value }
confidence-out-of-range = { SETTING("confidence") } must be above 0 and at most 0.5, not { $value }
alpha-out-of-range = { SETTING("alpha") } must be 0 or more, not { $value }
holdout-out-of-range = { SETTING("holdout") } must be a share between 0 and 1, not { $value }
folds-out-of-range = { SETTING("folds") } must be 2 or more, not { $value }
class-weight-out-of-range = each { SETTING("class_weights") } must be 0 or more, not { $value }
class-weighed-twice = { SETTING("class_weights") } gives { QUOTED($name) } two weights; give it one
cost-out-of-range = each { SETTING("costs") } must be 0 or more, not { $value }
cost-given-twice = { SETTING("costs") } gives two costs for answering { QUOTED($predicted) } to { QUOTED($actual) }; give one
nothing-costs = with these { SETTING("class_weights") } and { SETTING("costs") } no answer costs anything; give a cost above 0
unknown-class = { SETTING($setting) } names { QUOTED($name) }, but the classes are { $classes }
wrong-pruning = { SETTING($setting) } has no effect with { SETTING("pruning", $found) }; add { SETTING("pruning", $needed) }, or leave it out
time-limit-out-of-range = { SETTING("time_limit") } must be above 0 seconds, not { $value }
time-limit-needs-optimal = { SETTING("time_limit") } is for { SETTING("algorithm", "optimal") }; add that, or leave it out
not-for-optimal = { SETTING("algorithm", "optimal") } searches two-way splits by the loss itself, and sends blanks down one branch; leave out { SETTING($setting) }
memorised-column = column { QUOTED($column) } has { COUNT($categories) } categories in { rows }, and took over the tree; it may only be memorising them. Leave it out with { SETTING("ignore", $column) }, or use { SETTING("algorithm", "auto") }
chooses-own-size = { SETTING("algorithm", $algorithm) } chooses the size of its tree itself; leave out { SETTING($setting) }, or name another algorithm
two-validations = { SETTING("holdout") } sets rows aside in place of { SETTING("validation") }; give one of the two
no-learners = there are no learners to compare
algorithm-needs-classes = { $algorithm } predicts classes, but the target is a number; use { SETTING("algorithm", "cart") }, or { SETTING("task", "classification") }
needs-classes = { $setting } needs classes, but the target is a number; leave it out, or add { SETTING("task", "classification") }
any-other-criterion = any { SETTING("criterion") } but variance
error-based-setting = { SETTING("pruning", "error-based") }
needs-numbers = { SETTING("criterion", "variance") } needs a numeric target; leave it out, or add { SETTING("task", "regression") }
learner-setting = { $name ->
    [criterion] { $value } criterion
    [splits] { $value } splits
    [missing] { $value } blanks
    [max_leaves] at most { $value } leaves
    [pruning] { $value ->
        [none] no pruning
        [pre] pre-pruning
       *[other] { $value } pruning
      }
   *[algorithm] { $value }
  }

## Why a tree is a single leaf

one-leaf = the tree is a single leaf because { $reason }
one-leaf-pure = all rows have the same target; check that { SETTING("target") } names the right column
one-leaf-slivers = the rows of other classes weigh next to nothing; check the weights
one-leaf-max-depth = the depth is limited to 0; raise { SETTING("max_depth") }
one-leaf-min-leaf = no split leaves enough rows in two branches; lower { SETTING("min_leaf") }
one-leaf-no-split = no feature has two different values; name columns that vary with { SETTING("features") }
one-leaf-no-gain = no single feature gains enough to pass C4.5's corrections; { SETTING("algorithm", "id3") }, or cart with { SETTING("pruning", "none") }, splits regardless
one-leaf-collapsed = no split got more training rows right than the commonest class does; try { SETTING("class_weights", "balanced") } if a class is rare, or { SETTING("algorithm", "cart") } { SETTING("pruning", "none") }
one-leaf-pre = the best split of the root did not help the validation rows; { SETTING("pruning", "reduced-error") } looks further down, and { SETTING("pruning", "none") } keeps the grown tree
one-leaf-error-based = error-based pruning expects no more errors of a leaf than of the grown tree; raise { SETTING("confidence") } (up to 0.5), or use { SETTING("pruning", "none") }
one-leaf-cost-complexity = no split is worth its price at this alpha; give a smaller { SETTING("alpha") }, or use { SETTING("pruning", "none") }
one-leaf-reduced-error = the grown tree did not beat a leaf on the validation rows; { SETTING("pruning", "none") } keeps it
one-leaf-no-better-tree = the search found no tree that did better; { SETTING("algorithm", "cart") } { SETTING("pruning", "none") } splits regardless
one-leaf-max-leaves = no useful tree fits the limit on leaves; raise { SETTING("max_leaves") }, or use { SETTING("splits", "binary") }
