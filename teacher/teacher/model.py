"""A network with its tokenizer, and the folder that holds them."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from conllu import Token, TokenList
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedTokenizerBase

from .batches import Batch, Example, batch_of, examples_of, grouped_by_length
from .inventory import Inventory, Manner
from .network import Network, Prediction
from .treebank import DataError, tag_of, words_of

WEIGHTS = "weights.pt"
NAMES = "names.json"
PREDICTED_PIECES = 1024


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_fast_bfloat16() -> bool:
    features = torch.cpu.get_capabilities()
    return best_device().type == "cpu" and bool(features.get("amx_bf16") or features.get("avx512_bf16"))


def save_whole(state: object, path: Path) -> None:
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    os.replace(partial, path)


@dataclass(frozen=True)
class Model:
    network: Network
    tokenizer: PreTrainedTokenizerBase

    @staticmethod
    def pretrained(encoder: str, layers: int | None, inventory: Inventory) -> "Model":
        # Dropout is slow on a CPU, and a few epochs do not need it.
        config = AutoConfig.from_pretrained(encoder, hidden_dropout_prob=0, attention_probs_dropout_prob=0)
        config.num_hidden_layers = min(config.num_hidden_layers, layers or config.num_hidden_layers)
        network = Network(AutoModel.from_pretrained(encoder, config=config), inventory)
        return Model(network.to(best_device()), AutoTokenizer.from_pretrained(encoder))

    @staticmethod
    def load(folder: Path) -> "Model":
        if not (folder / WEIGHTS).exists():
            raise DataError(f"{folder}: there is no finished teacher here")
        names = json.loads((folder / NAMES).read_text(encoding="utf-8"))
        encoder = AutoModel.from_config(AutoConfig.from_pretrained(folder))  # type: ignore[no-untyped-call]
        network = Network(encoder, Inventory(**names | {"tags": [tuple(tag) for tag in names["tags"]]}))
        network.load_state_dict(torch.load(folder / WEIGHTS, map_location="cpu"))
        return Model(network.to(best_device()), AutoTokenizer.from_pretrained(folder))

    def save(self, folder: Path) -> None:
        self.tokenizer.save_pretrained(folder)
        self.network.encoder.config.save_pretrained(folder)
        (folder / NAMES).write_text(json.dumps(asdict(self.network.inventory)), encoding="utf-8")
        save_whole(self.network.state_dict(), folder / WEIGHTS)

    def batch(self, examples: list[Example]) -> Batch:
        return batch_of(examples, self.tokenizer.pad_token_id, self.network.heads.parts.device)

    def predict(self, sentences: Sequence[TokenList], manner: Manner) -> Iterator[tuple[Token, Prediction]]:
        """In no particular order."""
        self.network.eval()
        for group in grouped_by_length(examples_of(sentences, self.tokenizer, manner.treebank), PREDICTED_PIECES):
            words = (word for example in group for word in example.words)
            yield from zip(words, self.network.predict(self.batch(group), manner), strict=True)

    def scores(self, trees: Sequence[TokenList], manner: Manner) -> dict[str, float]:
        """In per cent. LAS leaves subtypes out, as the CoNLL 2018 scorer does."""
        right = Counter[str]()
        for word, prediction in self.predict(trees, manner):
            is_attached = prediction.head == int(word["head"])
            right["UPOS"] += prediction.tag[0] == word["upos"]
            right["AllTags"] += prediction.tag == tag_of(word)
            right["UAS"] += is_attached
            right["LAS"] += is_attached and prediction.label.split(":")[0] == word["deprel"].split(":")[0]
        total = sum(len(words_of(tree)) for tree in trees)
        return {name: round(100 * count / total, 2) for name, count in right.items()}
