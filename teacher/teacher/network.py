"""An encoder with a biaffine parser (Dozat and Manning, 2017) and a tagger."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy
from transformers import PreTrainedModel
from ufal.chu_liu_edmonds import chu_liu_edmonds

from .batches import Batch
from .treebank import Tag, tag_of

ARC_SIZE = 384
LABEL_SIZE = 96
#: Longer arcs share one bias.
FARTHEST = 32


@dataclass(frozen=True)
class Prediction:
    tag: Tag
    head: int
    label: str


def _projection(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(0.1))


def _parts_of_tags(tags: Sequence[Tag]) -> torch.Tensor:
    """A tag's score is the sum of its parts' scores, so a rare tag learns from the common ones like it."""
    parts = [{f"U{upos}", f"X{xpos}", f"W{upos}{xpos}{feats}", *feats.split("|")} for upos, xpos, feats in tags]
    return torch.tensor([[float(part in own) for own in parts] for part in sorted(set().union(*parts))])


class Heads(nn.Module):
    parts: torch.Tensor

    def __init__(self, size: int, tags: Sequence[Tag], label_count: int) -> None:
        super().__init__()
        self.register_buffer("parts", _parts_of_tags(tags), persistent=False)
        self.tagger = nn.Sequential(nn.Dropout(0.1), nn.Linear(size, len(self.parts)))
        self.arc_dependent = nn.Sequential(_projection(size, ARC_SIZE), nn.Linear(ARC_SIZE, ARC_SIZE))
        self.arc_head = _projection(size, ARC_SIZE)
        self.distance = nn.Linear(size, 2 * FARTHEST + 1)
        self.label_dependent = _projection(size, LABEL_SIZE)
        self.label_head = _projection(size, LABEL_SIZE)
        self.label_pair = nn.Linear(LABEL_SIZE**2, label_count)
        self.label_prior = nn.Linear(2 * size, label_count)

    def tag_scores(self, words: torch.Tensor) -> torch.Tensor:
        scores: torch.Tensor = self.tagger(words) @ self.parts
        return scores

    def arc_scores(self, nodes: torch.Tensor, is_word: torch.Tensor) -> torch.Tensor:
        """By sentence, dependent and head."""
        places = torch.arange(nodes.shape[1], device=nodes.device)
        offsets = (places[None] - places[:, None]).clamp(-FARTHEST, FARTHEST) + FARTHEST
        scores: torch.Tensor = self.arc_dependent(nodes) @ self.arc_head(nodes).mT / ARC_SIZE**0.25
        scores = scores + self.distance(nodes).gather(2, offsets.expand(len(nodes), -1, -1))
        may_be_head: torch.Tensor = (is_word | (places == 0))[:, None] & (offsets != FARTHEST)
        return torch.where(may_be_head, scores, -1e4)

    def label_scores(self, words: torch.Tensor, heads: torch.Tensor) -> torch.Tensor:
        pairs = self.label_dependent(words)[:, :, None] * self.label_head(heads)[:, None]
        scores: torch.Tensor = self.label_pair(pairs.flatten(1)) + self.label_prior(torch.cat([words, heads], 1))
        return scores


class Network(nn.Module):
    """`labels` starts with the root's."""

    def __init__(self, encoder: PreTrainedModel, tags: Sequence[Tag], labels: Sequence[str]) -> None:
        super().__init__()
        self.encoder = encoder
        self.heads = Heads(encoder.config.hidden_size, tags, len(labels))
        self.tags, self.labels = list(tags), list(labels)
        self._tag_ids = {tag: i for i, tag in enumerate(tags)}
        self._label_ids = {label: i for i, label in enumerate(labels)}

    def _nodes(self, batch: Batch) -> torch.Tensor:
        states: torch.Tensor = self.encoder(input_ids=batch.pieces, attention_mask=batch.is_piece).last_hidden_state
        rows = torch.arange(len(states), device=states.device)[:, None]
        return (states[rows, batch.firsts] + states[rows, batch.lasts]) / 2

    def _label_scores(self, nodes: torch.Tensor, batch: Batch, heads: torch.Tensor) -> torch.Tensor:
        return self.heads.label_scores(nodes[batch.is_word], nodes[batch.is_word.nonzero()[:, 0], heads])

    def loss(self, batch: Batch) -> torch.Tensor:
        """Summed over the words."""
        nodes = self._nodes(batch)
        gold = [
            (self._tag_ids[tag_of(word)], int(word["head"]), self._label_ids[word["deprel"]])
            for example in batch.examples
            for word in example.words
        ]
        tags, heads, labels = torch.tensor(gold, device=nodes.device).T
        return (
            cross_entropy(self.heads.tag_scores(nodes[batch.is_word]), tags, reduction="sum")
            + cross_entropy(self.heads.arc_scores(nodes, batch.is_word)[batch.is_word], heads, reduction="sum")
            + cross_entropy(self._label_scores(nodes, batch, heads), labels, reduction="sum")
        )

    @torch.no_grad()
    def predict(self, batch: Batch) -> list[Prediction]:
        """For each word of each sentence in turn."""
        nodes = self._nodes(batch)
        arcs = self.heads.arc_scores(nodes, batch.is_word).float().log_softmax(2).cpu()
        heads = [
            head
            for scores, example in zip(arcs, batch.examples, strict=True)
            for head in best_tree(scores[: len(example.words) + 1, : len(example.words) + 1])
        ]
        labels = self._label_scores(nodes, batch, torch.tensor(heads, device=nodes.device))[:, 1:].argmax(1) + 1
        tags = self.heads.tag_scores(nodes[batch.is_word]).argmax(1)
        return [
            Prediction(self.tags[tag], head, self.labels[label if head else 0])
            for tag, head, label in zip(tags.tolist(), heads, labels.tolist(), strict=True)
        ]


def best_tree(scores: torch.Tensor) -> list[int]:
    """Each word's head, from scores by dependent and head. Only one word is under the root."""
    matrix = scores.numpy().astype(np.float64)
    matrix[:, 0] -= 1e6
    heads, _ = chu_liu_edmonds(matrix)
    return list(heads[1:])
