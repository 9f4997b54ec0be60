"""Running the encoder's products in int8."""

import warnings
from collections.abc import Iterable
from itertools import islice

import torch
from conllu import TokenList
from torch import nn
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

from .model import Model
from .treebank import DataError

SAMPLE_SENTENCES = 100


class Evened(nn.Module):
    """A few of a transformer's units are far larger than the rest, which 8 bits could not hold together. This moves
    part of their size into the weights (Xiao et al., 2023)."""

    def __init__(self, linear: nn.Linear, largest_inputs: torch.Tensor) -> None:
        super().__init__()
        self.factors = (linear.weight.data.abs().amax(0).clamp(1e-4) / largest_inputs.clamp(1e-2)).sqrt()
        linear.weight.data /= self.factors
        self.linear = linear

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        outputs: torch.Tensor = self.linear(inputs * self.factors)
        return outputs


def quantise(model: Model, sentences: Iterable[TokenList]) -> None:
    """It measures the units on the first sentences."""
    if model.network.heads.parts.device.type != "cpu":
        raise DataError("--int8 is only for a CPU")
    layers = model.network.encoder.get_submodule("encoder")
    linears = {name: module for name, module in layers.named_modules() if isinstance(module, nn.Linear)}
    largest: dict[nn.Module, torch.Tensor] = {linear: torch.zeros(linear.in_features) for linear in linears.values()}

    def measure(linear: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        largest[linear] = largest[linear].maximum(inputs[0].abs().amax((0, 1)))

    hooks = [linear.register_forward_pre_hook(measure) for linear in linears.values()]
    list(model.predict(list(islice(sentences, SAMPLE_SENTENCES)), model.network.inventory.manner()))
    for hook in hooks:
        hook.remove()
    for name, linear in linears.items():
        layers.set_submodule(name, Evened(linear, largest[linear]))
    with warnings.catch_warnings(action="ignore"):
        quantize_dynamic(layers, {nn.Linear: per_channel_dynamic_qconfig}, inplace=True)  # type: ignore[no-untyped-call]
