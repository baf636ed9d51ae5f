# Loads this folder's tables into the list `tables`, each column with the codebook's type. Needs base R only.
#   source("load.R"); head(tables$trials); frames <- read_table("frames")

folder <- local({
  sourced <- unlist(lapply(sys.frames(), function(frame) frame$ofile))
  run <- gsub("~+~", " ", sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)), fixed = TRUE)
  normalizePath(dirname(c(rev(sourced), run, "load.R")[1]))
})

# Only an empty cell is missing, so a participant called NA stays one.
read_file <- function(file, classes = "character", ...) {
  read.csv(file.path(folder, file), colClasses = classes, na.strings = "", check.names = FALSE, encoding = "UTF-8", ...)
}

manifest <- read_file("manifest.csv")
codebook <- rbind(read_file("codebook.csv"), read_file("codebook_wide.csv"))

read_table <- function(name) {
  file <- paste0(name, ".csv")
  columns <- codebook[codebook$table == name, ]
  types <- columns$type[seq_along(read_file(file, nrows = 1))]
  classes <- c(text = "character", time = "character", integer = "integer", number = "numeric", boolean = "logical")
  table <- read_file(file, unname(classes[types]))
  for (column in which(types == "time")) {
    table[[column]] <- as.POSIXct(table[[column]], format = "%Y-%m-%dT%H:%M:%OSZ", tz = "UTC")
  }
  # A formula cannot use a factor called 2nd_aid or repeat, so it becomes X2nd_aid or Xrepeat, as in the wide tables.
  unusable <- grepl("^[a-z0-9_]+$", names(table), useBytes = TRUE)
  unusable[unusable] <- make.names(names(table)[unusable]) != names(table)[unusable]
  names(table)[unusable] <- paste0("X", names(table)[unusable])
  if (nrow(table) != as.numeric(manifest$rows[manifest$file == file])) {
    stop(file, " does not have the number of rows that the manifest gives")
  }
  table
}

tables <- sapply(
  setdiff(sub("\\.csv$", "", manifest$file[!is.na(manifest$rows)]), c("frames", "codebook", "codebook_wide")),
  read_table,
  simplify = FALSE
)
cat(sprintf("%s: %d rows\n", names(tables), sapply(tables, nrow)), sep = "")
if ("simulated" %in% tables$participants$cohort) message("SIMULATED DATA: a program made these, not people.")
