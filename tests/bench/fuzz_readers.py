"""Fuzz the readers: ``python tests/bench/fuzz_readers.py [--cases N] [--seed N] [FILE...]``.

A damaged file must be refused with `InputError`, or read. What is read must take edits and be
read again. The first case of each other outcome is saved in `--out`.
"""

import argparse
import random
import re
import time
import traceback
from collections import Counter
from pathlib import Path

from ocr_fix import Edit, modernize
from ocr_fix.formats import InputError, read_bytes, write_back

SAMPLES = Path(__file__).parents[1] / "ocr_fix/formats/samples"
PIECES = [
    *"<>&\"'/=-¬ \n\r\f\t\0\x1a\xa0\xad\x85\u0301\u2028\ufeff\ufffe😀²İß",
    *("<!--", "-->", "<![CDATA[", "]]>", "<![", "<?", "?>", "<!DOCTYPE a [", "<p>", "<pre>"),
    *("&amp;", "&#10;", "&#13;", "&#12;", "&#0;", "&#xD800;", "&#769;", "&a;", "&#" + "9" * 5000),
    *("<SP/>", "<HYP/>", "<String/>", "<Page/>", "<Unicode/>", "<Unicode a='>'>x</Unicode>"),
    *('<Glyph CONTENT="e"/>', ' SUBS_TYPE="HypPart1"', ' SUBS_TYPE="HypPart2"', "<b>", "Ã©"),
]
ENCODINGS = ["utf-8"] * 12 + ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
LABELS = ["ascii", "latin-1", "utf-16", "utf-7", "cp037", "shift_jis", "hex", "undefined", "hz"]
SLOW_SECONDS = 5


def damage(data, rng):
    if data.startswith(b"%PDF"):
        return flip_bytes(data, rng)
    tokens = re.findall(r"(?s)<[^<>]*>|[^<]+|<", data.decode(errors="replace"))
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(tokens)), rng.choice(tokens)
        token, piece = tokens[at], rng.choice(PIECES)
        cut = rng.randint(0, len(token))
        tokens[at] = rng.choice(
            [
                "",
                other,
                token + other,
                token + piece,
                token[:cut] + piece + token[cut:],
                token.replace('CONTENT="', 'CONTENT="' + piece, 1),
                re.sub('CONTENT="[^"]*', 'CONTENT="', token, count=1),
            ]
        )
    text = "".join(tokens)
    if rng.random() < 0.1:
        text = text.replace("UTF-8", rng.choice(LABELS))
    data = text.encode(rng.choice(ENCODINGS), "replace")
    return flip_bytes(data, rng) if rng.random() < 0.15 else data


def flip_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(data))
        data = data[:at] + rng.randbytes(rng.randint(0, 2)) + data[at + rng.randint(0, 2) :]
    return data[: rng.randint(0, len(data))] if rng.random() < 0.2 else data


def outcome(data, rng):
    try:
        document = read_bytes(data, "case")
    except InputError as error:
        assert str(error).startswith("case")
        return "refused"
    document.text.encode()
    modernize(document.text[:300])
    if not document.parts:
        return "read"
    spans = re.finditer(r"(?s).{1,6}", document.text)
    afters = ["", " ", "Ω", "a b", "<&\"'>", "]]>"]
    edits = [Edit(*s.span(), s[0], rng.choice(afters), 1) for s in spans if rng.random() < 0.3]
    again = read_bytes(write_back(document, edits).files["case"], "case")
    assert again.format == document.format
    return "read and written back"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="more files to start from")
    parser.add_argument("--cases", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("fuzz-finds"))
    options = parser.parse_args()
    rng = random.Random(options.seed)
    seeds = [path.read_bytes() for path in [*sorted(SAMPLES.iterdir()), *options.files]]
    seeds.append("Rappel de votre demande:\nTitre : Dés\n\nL’aîné étoit-\n\fà cœur.\n".encode())
    counts = Counter()
    finds = 0
    for case in range(options.cases):
        data = damage(rng.choice(seeds), rng)
        started = time.process_time()
        try:
            name = outcome(data, rng)
            assert time.process_time() - started < SLOW_SECONDS
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            name = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            if name not in counts:
                finds += 1
                options.out.mkdir(exist_ok=True)
                (options.out / str(case)).write_bytes(data)
                print(f"case {case}: {name}: {error}"[:300])
        counts[name] += 1
    print(dict(counts))
    raise SystemExit(bool(finds))


if __name__ == "__main__":
    main()
