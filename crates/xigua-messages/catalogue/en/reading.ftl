### Reading data files: xigua-ingest.

read-line = line { $line }
read-row = row { $row }
read-cell = cell { $cell }
read-stdin = standard input
read-frame = data frame
read-format = { $format ->
    [text] delimited text
    [parquet] Parquet
    [frame] a data frame
   *[other] { $acronym }
  }
read-expected = { $expected ->
    [dates] dates
    [times] times of day
    [amounts] amounts to predict
    [weights] weights
    [order] the numbers, dates or times that order the rows
   *[numbers] numbers
  }
read-bad-answer = expected { read-expected }, and { QUOTED($text) } is not one
read-bad-range = expected the top left and bottom right cells, such as D14:K31
read-bad-separator = expected one character, or comma, tab, semicolon, bar, spaces or gaps
read-bad-encoding = expected an encoding such as utf-8, gbk, big5, utf-16 or windows-1252
read-bad-quoting = expected double, single, backslash or none
read-bad-day-order = expected day-first, month-first or year-first
read-bad-decimal = expected point or comma

## Errors
read-error = { $file }: { $problem }
read-error-in-sheet = { $error }; { $sheets }
read-not-found = there is no such file; check its name and folder
read-folder = this is a folder; name a data file inside it
read-io = it cannot be read: { $cause }
read-changed = it changed while it was being read; try again once it is complete
read-temp-folder = it must wait in the temporary folder { $folder }, which cannot take it ({ $cause }); free some space there, or name another folder in TMPDIR (TMP on Windows)
read-damaged-archive = the archive or workbook is damaged ({ $cause }); save or download it again
read-several-files = the archive holds several files ({ $names }); unpack it, and name the one with the table
read-give-a-table = not a table; give a CSV, Excel, ODS, ARFF, Parquet or JSON Lines file
read-not-a-table = this is { $found ->
    [compressed] a compressed file that must be unpacked first; only gzip and a zip of one table are read as they are
    [pdf] a binary file (a PDF document), { read-give-a-table }
    [picture] a binary file (a picture), { read-give-a-table }
    [database] a binary file (a database), not a table; export one of its tables as CSV
    [xlsb] a binary workbook (XLSB), which cannot be read; open it in Excel and save it as XLSX
    [word] a Word document, { read-give-a-table }
    [markup] a web page or XML (HTML under any name, even .xls), not a table; open it in a spreadsheet and save it as XLSX or CSV
    [json] JSON, but not a table; a table is an object on each line (JSON Lines), or one list of objects
    [libsvm] LIBSVM's list of index:value pairs, { read-give-a-table }
    [stata] a Stata file, which cannot be read; save it as CSV, with `export delimited` or pandas' read_stata
    [spss] an SPSS file, which cannot be read; save it as CSV, with File > Export or pandas' read_spss
    [sas] a SAS file, which cannot be read; save it as CSV, with PROC EXPORT or pandas' read_sas
    [r] an R data file, which cannot be read; save it as CSV, with write.csv
    [arrow] a Feather or Arrow file, which cannot be read; save it as Parquet or CSV
    [names] a .names file, which describes the columns for C4.5; the rows are in the .data file beside it, so give that
   *[binary] a binary file (or text that needs { SETTING("encoding") }), { read-give-a-table }
  }
read-unknown-encoding = its text seems to be in { $name }, which cannot be read; save it as UTF-8, or name another with { SETTING("encoding") }
read-encrypted = the workbook is encrypted; open it with its password and save a copy without one
read-damaged-workbook = the workbook is damaged ({ $cause }); save or download it again
read-damaged-parquet = the Parquet file is damaged ({ $cause }); save or download it again
read-inconsistent = its parts do not fit together
read-too-large = { $limit ->
    [columns] its columns pass the limit of { COUNT($most) }; check { SETTING("separator") }, or keep fewer columns
    [cells] its cells, with the empty ones between them, pass the limit of { COUNT($most) } for a file of this size; delete stray cells far from the table, or save the table as CSV
    [line] one of its lines passes the limit of { $megabytes } MB; check that it is a table
    [unpacked] its unpacked size passes the limit of { $megabytes } MB for a file of this size; save the table as CSV
   *[text] the text in its cells passes the limit of { $megabytes } MB; save it as CSV, with each cell in a column of its own
  }
read-setting = { $setting ->
    [header] { SETTING("header", "no") }
    [task] { SETTING("task", "regression") }
   *[other] { SETTING($setting) }
  }
