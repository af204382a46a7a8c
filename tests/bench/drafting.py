"""Compare what `rulebook import` drafts from the bundled raw texts with their edited clauses.

    python tests/bench/drafting.py

The peer is spaCy's stock sentencizer, on the same corrected text. The drafting rules were written
with these texts in view, so this is no test on unseen books.
"""

import tempfile
from pathlib import Path

import spacy

from rules.apparatus.corrections import corrected
from rules.editing import new_edition
from rules.editing.drafting.corrected_text import Corrected
from rules.editing.importing.importer import Importer
from rules.editing.writer import Writer
from rules.edition import bundled_edition, load_edition


def drafted(edited):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        new_edition.create(folder, sample=False)
        importer = Importer(load_edition(folder), Writer(folder, "a benchmark").changing)
        for source in edited.sources.values():
            importer.add(source.folder / "raw.txt", name=source.id)
        return load_edition(folder)


def stock_starts(edition):
    nlp = spacy.blank("fr")
    nlp.add_pipe("sentencizer")
    for source in edition.sources.values():
        text = Corrected(
            source.raw, corrected(source.raw, source.language, ()).edits, source.furniture
        )
        for sentence in nlp(text.text).sents:
            if words := [token for token in sentence if not token.is_space]:
                yield source.id, text.raw_offset(words[0].idx)


def main():
    edited = bundled_edition()
    draft = drafted(edited)
    meant = {(clause.source, clause.start): clause for clause in edited.clauses}
    made = {(clause.source, clause.start): clause for clause in draft.clauses}
    for name, starts in (("import", made.keys()), ("sentencizer", set(stock_starts(edited)))):
        print(f"{name}: {len(starts)} starts, {len(starts & meant.keys())} of {len(meant)} edited")
    pairs = [(made[key], meant[key]) for key in made.keys() & meant.keys()]
    print(f"same span: {sum(a.end == b.end for a, b in pairs)}")
    print(f"same kind: {sum(a.kind == b.kind for a, b in pairs)} of {len(pairs)}")
    print(f"  (calling all of them rules: {sum(b.kind == 'rule' for _, b in pairs)})")


if __name__ == "__main__":
    main()
