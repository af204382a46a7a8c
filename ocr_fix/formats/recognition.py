"""Give each page image to the right reader, on every core, and keep what an import has read."""

import hashlib
import json
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TypeVar

from PIL import Image

from ocr_fix.blocks import Block, Picture
from ocr_fix.files import write_atomically
from ocr_fix.formats import tesseract
from ocr_fix.formats.page_reading import PageReading
from ocr_fix.formats.scans import Box, BoxedWord, line_of
from ocr_fix.furniture import Furniture
from ocr_fix.languages import AUTO, language_of
from ocr_fix.languages.detection import choose
from ocr_fix.sights import ReaderName, sight_from

_KEPT_FORMAT = 1
_Item = TypeVar("_Item")
_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Recognizer:
    """Without a `reader`, ours reads the languages that have a pack, and Tesseract the rest.

    Each reading is saved in the folder `kept`, and is taken from there if it is asked for again.
    """

    language: str = AUTO
    reader: ReaderName | None = None
    kept: Path | None = None

    @property
    def is_builtin(self) -> bool:
        has_pack = self.language == AUTO or language_of(self.language).has_pack
        return self.reader == "builtin" or (has_pack and not self.reader)

    @property
    def can_read(self) -> bool:
        return self.is_builtin or tesseract.has_tesseract()

    def read(self, image: Image.Image, name: str) -> PageReading:
        """`name` is for messages."""
        if not self.kept:
            return self._read(image, name)
        asked = f"{_KEPT_FORMAT} {self.language} {self.reader} {image.size}".encode()
        file = self.kept / f"{hashlib.sha256(asked + image.tobytes()).hexdigest()}.json"
        with suppress(OSError, ValueError, TypeError):
            return _from_json(file.read_bytes())
        reading = self._read(image, name)
        with suppress(OSError):
            write_atomically(file, _as_json(reading))
        return reading

    def _read(self, image: Image.Image, name: str) -> PageReading:
        if not self.is_builtin:
            return tesseract.recognize(image, name, self.language)
        from ocr_fix.formats import builtin_reader  # late, since it loads OpenCV and ONNX Runtime

        reading = builtin_reader.recognize(image)
        if self.language == AUTO and not self.reader:
            shown = choose(reading.text)
            if not shown.has_pack and tesseract.knows(shown):
                return tesseract.recognize(image, name, shown.code)
        return reading


def _as_json(reading: PageReading) -> str:
    words = [line.words for line in reading.lines]
    blocks = [(x.kind, x.start, x.end, x.picture and x.picture.box) for x in reading.blocks]
    marks = blocks, [*map(astuple, reading.furniture)]
    return json.dumps([reading.text, words, reading.turn, reading.sure, *marks, reading.sight])


def _from_json(stored: bytes) -> PageReading:
    text, lines, turn, sure, blocks, furniture, sight = json.loads(stored)
    return PageReading(
        text,
        [line_of([BoxedWord(word, Box(*box)) for word, box in line]) for line in lines],
        turn,
        sure,
        tuple(
            Block(kind, start, end, picture=box and Picture(box=tuple(box)))
            for kind, start, end, box in blocks
        ),
        tuple(Furniture(*piece) for piece in furniture),
        sight and sight_from(sight),
    )


def on_every_core(
    work: Callable[[_Item], _Made], items: Iterable[_Item]
) -> Generator[tuple[_Item, _Made]]:
    """Each item with what is made of it, in order. Only a few are in hand at a time.

    Threads will do, since the networks and Tesseract run without Python's lock.
    """
    cores = os.cpu_count() or 1
    waiting: deque[tuple[_Item, Future[_Made]]] = deque()
    pool = ThreadPoolExecutor(cores)
    try:
        for item in items:
            waiting.append((item, pool.submit(work, item)))
            if len(waiting) > cores:
                first, made = waiting.popleft()
                yield first, made.result()
        while waiting:
            first, made = waiting.popleft()
            yield first, made.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