read-inapplicable = { read-setting } does not apply to { $format }; leave it out
read-unknown-sheet = there is no sheet { QUOTED($name) }; give { SETTING("sheet") } one of { $sheets }
read-empty = it holds no rows; a table needs a row for each example
read-empty-range = the range { $range } holds no cells; check { SETTING("range") } and { SETTING("sheet") }
read-no-rows = it has a header but no rows under it; add rows, or pass { SETTING("header", "no") } if that line is data
read-unclosed-quote = { read-line }: a quote opens here and is never closed; close it, or say how cells are quoted, as in { SETTING("quoting", "none") }
read-stray-quotes = { read-line }: a quote opens here and closes on line { $last }, and the lines between look like rows; pass { SETTING("quoting", "none") } if they are, or { SETTING("quoting", "double") } if they are one cell
read-json-line = { read-line }: this is not a JSON object; in JSON Lines each line is one
read-uncomputed = { $place }: the formula in column { QUOTED($column) } has no saved value; open the workbook in a spreadsheet and save it again, which computes it
read-ragged = { read-line }: the row has { $found } { $found ->
    [one] cell
   *[other] cells
  }, but the table has { $expected } columns
read-short-row = { read-ragged }; add the missing cells, leaving unknown ones empty
read-long-row = { read-ragged }; remove the extra cells, or put quotes around a value that holds the separator
read-two-tables = it holds two tables, at { $first } and { $second }; choose one, as in { SETTING("range", $first) }
read-arff = { read-line }: { $fault ->
    [keyword] expected an @attribute line, or @data after the last of them
    [type] this type cannot be read; use numeric, string, date or a list of values in braces
    [sparse] a sparse row is pairs of a column's number and its value, as in { "{" }0 1.5, 3 yes{ "}" }
    [weight] a row's weight in braces cannot be read; make it a column and pass { SETTING("weights") }
   *[quote] a quote opens here and is never closed; close it, or remove it
  }
read-unusable-column = column { QUOTED($column) } holds values of the type { $kind }, which a tree cannot use; turn them into numbers or text
read-unknown-column = there is no column { QUOTED($name) } for { SETTING($setting) }; the columns are { $columns }
read-misspelt-column = there is no column { QUOTED($name) } for { SETTING($setting) }; did you mean { QUOTED($nearest) }?
read-absent-column = the model needs a column { QUOTED($name) }, and there is none; add it (the columns are { $columns })
read-renamed-column = the model needs a column { QUOTED($name) }, and there is none; if { QUOTED($nearest) } is that column, rename it
read-unnamed = it has no header, and its { $found } columns are not the model's { $expected }; add a row of column names
read-two-roles = column { QUOTED($column) } is given to both { read-setting } and { SETTING($second) }; take it out of one
read-target-as-feature = column { QUOTED($column) } is given to both { SETTING("target") } (by default the last column) and { SETTING("features") }; take it out of one
read-one-column = it has only one column, { QUOTED($column) }; a tree needs a target and a feature. If there are more, pass { SETTING("separator") }
read-no-features = no column is left to learn from, since all are ids, empty or left out; name some with { SETTING("features") }
read-no-targets = no row has a value in the target column { QUOTED($column) }; fill it in, or choose another with { SETTING("target") }
read-no-known-targets = no row has { $count ->
    [0] a value in the target column { QUOTED($column) }; fill it in
   *[other] one of the model's classes ({ $classes }) in the target column { QUOTED($column) }; write the classes as in training
  }
read-bad-cell = { $place }: column { QUOTED($column) } holds { read-expected }, but { QUOTED($text) } is not one; { $expected ->
    [weights] give every row a finite weight of zero or more
    [amounts] correct it, or leave it blank
    [order] give every row one, or name another column with { SETTING("time") }
    [dates] correct it, give the order of day and month with { SETTING("day_order") }, or name it as a blank with { SETTING("blank_words") }
   *[other] correct it, or name it as a blank with { SETTING("blank_words") }
  }
read-bad-feature-cell = { read-bad-cell }; { SETTING("categorical") } reads the column as categories
read-bad-target-cell = { read-bad-cell }; { SETTING("task", "classification") } learns classes

## Notices
read-encoding = read the text as { $name } ({ SETTING("encoding") } names another)
read-bad-bytes = some bytes are not { $encoding } and were read as �; name the encoding with { SETTING("encoding") }
read-other-sheets = read the sheet { QUOTED($used) }; { SETTING("sheet") } chooses another: { $others }
read-skipped = skipped { $rows ->
    [one] { $first }
   *[other] { rows } from { $first }
  } as { $what ->
    [title] a title
    [subheader] part of the header
    [interruption] a comment or the header again
    [totals] a total or subtotal
   *[footer] a note or total
  }: { QUOTED($text) }
