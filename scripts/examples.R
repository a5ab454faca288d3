# `npm run examples`: writes the page's examples to public/examples/, from the R packages dslabs, pscl and
# psych (on CRAN, in Debian as r-cran-NAME and on conda-forge as r-NAME). Their terms are in TERMS.txt there.

write_example <- function(table, name) {
  file <- gzfile(file.path("public", "examples", paste0(name, ".csv.gz")), "w", compression = 9, encoding = "UTF-8")
  on.exit(close(file))
  write.csv(table, file, row.names = FALSE)
}

# One row for each filled cell of a matrix.
cells <- function(matrix, names) {
  table <- as.data.frame(as.table(t(matrix)), stringsAsFactors = FALSE)[c(2, 1, 3)]
  setNames(table[!is.na(table[[3]]), ], names)
}

films <- function() {
  all <- dslabs::movielens
  kept <- all[ave(all$rating, all$movieId, FUN = length) >= 20, ]
  write_example(data.frame(user = kept$userId, item = kept$movieId, rating = kept$rating), "films")

  film <- unique(kept[order(kept$movieId), c("movieId", "title", "year", "genres")])
  # "Matrix, The" reads better as "The Matrix", and the other-language title in brackets crowds a graph.
  title <- sub("(.) \\(.*\\)$", "\\1", film$title)
  title <- sub("^(.*), (The|A|An|Das|La)$", "\\2 \\1", title)
  write_example(data.frame(
    item = film$movieId,
    title = sprintf("%s (%d)", title, film$year),
    genre = as.character(film$genres),
    decade = paste0(film$year %/% 10 * 10, "s")
  ), "films-labels")
}

senate <- function() {
  data(s109, package = "pscl", envir = environment())
  member <- s109$legis.data
  votes <- ifelse(s109$votes == 1, "Yea", ifelse(s109$votes == 6, "Nay", NA))
  dimnames(votes) <- list(member$icpsrLegis, with(s109$vote.data, sprintf("%s: vote %d", date, number)))
  write_example(cells(votes, c("user", "item", "rating")), "senate")

  surname <- gsub("\\b(\\w)(\\w*)", "\\1\\L\\2", sub(" \\(.*", "", rownames(member)), perl = TRUE)
  surname <- sub("^(Mc|De)(\\w)", "\\1\\U\\2", surname, perl = TRUE)
  write_example(data.frame(
    user = member$icpsrLegis,
    name = sprintf("%s (%s-%s)", surname, substr(member$party, 1, 1), member$state),
    party = c(R = "Republican", D = "Democrat", Indep = "Independent")[as.character(member$party)],
    state = member$state
  ), "senate-labels")
}

personality <- function() {
  answers <- as.matrix(psych::bfi[1:25])
  rownames(answers) <- seq_len(nrow(answers))
  write_example(cells(answers, c("user", "item", "rating")), "personality")

  question <- psych::bfi.dictionary[1:25, ]
  traits <- c(A = "Agreeableness", C = "Conscientiousness", E = "Extraversion", N = "Neuroticism", O = "Openness")
  write_example(data.frame(
    item = rownames(question),
    name = sub("\\.$", "", question$Item),
    trait = traits[substr(rownames(question), 1, 1)]
  ), "personality-labels")
}

films()
senate()
personality()
