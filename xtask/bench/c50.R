# Calls the C entry point directly: C5.0() first turns the data into text in R, which is slow.
invisible(loadNamespace("C50"))
text <- lapply(args[1:2], function(f) readChar(f, file.size(f), useBytes = TRUE))
t0 <- clock()
z <- .C("C50", text[[1]], text[[2]], "", subset = FALSE, use_rules = FALSE, bands = 0L, trials = 1L,
        winnow = FALSE, sample = 0, seed = 1L, noGlobalPruning = 1L, CF = 0.25, minCases = 2L,
        fuzzy = FALSE, earlyStopping = TRUE, tree = character(1), rules = character(1),
        output = character(1), PACKAGE = "C50")
t1 <- clock(); mb <- peak()
lines <- strsplit(z$output, "\n", fixed = TRUE)[[1]]
summary <- grep("^\\s*\\d+\\s+\\d+\\(.*<<", lines, value = TRUE, perl = TRUE)
if (!length(summary)) stop(paste(head(lines[nzchar(lines)], 6), collapse = " "))
counts <- as.numeric(regmatches(summary, gregexpr("[0-9]+", summary))[[1]])
emit(version = dQuote(packageVersion("C50"), FALSE), fit_s = (t1 - t0)[1], fit_cpu_s = (t1 - t0)[2],
     peak_mb = mb, leaves = counts[1], train = 1 - counts[2] / as.numeric(args[3]))
