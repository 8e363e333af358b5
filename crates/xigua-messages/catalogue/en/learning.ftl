### Tables, learning and judging: xigua-core, xigua-builder, xigua-prune and xigua.

needs-numbers = { SETTING("criterion", "variance") } needs a numeric target; leave it out, or add { SETTING("task", "regression") }
