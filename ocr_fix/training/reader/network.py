"""The line reader's network, and how it learns."""

import math
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from ocr_fix.reader.strips import BASELINE, HEIGHT, ROWS, STRIDE, Array, for_our_network
from ocr_fix.training.reader.real_lines import ALPHABET, Line

WIDTH, BLOCKS = 192, 6
_COLUMNS_IN_A_BATCH = 7000
_RATE = 0.003


def _convolution(before: int, after: int, stride: tuple[int, int], size: int = 3) -> nn.Module:
    layer = nn.Conv2d(before, after, size, stride, 1, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Block(nn.Module):
    """Mixes neighbouring frames, and then the channels of each."""

    def __init__(self) -> None:
        super().__init__()
        self.along = nn.Conv2d(WIDTH, WIDTH, (1, 7), padding=(0, 3), groups=WIDTH)
        widened = nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(inplace=True), nn.Linear(2 * WIDTH, WIDTH)
        self.within = nn.Sequential(nn.LayerNorm(WIDTH), *widened)

    def forward(self, frames: Tensor) -> Tensor:
        mixed = self.along(frames.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        change: Tensor = self.within(mixed)
        return frames + change


class LineReader(nn.Module):
    """From strips to the log-chance of each sign at each frame. Sign 0 is CTC's blank."""

    def __init__(self) -> None:
        super().__init__()
        self.eye = nn.Sequential(
            _convolution(1, 32, (2, 2), size=4),
            _convolution(32, 64, (2, 1)),
            _convolution(64, 96, (1, 2)),
            _convolution(96, 96, (2, 1)),
        )
        self.gather = nn.Linear(96 * ROWS // 8, WIDTH)
        self.blocks = nn.Sequential(*(_Block() for _ in range(BLOCKS)))
        self.name = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(ALPHABET) + 1))

    def forward(self, strips: Tensor) -> Tensor:
        seen = self.eye(strips).permute(0, 3, 2, 1).flatten(2)
        scores: Tensor = self.name(self.blocks(self.gather(seen)[:, None]))
        return scores[:, 0].float().log_softmax(-1)


def _jittered(strip: Array, chance: random.Random) -> Array:
    """As another cut of the line might be, and another scan of it."""
    tall, wide = chance.uniform(0.86, 1.13), chance.uniform(0.88, 1.1)
    slant, tilt = chance.gauss(0, 0.04), chance.gauss(0, 1.5) / max(strip.shape[1], 300)
    drop = BASELINE * (1 - tall) + chance.gauss(0, 1.3) - tilt * strip.shape[1] / 2
    move = np.array([[wide, slant, 2 - slant * BASELINE], [tilt, tall, drop]])
    size, paper = (round(strip.shape[1] * wide) + 4, HEIGHT), (float(np.median(strip[::4, ::8])),)
    strip = cv2.warpAffine(strip, move, size, borderValue=paper)
    kind = chance.random()
    if kind < 0.15:
        strip = cv2.GaussianBlur(strip, (0, 0), chance.uniform(0.6, 1.3))
    elif kind < 0.3:
        strip = chance.choice([cv2.erode, cv2.dilate])(
            strip, np.ones(chance.choice([(1, 2), (2, 1)]))
        )
    elif kind < 0.45:
        smooth = cv2.GaussianBlur(strip, (0, 0), 0.6)
        least = smooth.min() + (paper[0] - smooth.min()) * chance.uniform(0.45, 0.75)
        strip = np.uint8(255) * (smooth > least)
    seen: Array = for_our_network(strip) ** chance.uniform(0.7, 1.4)
    if chance.random() < 0.2:  # a blot or a gap, for which the neighbours must make up
        at = chance.randrange(seen.shape[1])
        seen[chance.randrange(16) : chance.randrange(16, ROWS), at : at + 3] = chance.random()
    return seen


def _batches(lines: Sequence[Line], chance: random.Random) -> list[list[Line]]:
    """Each of about one width."""
    batches: list[list[Line]] = [[]]
    for line in sorted(lines, key=lambda line: line.strip.shape[1] * chance.uniform(0.95, 1.05)):
        if len(batches[-1]) * line.strip.shape[1] * ROWS / HEIGHT > _COLUMNS_IN_A_BATCH:
            batches.append([])
        batches[-1].append(line)
    chance.shuffle(batches)
    return batches


def _loss(network: LineReader, batch: Sequence[Line], chance: random.Random) -> Tensor:
    strips = [_jittered(line.strip, chance) for line in batch]
    width = math.ceil(max(strip.shape[1] for strip in strips) / 16) * 16
    padded = np.zeros((len(batch), 1, ROWS, width), np.float32)
    for row, strip in zip(padded, strips, strict=True):
        row[0, :, : strip.shape[1]] = strip
    with torch.autocast("cpu", torch.bfloat16):
        chances = network(torch.from_numpy(padded).to(memory_format=torch.channels_last))
    signs = torch.tensor([ALPHABET.index(sign) + 1 for line in batch for sign in line.text])
    lengths = [width // STRIDE] * len(batch), [len(line.text) for line in batch]
    loss = nn.functional.ctc_loss(
        chances.transpose(0, 1),
        signs,
        *map(torch.tensor, lengths),
        reduction="sum",
        zero_infinity=True,
    )
    return loss / len(signs)


def learn(passes: Sequence[Sequence[Line]], say: Callable[[str], None]) -> Iterator[LineReader]:
    """The network after each pass."""
    torch.manual_seed(0)
    chance, network = random.Random(0), LineReader()
    network.to(memory_format=torch.channels_last)
    inner = [
        one for name, one in network.named_parameters() if one.ndim == 2 and "name" not in name
    ]
    rest = [one for one in network.parameters() if all(one is not other for other in inner)]
    optimizers = [
        torch.optim.Muon(inner, _RATE, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, _RATE, weight_decay=0.03, fused=True),
    ]
    for number, lines in enumerate(passes):
        batches, total = _batches(lines, chance), 0.0
        network.train()
        for step, batch in enumerate(batches):
            done = (number + step / len(batches)) / len(passes)
            (loss := _loss(network, batch, chance)).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = _RATE * min(0.02 + 150 * done, 1.003 - done)
                optimizer.step()
                optimizer.zero_grad()
            total += loss.item()
        say(f"Pass {number + 1} of {len(passes)}: a loss of {total / len(batches):.4f} a sign")
        yield network.eval()


def as_onnx(network: LineReader) -> bytes:
    """With its alphabet, under the key that RapidOCR's reader uses."""
    file, axes = BytesIO(), {"strips": {0: "lines", 3: "columns"}}
    with warnings.catch_warnings(action="ignore"):
        sample = (torch.zeros(1, 1, ROWS, 64),)
        torch.onnx.export(
            network, sample, file, input_names=["strips"], dynamic_axes=axes, dynamo=False
        )
    model = onnx.load_from_string(file.getvalue())
    onnx.helper.set_model_props(model, {"character": "\n".join(ALPHABET), "format": "1"})
    return bytes(model.SerializeToString())
