"""Training one network, from random weights to the file that the browser reads."""

import time
from pathlib import Path

import cv2
import torch

from . import export, networks
from .chance import Chance
from .finding import Finding
from .reading import Reading

_SEED = 1
_REPORT_EVERY = 500
COURSES = {
    "finder": (networks.finder, Finding, 15_000),
    "reader": (networks.reader, Reading, 19_000),
}


def train(name: str, share: float, root: Path) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(_SEED)
    make, lessons, steps = COURSES[name]
    network, course, steps = make(), lessons(Chance(_SEED)), round(steps * share)
    torch.nn.utils.convert_conv2d_weight_memory_format(network, torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.08)
    # Short floats are quicker only where the processor has them.
    has_short_floats = torch.cpu.get_capabilities().get("avx512_bf16", False)
    losses = 0.0
    for step in range(1, steps + 1):
        with torch.autocast("cpu", enabled=has_short_floats):
            loss = course.loss(network)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        pace.step()
        losses += loss.item()
        if step % _REPORT_EVERY == 0:
            minutes, mean = time.process_time() / 60, losses / _REPORT_EVERY
            print(f"{name} {step}/{steps}: loss {mean:.3f} after {minutes:.1f} min", flush=True)
            losses = 0
    weights, sample = root / f"static/photo/{name}.bin", root / f"tests/cases/{name}-answer.json"
    for file in (weights, sample):
        file.parent.mkdir(parents=True, exist_ok=True)
    export.write(network, weights, sample, networks.CROP)
