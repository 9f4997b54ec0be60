"""Prints, as JSON, the seconds that spaCy's small English pipeline (no entities) takes to load and to parse a file."""
import json
import pathlib
import sys
import time

import spacy


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


nlp, loading = timed(lambda: spacy.load("en_core_web_sm", exclude=["ner"]))
texts = pathlib.Path(sys.argv[1]).read_text(encoding="utf-8").strip().split("\n\n")
nlp(texts[0])
words, parsing = timed(lambda: sum(map(len, nlp.pipe(texts, batch_size=64))))
print(json.dumps({"loading": loading, "wordsPerSecond": words / parsing}))