read-beside = skipped stray cells beside the table, such as { $first }
read-short-header = the header has one name fewer than the rows have cells, so the first column is taken to be the one without a name
read-unwrapped = each row stood whole in one cell, and was split into columns
read-target = the target is { QUOTED($column) }, since { QUOTED($last) } holds only a few remarks ({ SETTING("target") } names another)
read-constant-last = the target is { QUOTED($column) }, since { QUOTED($last) } holds the same value in every row ({ SETTING("target") } names another)
read-declared = left out { $columns }: { $cause ->
    [hidden] hidden in the sheet ({ SETTING("features") } brings a column back)
    [meta] the file says that it is no feature ({ SETTING("features") } brings a column back)
   *[unusable] a tree cannot use lists, records, durations or raw bytes
  }
read-marks = in { QUOTED($column) }, read { $words } as a blank ({ SETTING("value_words") } names a word that is a value)
read-as-value = in { QUOTED($column) }, read { QUOTED($word) } as a value ({ SETTING("blank_words", $word) } if it is a blank)
read-as-blank = in { QUOTED($column) }, read { QUOTED($word) } as a blank ({ SETTING("value_words", $word) } if it is a value)
read-as-lists = in { QUOTED($column) }, read { QUOTED($text) } as a list of answers, so as a category ({ SETTING("decimal", "comma") } if it is a fraction)
read-as-decimals = in { QUOTED($column) }, read { QUOTED($text) } as a fraction ({ SETTING("decimal", "point") } if it is a list of answers)
read-currencies = { QUOTED($column) } has several currencies, as in { QUOTED($one) } and { QUOTED($other) }, whose amounts cannot be compared; convert them to one, or put the currency in a column of its own
read-codes = read { QUOTED($column) } as categories, since { QUOTED($one) } and { QUOTED($other) } would be one number
read-one-number = in { QUOTED($column) }, read { QUOTED($one) } and { QUOTED($other) } as one number ({ SETTING("categorical", $column) } keeps them apart)
read-year-first = in { QUOTED($column) }, read { QUOTED($text) } with the year first ({ SETTING("day_order", "day-first") } or { SETTING("day_order", "month-first") } if it is last)
read-no-header = the first row is data, so the columns are c1, c2, … ({ SETTING("header", "yes") } if it names them)
read-by-position = there is no header, so the columns are taken to be in the order of training
read-renamed = two columns are named { QUOTED($from) }; the later one is now { QUOTED($to) }
read-ids = left out { $columns } as { $count ->
    [one] an id: it only names
   *[other] ids: they only name
  } the rows ({ SETTING("features") } brings a column back)
read-empty-columns = left out { $columns }: no values
read-no-target = left out { rows } with no value for { QUOTED($column) }
read-new-classes = in { rows }, { QUOTED($column) } is none of the model's classes ({ $classes }); if one of those is meant, write it as in training
read-dashes = read a dash as a blank in { $columns }
read-merged = in { QUOTED($column) }, read { QUOTED($from) } as { QUOTED($into) }{ $others ->
    [0] { "" }
   *[other] , and { $others } more like it
  } ({ SETTING("case_sensitive") } keeps them apart)
read-alike = in { QUOTED($column) }, { QUOTED($one) } and { QUOTED($other) } are read as two values; if they are one, spell them alike
read-mixed = { QUOTED($column) } has numbers with text such as { QUOTED($text) }, so it is read as categories; for numbers, remove the text or name it with { SETTING("blank_words") }
read-day-order = in { QUOTED($column) }, day and month could be either way round; read { QUOTED($text) } with the { $chosen ->
    [day-first] day first ({ SETTING("day_order", "month-first") }
   *[month-first] month first ({ SETTING("day_order", "day-first") }
  } for the other)
read-decimal-mark = in { QUOTED($column) }, { QUOTED($text) } could be a fraction or thousands; took the decimal mark to be a { $chosen ->
    [comma] comma ({ SETTING("decimal", "point") }
   *[point] point ({ SETTING("decimal", "comma") }
  } for the other)
read-as-classes = read the { $distinct } whole numbers of { QUOTED($column) } as classes ({ SETTING("task", "regression") } if they are not)
read-as-amounts = read the { $distinct } whole numbers of { QUOTED($column) } as amounts ({ SETTING("task", "classification") } if they are not)
read-leak = { QUOTED($column) } predicts the target perfectly and may leak the answer; if it is not known beforehand, leave it out with { SETTING("ignore") }
read-presence-leak = whether { QUOTED($column) } is filled in gives the target away; if it is not known beforehand, leave it out with { SETTING("ignore") }
