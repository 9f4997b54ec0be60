"""The command line."""

import argparse
import json
import logging
import sys
from pathlib import Path

import torch
import transformers

from .labelling import label
from .model import WEIGHTS, Model, has_fast_bfloat16
from .quantising import quantise
from .training import Recipe, train
from .treebank import DataError, read_sentences, read_trees


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("expected a whole number above 0")
    return int(text)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("teacher", description="A transformer that labels data for featherparse.")
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--threads", type=_positive, help="default: one for each core")
    using = argparse.ArgumentParser(add_help=False, parents=[shared])
    using.add_argument("model", type=Path, help="the folder that `train` wrote")
    using.add_argument("file", type=Path, help="CoNLL-U, perhaps gzipped")
    using.add_argument("--like", nargs="+", default=[], help="names of training files, whose conventions to follow")
    using.add_argument("--int8", action="store_true", help="faster on a CPU, and nearly as accurate")
    commands = parser.add_subparsers(dest="command", required=True)

    training = commands.add_parser("train", parents=[shared], help="fine-tune an encoder, or go on doing so")
    training.add_argument("files", type=Path, nargs="+", help="CoNLL-U with tags and trees")
    training.add_argument("-o", "--output", type=Path, required=True, help="a folder")
    training.add_argument("--encoder", default="FacebookAI/roberta-base", help="a name on Hugging Face, or a folder")
    training.add_argument("--layers", type=_positive, help="keep only this many of its layers")
    training.add_argument("--frozen", type=_positive, default=Recipe.frozen, help="do not train the lowest layers")
    training.add_argument("--epochs", type=_positive, default=Recipe.epochs)
    training.add_argument("--step-pieces", type=_positive, default=Recipe.step_pieces, help="the size of a batch")
    training.add_argument("--rate", type=float, default=Recipe.rate, help="the encoder's peak learning rate")
    training.add_argument("--seed", type=int, default=Recipe.seed)
    labelling = commands.add_parser("label", parents=[using], help="tag and parse tokenised text, or go on doing so")
    labelling.add_argument("-o", "--output", type=Path, required=True)
    commands.add_parser("score", parents=[using], help="print scores from gold tokens")
    return parser.parse_args()


def _run(options: argparse.Namespace) -> None:
    if options.command == "train":
        if (options.output / WEIGHTS).exists():
            raise DataError(f"{options.output} has a finished teacher; delete it, or choose another folder")
        names = ("encoder", "layers", "frozen", "epochs", "step_pieces", "rate", "seed")
        train(options.files, options.output, Recipe(**{name: getattr(options, name) for name in names}))
        return
    model = Model.load(options.model)
    manner = model.network.inventory.manner(options.like)
    if options.int8:
        quantise(model, read_sentences(options.file))
    elif has_fast_bfloat16():
        model.network.bfloat16()
    if options.command == "label":
        label(model, options.file, options.output, manner)
    else:
        print(json.dumps(model.scores(read_trees(options.file), manner)))


def main() -> None:
    options = _arguments()
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    if options.threads:
        torch.set_num_threads(options.threads)
    try:
        _run(options)
    except (DataError, OSError) as error:
        sys.exit(f"teacher: {error}")


if __name__ == "__main__":
    main()
