"""Fine-tuning, with checkpoints."""

import hashlib
import logging
import random
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from .batches import Example, examples_of, grouped_by_length
from .inventory import Inventory
from .model import Model, has_fast_bfloat16, save_whole
from .network import Network
from .treebank import DataError, read_trees

CHECKPOINT = "checkpoint.pt"
CHECKPOINT_SECONDS = 180
#: A step has several groups, so that its sentences are not all of one length.
GROUPS_IN_STEP = 2
WARM_UP_SHARE = 0.06
HEAD_RATE = 1.5e-3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipe:
    encoder: str
    #: How many of the encoder's layers to keep, and how many of the lowest of those to leave untrained.
    layers: int | None = None
    frozen: int = 0
    epochs: int = 5
    step_pieces: int = 512
    rate: float = 1e-4
    seed: int = 1


def _steps(examples: Sequence[Example], recipe: Recipe) -> list[list[list[Example]]]:
    shuffler = random.Random(recipe.seed)
    groups: list[list[Example]] = []
    for _ in range(recipe.epochs):
        own = list(grouped_by_length(shuffler.sample(examples, len(examples)), recipe.step_pieces // GROUPS_IN_STEP))
        groups += shuffler.sample(own, len(own))
    return [groups[first : first + GROUPS_IN_STEP] for first in range(0, len(groups), GROUPS_IN_STEP)]


def _optimiser(network: Network, recipe: Recipe) -> torch.optim.AdamW:
    """The embeddings never train: they are half of the weights, and most of their rows would not be seen."""
    network.encoder.requires_grad_(False)
    trained = network.encoder.get_submodule("encoder.layer")[recipe.frozen :]  # type: ignore[index]
    groups = [
        {"params": list(trained.requires_grad_(True).parameters()), "peak": recipe.rate},
        {"params": list(network.heads.parameters()), "peak": HEAD_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def _learn(model: Model, optimiser: torch.optim.AdamW, groups: list[list[Example]], done: float) -> float:
    """Returns the loss for each word."""
    for settings in optimiser.param_groups:
        settings["lr"] = settings["peak"] * min(done / WARM_UP_SHARE, (1 - done) / (1 - WARM_UP_SHARE))
    words = sum(len(example.words) for group in groups for example in group)
    with torch.autocast("cpu", torch.bfloat16, enabled=has_fast_bfloat16()):
        loss = torch.stack([model.network.loss(model.batch(group)) for group in groups]).sum() / words
    loss.backward()  # type: ignore[no-untyped-call]
    torch.nn.utils.clip_grad_norm_(model.network.parameters(), 1)
    optimiser.step()
    optimiser.zero_grad()
    return loss.item()


def train(files: Sequence[Path], folder: Path, recipe: Recipe) -> Model:
    """Goes on from the folder's checkpoint if there is one, to the weights that an unbroken run would give."""
    trees = {file.name: read_trees(file) for file in files}
    if len(trees) < len(files):
        raise DataError("two training files have the same name")
    torch.manual_seed(recipe.seed)
    model = Model.pretrained(recipe.encoder, recipe.layers, Inventory.of(trees))
    optimiser = _optimiser(model.network, recipe)
    examples = [example for i, own in enumerate(trees.values()) for example in examples_of(own, model.tokenizer, i)]
    steps = _steps(examples, recipe)
    run = {**asdict(recipe), "data": [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]}

    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, first = folder / CHECKPOINT, 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        if state["run"] != run:
            raise DataError(f"{checkpoint} is of other data or options; delete it, or choose another folder")
        model.network.load_state_dict(state["network"])
        optimiser.load_state_dict(state["optimiser"])
        first = state["step"]

    model.network.train()
    saved, losses = time.monotonic(), []
    for step in range(first, len(steps)):
        torch.manual_seed(recipe.seed + step)
        losses.append(_learn(model, optimiser, steps[step], (step + 0.5) / len(steps)))
        seconds = time.monotonic() - saved
        if seconds < CHECKPOINT_SECONDS:
            continue
        weights = {"network": model.network.state_dict(), "optimiser": optimiser.state_dict()}
        save_whole({"run": run, "step": step + 1, **weights}, checkpoint)
        minutes = seconds / len(losses) * (len(steps) - step) / 60
        log.info("step %d/%d, loss %.3f, %.0f min left", step + 1, len(steps), sum(losses) / len(losses), minutes)
        saved, losses = time.monotonic(), []
    model.save(folder)
    checkpoint.unlink(missing_ok=True)
    return model
