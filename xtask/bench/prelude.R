args <- commandArgs(TRUE)
peak <- function() tryCatch(
  as.numeric(gsub("\\D", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE))) %/% 1024,
  condition = function(e) "null")
emit <- function(...) { v <- list(...); cat("{", paste0('"', names(v), '":', v, collapse = ","), "}\n") }
clock <- function() c(as.numeric(Sys.time()), sum(proc.time()[1:2]))
