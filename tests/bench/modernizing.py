"""Measure the modernizer on held-out books.

python tests/bench/modernizing.py DATA [--language en] [--list N]

Old books should come out with as few words unknown to the dictionary as late books have,
and late books should be left nearly alone. Needs the dictionary that training does.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from ocr_fix import modernize
from ocr_fix.languages import language_of
from ocr_fix.modern.build import read_books
from ocr_fix.training.recipe import recipe_of

CHARACTERS_A_BOOK = 60_000
WORD = re.compile(r"[^\W\d_]+")


def dictionary_of(language):
    paths = [path := recipe_of(language).dictionary]
    paths.append(path.with_name(path.name.replace("british", "american")))
    return {
        word for one in paths for word in WORD.findall(one.read_text("utf-8").replace("œ", "oe"))
    }


def unknown(text, dictionary):
    """Capitalized words are not counted, since most are names."""
    words = WORD.findall(text.replace("œ", "oe"))
    return Counter(word for word in words if word.islower() and word not in dictionary)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of data")
    parser.add_argument("--language", default="fr")
    parser.add_argument("--list", type=int, default=0, help="show the commonest edits and misses")
    options = parser.parse_args()
    language = language_of(options.language)
    dictionary = dictionary_of(language)
    books = [book for book in read_books(options.data, language) if book.is_held_out]
    for period in ("old", "late"):
        texts = [book.text[:CHARACTERS_A_BOOK] for book in books if book.period == period]
        results = [modernize(text, language=language.code) for text in texts]
        words = sum(len(WORD.findall(text)) for text in texts)
        edits = Counter(f"{x.before}>{x.after}" for result in results for x in result.edits)
        before = unknown("\n".join(texts), dictionary)
        after = unknown("\n".join(result.text for result in results), dictionary)
        rates = [f"{10_000 * counts.total() / words:.1f}" for counts in (edits, before, after)]
        print(f"{period}: {len(texts)} books, {words:,} words")
        print("  in 10,000 words: {} edits; {} unknown before, {} after".format(*rates))
        for counts in (edits, after) if options.list else ():
            print("  " + " ".join(f"{key}:{n}" for key, n in counts.most_common(options.list)))


if __name__ == "__main__":
    main()
