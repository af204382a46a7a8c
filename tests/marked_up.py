"""Made-up texts to mark up, which go into the edition of the desk's tests."""

import hashlib

LATER = (
    "LE TOTON.\nChacun met trois jetons au feu ; celui qui avoit la main fait tourner\nle toton. "
    "A ij S'il amene le T il prend tous les jelons, & le coup fini ; sinon il remet deux jelons "
    "au jeu ; sinon il remet deux jelons au jeu.\n"
)
RAW = """\
Deal five cards to each player.* The _elder hand_ leads, and the 2nd hand
must fol-

* Some deal three cards only.

\flow suit. A player who wins no trick is looed" and pays the pool.

† Or takes the miss.

Pair   2
Flush   5
"""
TEXTS = {
    "deal": ("Deal five", "player.*", "Deal five cards to each player.*"),
    "lead": (
        "The _elder",
        "low suit.",
        "The elder hand leads, and the 2nd hand must fol- * Some deal three cards only. low suit.",
    ),
    "loo": (
        "A player",
        "the pool.",
        'A player who wins no trick is looed" and pays the whole pool.',
    ),
    "miss": ("† Or", "miss.", "† Or takes the miss."),
    "pay": ("Pair", "Flush 5", "Pair 2 Flush 5"),
}


def add_loo(root):
    (scan := root / "corpus/loo").mkdir()
    (scan / "raw.txt").write_bytes(RAW.encode())
    (scan / "source.toml").write_text(
        'format = 1\ntitle = "Loo"\nwork = "livre"\nlanguage = "en"\n'
        f'sha256 = "{hashlib.sha256(RAW.encode()).hexdigest()}"\n'
    )
    tables = (
        f"\n# On {name}.\n[[clause]]\nid = 'loo.{name}'\nkind = 'advice'\n"
        f"starts = '{starts}'\nends = '{ends}'\ntext = '{text}'\n"
        for name, (starts, ends, text) in TEXTS.items()
    )
    (scan / "clauses.toml").write_text("format = 1\n" + "".join(tables), "utf-8")
    return root


def add_printing(root):
    (later := root / "corpus/later").mkdir()
    (later / "raw.txt").write_bytes(LATER.encode())
    (later / "source.toml").write_text(
        'format = 1\ntitle = "Later"\nwork = "livre"\nprinting_of = "scan"\nsiglum = "B"\n'
        f'sha256 = "{hashlib.sha256(LATER.encode()).hexdigest()}"\n'
    )
    return root
