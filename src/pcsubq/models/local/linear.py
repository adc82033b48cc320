"""Lays bfloat16 weights out once for the CPU's matrix instructions.

PyTorch otherwise does so at every call, which for a small batch takes as long as the product.
"""

from typing import Any

import torch
from torch import Tensor, nn

USUAL_ROWS = 64


class _Prepacked(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), USUAL_ROWS)
        self._bias = None if layer.bias is None else layer.bias.detach()

    def forward(self, rows: Tensor) -> Tensor:
        product = torch.ops.mkldnn._linear_pointwise.default
        result: Tensor = product(rows, self._weight, self._bias, "none", [], "")
        return result


def prepack(network: Any) -> None:
    """These are the operators that `torch.compile` picks, without its minutes of compiling."""
    suits = network.device.type == "cpu" and network.dtype == torch.bfloat16
    if suits and getattr(torch.ops.mkldnn, "_is_mkldnn_bf16_supported", bool)():
        for name in [name for name, layer in network.named_modules() if type(layer) is nn.Linear]:
            network.set_submodule(name, _Prepacked(network.get_submodule(name)))
