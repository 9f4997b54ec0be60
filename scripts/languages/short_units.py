"""Prints the short units of gzipped Japanese texts, each with its count and its commonest UniDic tag."""

import gzip
import sys
from collections import Counter, defaultdict

import fugashi

tagger = fugashi.Tagger()
tags: defaultdict[str, Counter[str]] = defaultdict(Counter)
for path in sys.argv[1:]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            for word in tagger(line):
                if not word.is_unk:
                    tags[word.surface]["-".join(word.feature_raw.split(",", 2)[:2])] += 1
for surface, counts in tags.items():
    if surface.isalpha():
        print(surface, counts.total(), counts.most_common(1)[0][0])
