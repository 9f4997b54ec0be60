"""An encoder with a biaffine parser (Dozat and Manning, 2017) and a tagger."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, linear, pad
from transformers import PreTrainedModel
from ufal.chu_liu_edmonds import chu_liu_edmonds

from .batches import Batch
from .inventory import Inventory, Manner
from .treebank import Tag, tag_of

ARC_SIZE = 384
LABEL_SIZE = 96
#: Longer arcs share one bias.
FARTHEST = 32

#: Which tags or labels to score. One language has few of all languages' tags.
Chosen = torch.Tensor | slice
ALL = slice(None)


@dataclass(frozen=True)
class Prediction:
    tag: Tag
    head: int
    label: str


def _in_few_shapes(inputs: torch.Tensor, weights: torch.Tensor, bias: torch.Tensor | None = None) -> torch.Tensor:
    """A linear layer on rows whose number is rounded up, for the reason that `batches` rounds lengths."""
    rows = inputs.flatten(0, -2)
    outputs = linear(pad(rows, (0, 0, 0, -len(rows) % 64)), weights, bias)
    return outputs[: len(rows)].view(*inputs.shape[:-1], -1)


class Linear(nn.Linear):
    def forward(self, inputs: torch.Tensor, outputs: Chosen = ALL) -> torch.Tensor:
        return _in_few_shapes(inputs, self.weight[outputs], self.bias[outputs])


def _projection(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(Linear(inputs, outputs), nn.GELU(), nn.Dropout(0.1))


def _parts_of_tags(tags: Sequence[Tag]) -> torch.Tensor:
    """A tag's score is its own and the sum of its parts' scores, so a rare tag learns from the common ones like it."""
    parts = [{f"U{upos}", f"X{xpos}", *feats.split("|")} for upos, xpos, feats in tags]
    return torch.tensor([[float(part in own) for own in parts] for part in sorted(set().union(*parts))])


class Heads(nn.Module):
    parts: torch.Tensor

    def __init__(self, size: int, inventory: Inventory) -> None:
        super().__init__()
        tags, label_count = inventory.tags, len(inventory.labels)
        self.register_buffer("parts", _parts_of_tags(tags), persistent=False)
        self.treebanks = nn.Parameter(torch.zeros(len(inventory.treebanks), size))
        self.tagger = nn.Sequential(nn.Dropout(0.1), Linear(size, len(self.parts) + len(tags)))
        self.arc_dependent = nn.Sequential(_projection(size, ARC_SIZE), Linear(ARC_SIZE, ARC_SIZE))
        self.arc_head = _projection(size, ARC_SIZE)
        self.distance = Linear(size, 2 * FARTHEST + 1)
        self.label_dependent = _projection(size, LABEL_SIZE)
        self.label_head = _projection(size, LABEL_SIZE)
        self.label_pair = Linear(LABEL_SIZE**2, label_count)
        self.label_prior = Linear(2 * size, label_count)

    def tag_scores(self, words: torch.Tensor, tags: Chosen = ALL) -> torch.Tensor:
        dropout, layer = self.tagger
        rows = torch.arange(sum(self.parts.shape), device=words.device)
        of_parts, own = rows[: len(self.parts)], rows[len(self.parts) :]
        words = dropout(words)
        scores: torch.Tensor = _in_few_shapes(layer(words, of_parts), self.parts.T[tags]) + layer(words, own[tags])
        return scores

    def arc_scores(self, nodes: torch.Tensor, is_word: torch.Tensor) -> torch.Tensor:
        """By sentence, dependent and head."""
        places = torch.arange(nodes.shape[1], device=nodes.device)
        offsets = (places[None] - places[:, None]).clamp(-FARTHEST, FARTHEST) + FARTHEST
        scores: torch.Tensor = self.arc_dependent(nodes) @ self.arc_head(nodes).mT / ARC_SIZE**0.25
        scores = scores + self.distance(nodes).gather(2, offsets.expand(len(nodes), -1, -1))
        may_be_head: torch.Tensor = (is_word | (places == 0))[:, None] & (offsets != FARTHEST)
        return torch.where(may_be_head, scores, -1e4)

    def label_scores(self, words: torch.Tensor, heads: torch.Tensor, labels: Chosen) -> torch.Tensor:
        pairs = self.label_dependent(words)[:, :, None] * self.label_head(heads)[:, None]
        prior = self.label_prior(torch.cat([words, heads], 1), labels)
        scores: torch.Tensor = self.label_pair(pairs.flatten(1), labels) + prior
        return scores


class Network(nn.Module):
    def __init__(self, encoder: PreTrainedModel, inventory: Inventory) -> None:
        super().__init__()
        self.encoder, self.inventory = encoder, inventory
        self.heads = Heads(encoder.config.hidden_size, inventory)
        self._tag_ids = {tag: i for i, tag in enumerate(inventory.tags)}
        self._label_ids = {label: i for i, label in enumerate(inventory.labels)}

    def _nodes(self, batch: Batch) -> torch.Tensor:
        states: torch.Tensor = self.encoder(input_ids=batch.pieces, attention_mask=batch.is_piece).last_hidden_state
        rows = torch.arange(len(states), device=states.device)[:, None]
        words = (states[rows, batch.firsts] + states[rows, batch.lasts]) / 2
        return words + self.heads.treebanks[batch.treebanks, None]

    def _label_scores(self, nodes: torch.Tensor, batch: Batch, heads: torch.Tensor, labels: Chosen) -> torch.Tensor:
        return self.heads.label_scores(nodes[batch.is_word], nodes[batch.is_word.nonzero()[:, 0], heads], labels)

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
            + cross_entropy(self._label_scores(nodes, batch, heads, ALL), labels, reduction="sum")
        )

    @torch.no_grad()
    def predict(self, batch: Batch, manner: Manner) -> list[Prediction]:
        """For each word of each sentence in turn."""
        nodes = self._nodes(batch)
        arcs = self.heads.arc_scores(nodes, batch.is_word).float().log_softmax(2).cpu()
        heads = [
            head
            for scores, example in zip(arcs, batch.examples, strict=True)
            for head in best_tree(scores[: len(example.words) + 1, : len(example.words) + 1])
        ]
        label_scores = self._label_scores(nodes, batch, torch.tensor(heads, device=nodes.device), manner.labels)
        labels = manner.labels[label_scores.argmax(1).cpu()]
        tags = manner.tags[self.heads.tag_scores(nodes[batch.is_word], manner.tags).argmax(1).cpu()]
        return [
            Prediction(self.inventory.tags[tag], head, self.inventory.labels[label if head else 0])
            for tag, head, label in zip(tags.tolist(), heads, labels.tolist(), strict=True)
        ]


def best_tree(scores: torch.Tensor) -> list[int]:
    """Each word's head, from scores by dependent and head. Only one word is under the root."""
    matrix = scores.numpy().astype(np.float64)
    matrix[:, 0] -= 1e6
    heads, _ = chu_liu_edmonds(matrix)
    return list(heads[1:])
