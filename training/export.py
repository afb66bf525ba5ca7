"""Writes a trained network as the browser reads it: see `static/js/photo/network.js`."""

import json
import struct
from pathlib import Path

import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

_OUTPUTS_AT_A_TIME = 8


def write(network: nn.Sequential, weights: Path, sample: Path, shape: tuple[int, int]) -> None:
    """`sample` gets PyTorch's answer to a fixed picture, which a test holds the browser to."""
    layers, described, numbers = _folded(network.eval().requires_grad_(False)), [], []
    for layer in layers:
        scales = layer.weight.abs().amax((1, 2, 3), keepdim=True) / 127
        whole = (layer.weight / scales).round()
        layer.weight.copy_(whole * scales)
        assert layer.bias is not None
        described.append(
            {
                "kernel": layer.kernel_size,
                "stride": layer.stride[0],
                "padding": layer.padding[0],
                "inputs": layer.in_channels,
                "scales": _rounded(scales),
                "biases": _rounded(layer.bias),
            }
        )
        assert layer.out_channels % _OUTPUTS_AT_A_TIME == 0
        numbers.append(whole.permute(2, 3, 1, 0).to(torch.int8).numpy().tobytes())
    header = json.dumps(described, separators=(",", ":")).encode()
    weights.write_bytes(struct.pack("<I", len(header)) + header + b"".join(numbers))

    width, height = shape
    picture = torch.arange(width * height * 3).float().sin().reshape(1, height, width, 3)
    chain = [step for layer in layers for step in (layer, nn.ReLU())][:-1]
    answer = nn.Sequential(*chain)(picture.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
    sample.write_text(json.dumps({"width": width, "height": height, "answer": _rounded(answer)}))


def _folded(network: nn.Sequential) -> list[nn.Conv2d]:
    """The convolutions, each with the normalising that follows it worked in."""
    layers: list[nn.Conv2d] = []
    for step in network:
        if isinstance(step, nn.Conv2d):
            layers.append(step)
        elif isinstance(step, nn.BatchNorm2d):
            layers[-1] = fuse_conv_bn_eval(layers[-1], step)
    return layers


def _rounded(values: torch.Tensor) -> list[float]:
    return [float(f"{each:.6g}") for each in values.flatten().tolist()]
