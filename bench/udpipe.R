# Prints the seconds that greedy UDPipe 1 takes from input in memory to CoNLL-U in memory, without loading its model.
# Arguments: MODEL FILE conllu|text
arguments <- commandArgs(trailingOnly = TRUE)
loaded <- udpipe::udpipe_load_model(arguments[[1]])
content <- paste0(readLines(arguments[[2]], encoding = "UTF-8"), "\n", collapse = "")
stages <- switch(arguments[[3]], conllu = c("conllu", "none"), text = c("tokenizer", "default"))

started <- Sys.time()
result <- udpipe::udpipe_annotate(loaded, content, tokenizer = stages[[1]], tagger = stages[[2]], parser = "beam_search=1")
elapsed <- difftime(Sys.time(), started, units = "secs")
if (nzchar(result$errors)) stop(result$errors)
cat(as.numeric(elapsed), "\n")
