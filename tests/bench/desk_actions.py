"""Count the actions that it takes to bring a drafted source to its true text at the desk.

    python -m tests.bench.desk_actions EDITION TRUTH

EDITION has one source, as `import` left it, and is changed. TRUTH is its right text; if that has
several lines, each is a clause, and otherwise each sentence is one or more. A program plays the
editor, in a real browser, and translates the first clause. Every key and click is an action, but
for those between the opening of a field and its sending, which are typing. It neither teaches
words nor mends like cases together. Guillemets, ligatures, accents on capitals, the shape of
apostrophes and the space before punctuation are left as they are.
"""

import re
import shutil
import sys
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright
from rapidfuzz.distance import Levenshtein

from rules.desk.aligned_words import words_of
from rules.edition import load_edition
from tests.desk import Running, tabs

ALIKE = str.maketrans({"’": "'", "œ": "oe", "À": "A", "Ô": "O", "É": "E", "«": "", "»": ""})
PEEK = """async () => {
  const { proof } = await import("./static/desk/text.js");
  const { start, end, words, id } = proof.passage;
  const readings = proof.doubt?.readings.map((reading) => reading.text) ?? null;
  return { id, start, end, range: proof.range, readings, words: words.map((word) => word.text),
    starts: words.map((word) => word.span[0]),
    scanned: proof.selected.map((word) => word.scanned) };
}"""


def plain(words):
    return re.sub(r" (?=[;:!?])", "", " ".join(" ".join(words).translate(ALIKE).split()))


class Truth:
    """For each word of the draft, by its raw offset, the place in the truth at which it starts."""

    def __init__(self, source, text):
        lines = [line.split() for line in text.splitlines() if line.strip()]
        self.words = [word for line in lines for word in line]
        self.cuts = {sum(map(len, lines[:n])) for n in range(len(lines))} if lines[1:] else None
        drafted = [word for clause in source.clauses for word in words_of(source, clause)]

        def letters(texts):
            return [(c, n) for n, text in enumerate(texts) for c in text.lower() if c.isalnum()]

        ours, theirs = letters(word.text for word in drafted), letters(self.words)
        self.owners = {}  # the raw offset of each true word's first letter that the draft has
        codes = Levenshtein.opcodes(*("".join(c for c, _ in side) for side in (ours, theirs)))
        for a, b, size in codes.as_matching_blocks():
            for step in range(size if size > 1 else 0):
                self.owners.setdefault(theirs[b + step][1], drafted[ours[a + step][1]].start)

    def at(self, offset):
        later = (n for n, start in self.owners.items() if start >= offset)
        return min(later, default=len(self.words))

    def must_cut(self, place):
        if self.cuts is not None:
            return place in self.cuts
        return self.words[place - 1].endswith((".", ".»")) and self.words[place][0].isupper()

    def may_cut(self, place):
        if self.cuts is not None:
            return place in self.cuts or place == len(self.words)
        return place == len(self.words) or self.words[place - 1][-1] in ".;:!?»"


class Sitting:
    def __init__(self, editor, truth):
        self.editor, self.truth, self.counts = editor, truth, Counter()
        self.doubts = self.typed = 0

    def act(self, what, *keys, text=None, send="Enter"):
        before = self.editor.actions
        self.editor.press(*keys)
        if text is not None:
            self.editor.page.keyboard.press("ControlOrMeta+a")
            self.editor.page.keyboard.insert_text(text)
            self.typed += len(text)
            self.editor.press(send)
        self.counts[what] += self.editor.actions - before
        assert not self.editor.page.inner_text("#notices"), self.editor.page.inner_text("#notices")

    def click(self, what, word):
        self.editor.page.locator(".current .proof-word").nth(word).click()
        self.editor.settle()
        self.counts[what] += 1

    def step(self, last_end):
        """Do the next thing to the clause in hand. Returns whether any work is left."""
        now = self.editor.page.evaluate(PEEK)
        first, last = (self.truth.at(now[side]) for side in ("start", "end"))
        words, target = now["words"], self.truth.words[first:last]
        starts = (
            self.truth.owners.get(n) for n in range(first + 1, last) if self.truth.must_cut(n)
        )
        inner = [now["starts"].index(start) for start in starts if start in now["starts"][1:]]

        def errors(a, b, text):
            return Levenshtein.distance(plain([*words[:a], text, *words[b:]]), plain(target))

        def best(a, b):
            spans = ((i, j) for i in range(len(target)) for j in range(i, i + b - a + 4))
            return min((" ".join(target[i:j]) for i, j in spans), key=lambda x: errors(a, b, x))

        if not target:
            self.act("Marking noise as furniture", "X")
        elif not self.truth.may_cut(last) and now["end"] < last_end:
            self.act("Joining and splitting", "j")
        elif inner:
            self.click("Joining and splitting", inner[0])
            self.act("Joining and splitting", "s")
        elif now["readings"] is not None:
            a, b = now["range"]
            keys = {"Space": " ".join(words[a:b])}
            keys |= {str(n): text for n, text in enumerate(now["readings"], 1)}
            keys |= {"r": " ".join(now["scanned"]), "Delete": ""}
            key, text = min(keys, key=lambda key: errors(a, b, keys[key])), best(a, b)
            self.doubts += 1
            if errors(a, b, keys[key]) <= errors(a, b, text):
                self.act("Deciding a doubt by one key", key)
            else:
                self.act("Retyping a doubt", "e", text=text)
        elif plain(words) != plain(target):
            what = "Retyping a clause for errors not in doubt, and marking it read"
            self.act(what, "E", text=" ".join(target), send="Control+Enter")
            return now["end"] < last_end
        else:
            self.act("Marking as read", "Enter")
            return now["end"] < last_end
        return now["end"] < last_end or bool(target)


def main(root, truth_file):
    (source,) = load_edition(root).sources.values()
    truth = Truth(source, Path(truth_file).read_text(encoding="utf-8"))
    with sync_playwright() as playwright, Running(Path(root).resolve()) as desk:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with tabs(browser) as open_tab:
            sitting = Sitting(open_tab(desk.address), truth)
            sitting.editor.wait_for_doubts()
            sitting.act("Translating", "t", text="A trial translation.")
            while sitting.step(source.clauses[-1].end):
                pass
    edition = load_edition(root)
    clauses, doubts = edition.clauses, sitting.doubts
    assert not edition.faults
    assert not any(clause.draft for clause in clauses)
    assert plain(clause.text for clause in clauses) == plain(truth.words)
    print(f"{len(source.clauses)} clauses drafted, {len(clauses)} left; {doubts} doubts met")
    for what, count in sitting.counts.most_common():
        print(f"{count:5} {what}")
    print(f"{sitting.counts.total():5} actions; two a clause and one a doubt make", end=" ")
    print(f"{2 * len(clauses) + doubts}. {sitting.typed:,} characters were typed.")


if __name__ == "__main__":
    main(*sys.argv[1:])
