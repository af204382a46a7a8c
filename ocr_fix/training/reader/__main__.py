"""Train the line reader: ``python -m ocr_fix.training.reader DATA``."""

import argparse
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from ocr_fix.files import write_atomically
from ocr_fix.training.data import exit_status
from ocr_fix.training.reader.line_texts import line_texts
from ocr_fix.training.reader.real_lines import read_lines
from ocr_fix.training.reader.set_lines import set_line

OWN_MODEL = Path(__file__).parents[2] / "reader" / "line_reader.onnx"
PASSES, SET_LINES = 14, 66_000
_say = partial(print, file=sys.stderr, flush=True)


def train(data: Path, out: Path, passes: int, set_lines: int, threads: int) -> None:
    """Each pass has every real line, and a third of those that are set. Each writes the model."""
    chance = random.Random(0)
    cv2.setNumThreads(0)
    real = [line for line in read_lines(data / "lines") if not line.is_held_out]
    _say(f"Setting {set_lines:,} lines beside {len(real):,} real ones")
    texts = [text for text in line_texts(data, set_lines, chance) if text]
    chance.shuffle(texts)
    with ProcessPoolExecutor() as pool:
        made = list(pool.map(set_line, texts, range(len(texts)), chunksize=200))

    import torch  # late, since its threads do not survive a fork

    from ocr_fix.training.reader.network import as_onnx, learn

    torch.set_num_threads(threads)
    for network in learn([real + made[n % 3 :: 3] for n in range(passes)], _say):
        write_atomically(out, as_onnx(network))


def main() -> int:
    parser = argparse.ArgumentParser("python -m ocr_fix.training.reader", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of lines and clean books: see the manual")
    parser.add_argument("--out", type=Path, default=OWN_MODEL, help="default: the reader's own")
    parser.add_argument("--passes", type=int, default=PASSES)
    parser.add_argument("--set-lines", type=int, default=SET_LINES, metavar="N")
    parser.add_argument("--threads", type=int, default=1)
    return exit_status(lambda: train(**vars(parser.parse_args())))


if __name__ == "__main__":
    sys.exit(main())
