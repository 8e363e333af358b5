### Phrases that other entries use. `{ rows }` in an entry words its argument `$rows`, and so on.

quoted = { QUOTED($name) }
and-more = and { COUNT($rest) } more
rows = { COUNT($rows) } { $rows ->
    [one] row
   *[other] rows
  }
leaves = { COUNT($leaves) } { $leaves ->
    [one] leaf
   *[other] leaves
  }
verbatim = { $text }
