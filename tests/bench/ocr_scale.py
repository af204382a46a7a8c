"""Time and memory of the corrector in a new process, from one page to half a million words.

python tests/bench/ocr_scale.py DATA
"""

import argparse
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

from ocr_measure import documents

PROGRAM = """
import resource, sys, time, ocr_fix
ocr_fix.correct(sys.stdin.buffer.read().decode())
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
KIB_PER_UNIT = 1 / 1024 if sys.platform == "darwin" else 1


def measure(text):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM], input=text.encode(), capture_output=True, check=True
    )
    seconds, memory = map(float, done.stdout.split())
    return seconds, memory * KIB_PER_UNIT / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    pairs = parser.parse_args().data / "ocr-pairs"
    names = ("tesseract-novels.train.jsonl", "library-books.train.jsonl")
    text = "\n\n".join(ocr for name in names for ocr, _ in documents(pairs / name))
    measure("Rernplissons le cache.")
    for size in (350, 50_000, 500_000):
        *_, last = islice(re.finditer(r"\S+", text), size)
        seconds, megabytes = measure(text[: last.end()])
        print(f"{size:7} words{seconds:7.1f} s{megabytes:6.0f} MB", flush=True)


if __name__ == "__main__":
    main()
