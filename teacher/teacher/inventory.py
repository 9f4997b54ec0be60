"""The tags and relations that a teacher knows, and which training file has which."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from conllu import TokenList

from .treebank import DataError, Tag, tag_of, words_of


@dataclass(frozen=True)
class Manner:
    """How to label: by one treebank's conventions, with only these tags and these relations below the root."""

    treebank: int
    tags: torch.Tensor
    labels: torch.Tensor


@dataclass(frozen=True)
class Inventory:
    tags: list[Tag]
    #: The root's comes first.
    labels: list[str]
    #: For each file's name, the places of its "tags" and "labels" in those lists.
    treebanks: dict[str, dict[str, list[int]]]

    @staticmethod
    def of(trees_by_name: Mapping[str, Sequence[TokenList]]) -> "Inventory":
        words = {name: [word for tree in trees for word in words_of(tree)] for name, trees in trees_by_name.items()}
        roots = Counter(word["deprel"] for own in words.values() for word in own if word["head"] == "0")
        root = max(roots, key=roots.__getitem__, default=None)
        tags_of = {name: set(map(tag_of, own)) for name, own in words.items()}
        labels_of = {name: {word["deprel"] for word in own} - {root} for name, own in words.items()}
        if root is None or not all(labels_of.values()):
            raise DataError("each training file needs a root and some other relation")
        tags, labels = sorted(set().union(*tags_of.values())), [root, *sorted(set().union(*labels_of.values()))]
        treebanks = {
            name: {
                "tags": [i for i, tag in enumerate(tags) if tag in tags_of[name]],
                "labels": [i for i, label in enumerate(labels) if label in labels_of[name]],
            }
            for name in words
        }
        return Inventory(tags, labels, treebanks)

    def manner(self, names: Sequence[str] = ()) -> Manner:
        """Follows the first of these training files, and uses what any of them has. The default is all of them."""
        known = list(self.treebanks)
        names = names or known
        if unknown := [name for name in names if name not in known]:
            raise DataError(f"the teacher did not learn from {unknown[0]}, but from {', '.join(known)}")

        def places(kind: str) -> torch.Tensor:
            return torch.tensor(sorted({place for name in names for place in self.treebanks[name][kind]}))

        return Manner(known.index(names[0]), places("tags"), places("labels"))
