### Searching for the optimal tree: xigua-optimal.

optimal-no-rows = there are no rows to learn from
optimal-bad-row = row { COUNT($row) } cannot be learned from: it must be in the table, with a target, a finite weight above 0 and no unseen category
optimal-wrong-loss = the loss does not fit the target: squared error is for numbers, and errors and costs are for classes
optimal-wrong-start = the starting tree splits on columns that this table does not have
optimal-bad-limit = { SETTING($setting) } must be above 0
optimal-too-deep = { SETTING("algorithm", "optimal") } searches to a depth of at most { $most }, and is seldom quick beyond 4; lower { SETTING("max_depth") }
optimal-too-many-classes = the target has { COUNT($classes) } classes, and { SETTING("algorithm", "optimal") } takes at most { $most }; merge some, or choose another algorithm

## Why a tree is not proven to be the best.

optimal-time-limit = the search reached its time limit; raise { SETTING("time_limit") } or lower { SETTING("max_depth") }
optimal-many-categories = column { QUOTED($column) } has { COUNT($categories) } categories, and every way of dividing them is searched only for up to { $most }; merge some, or leave the column out
