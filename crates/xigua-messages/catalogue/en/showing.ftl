### Text, pictures and code: xigua-render.

no-such-node = there is no node { $node }; this tree's nodes are numbered from 0 to { $last }
nodes-not-shown = { COUNT($hidden) } more { $hidden ->
    [one] node is
   *[other] nodes are
  } not shown; { SETTING("depth") } and { SETTING("node") } choose what is.

## Pictures

bad-font = the font cannot be read; give a .ttf, .otf or .ttc file
png-too-large = at { $width } by { $height } pixels the picture is too large for a PNG; save it as SVG, or draw fewer levels
png-failed = the PNG could not be made: { $cause }
picture-folded = the tree is too large to read in one picture, which shows { COUNT($shown) } of its { COUNT($nodes) } nodes; { SETTING("depth") } and { SETTING("node") } choose what is drawn
missing-glyphs = no font has { $characters }, so the picture shows boxes instead; { SETTING("font") } names another font
nothing-pruned = pruning cut nothing away, so nothing in the picture is grey

## SQL and Python

unknown-dialect = there is no SQL dialect { QUOTED($name) }; choose one of { $dialects }
beyond-database-limit = { $dialect } allows { $limit } { $what ->
    [recursion] levels of recursion
   *[columns] columns
  }, but this tree needs { $needed }; prune it, or export it as Python
sql-blends-dates = SQL cannot blend dates exactly; train with { SETTING("missing", "best-branch") }, or export the tree as Python
unwritable-in-sql = { QUOTED($text) } cannot be written in { $dialect }'s SQL; rename it

## The worked solution

explain-leaf = It is a leaf because { $stop ->
    [empty] no training row came here
    [pure] all its rows have the same target
    [slivers] there is little to set apart but small pieces of rows with blanks
    [max-depth] it is at the depth limit ({ SETTING("max_depth") })
    [min-leaf] no split leaves enough rows in two branches ({ SETTING("min_leaf") })
    [no-gain] no split gains enough under J48's rules ({ SETTING("algorithm", "c45") } would split it)
    [wrong-way] its only splits go against { SETTING("monotone") }
   *[no-split] no feature has two different values among its rows
  }.
explain-unscored = Left out for having no split here: { $names }.
explain-unscored-monotone = Left out for having no split here, or a best one that goes against { SETTING("monotone") }: { $names }.
explain-monotone = Under { SETTING("monotone") }, leaves that end up out of order share one pooled estimate, and a split whose leaves are then equal is cut.
explain-costs = Costs decide each leaf's answer and what is pruned; rows are counted as they are.{ $unit ->
    [1] {""}
   *[other] {" "}Costs here are in multiples of the smallest, { $unit }.
  }
explain-answer-costs = On those rows, answering { $costs }.
explain-answer-cost = { $class } costs { $cost }
explain-raised-answer = The rows that raising brings change that to { $answer }.
explain-path-risk = { $loss ->
    [costs] training cost
   *[other] impurity
  }
explain-path-error = cross-validated { $loss ->
    [costs] cost
   *[other] error
  }
explain-list-first = To prefer { $rival }, list it before { $winner } in { SETTING("features") }.
explain-feature-order = { SETTING("features", $order) }
explain-pre-pruning = From the root down, a split is made only if it does strictly better than a leaf.
explain-reduced-error = From the leaves up, a subtree is cut if a leaf does better. { SETTING("prune_ties") } cuts at a tie too.
explain-validation-figures = The figures are the whole tree's { $loss ->
    [squared-error] mean squared error
    [costs] cost a row
   *[errors] accuracy
  } on the validation rows.
explain-collapse = A subtree is cut if it { $loss ->
    [costs] costs no less on the training rows
   *[errors] makes no fewer training errors
  } than a leaf.
explain-error-based =
    The figures are { $loss ->
        [costs] the costs of the training rows
       *[errors] training errors
    } plus an allowance for chance, which { SETTING("confidence") } sets.
    From the leaves up, the simplest choice wins that is within 0.1 of the lowest figure.
explain-cost-complexity = A subtree is cut if the { $loss ->
    [costs] cost a row
   *[other] impurity
  } that it removes for each extra leaf is no more than alpha.
explain-merging = Leaves of one split that give the same answer become one branch for all their categories.
explain-max-leaves = The best tree within { SETTING("max_leaves") } does without these subtrees.
explain-numbering = Nodes have their numbers in the finished tree; those that are { $merged ->
    [0] pruned away
   *[other] pruned away or merged into another
  } are numbered last.
explain-merged-heading = {" "}(merged into node { $leaf })
explain-merged-leaf = { $count ->
    [one] Node { $others } gives the same answer and is
   *[other] Nodes { $others } give the same answer and are
  } merged into it, so node { $leaf } of the finished tree is { $rule }, with { $rows }: { $labels }.
