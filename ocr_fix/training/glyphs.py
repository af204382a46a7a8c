"""What is known beforehand: glyphs that look alike in worn type, in any language.

Each table maps (meant, read) to a rate. They cover what the training sets happen not to show.
"""

from itertools import permutations, product

from ocr_fix.corrector.model.alphabet import BASIC, DIGITS, unaccented
from ocr_fix.languages import Language
from ocr_fix.training.recipe import Rates, recipe_of

CLOSE = """
    a: o u n s à e d «     b: h l) 1) I) i) l> 6    c: e o r t ( <
    d: cl il (l <l «l tl ci rl (1 <1 (i cJ           e: c o é s a «
    f: l t i I ( [ / r     g: q y £ ç s 8            h: b li n k ii lt fi l) Ii U
    i: l t r j 1 ! î ï í I ; :                       j: i ] ) J ; y
    l: i t I 1 ! f | ] ) J /                         m: rn in ni ra nr ui iu tn rr nt n iii irr 111
    n: u ii a ri r o it ir m ti h 11                 o: a c e u 0 () n
    p: j> i> [) j) |) p> [> ]) ]> i) |> y n ji       q: (j <j (] <[ ([ cj g ij tj «j (| ç ci cp
    r: i t v f x i' i- n ' s                         s: a e 8 5 » g x f
    t: l i f r I ( 1 ! [ c                           u: n ii a ti it o v li tt ri
    v: y r u V \\ \\'      x: z s r k                y: v j ) g   z: x s 2 :
    fi: h ti li fl û ü ii     fl: fi tl ll il   ff: fl fï tf IT iï fT H
    ll: U H Il il li 11 u  il: U d H ü               li: h U H b       rn: m   in: m   ni: m
    ri: n h   ti: ü u h    it: il ü u n              un: im mi         ui: m iu   cl: d
    st: sl ft fl      ct: ét cl él
    A: À 4 K    B: R E 8 H 13    C: G O ( € c    D: O I) 1) U B    E: F K É L B £    F: E P I T
    G: C O 6    H: II Il U N B    I: l 1 T J ! L f i    J: I 3 j    L: I E I. 1. T    M: N H Al
    N: X M K JN IN    O: 0 Q C D o    P: F R p    Q: O 0    R: B K H P Il Pi    S: 8 5 s $
    T: I 7 F Y    U: Ü V Ll    V: Y Y v \\
    0: o O    1: i l I ! t    2: a z    3: 5 8 S    5: S 3 s    6: G b    7: j    8: S B    9: g
    !: l 1 I t i    ?: 7 P t    &: 8c 6c Sc Se 8e Si 6e    ': i l 1 * ` ° " ,
"""
"""After each glyph and its colon, what it is read as, the likeliest first."""
_MARKS_INSIDE = ".,'-:;^*_|\"°`~"


def look_alikes(language: Language) -> Rates:
    rates: Rates = {}
    meant, rank = "", 0
    for item in (CLOSE + recipe_of(language).look_alikes).split():
        if len(item) > 1 and item.endswith(":"):
            meant, rank = item[:-1], 0
        else:
            rates.setdefault((meant, item), 0.004 / (1 + rank / 2) / len(item))
            rank += 1
    rates |= {("", mark): 4e-5 for mark in _MARKS_INSIDE} | {(" ", "-"): 5e-4}
    # Old-style figures are as short as small letters.
    rates |= dict.fromkeys([*product("0", "oO"), *product("1", "ilI")], 0.02)
    return rates | {
        (" ", ""): 3e-3,
        ("", " "): 3e-4,
        ("'", ""): 5e-3,
        ("-", ""): 2e-3,
        ("-", "—"): 2e-3,
        ("'", " "): 2e-3,
        **{(meant, f"{mark} "): 1e-4 for meant in ("", "-") for mark in "—.,~=_"},
    }


def broken_letters() -> Rates:
    """A letter whose strokes have come apart, each read as some narrow glyph."""
    tall, short, left, right = "lI1j[]()|!iJ", "ilrtî1Ij", "(<c«ct", ")>jo»"
    halves = {
        "p": [(tall + "r", right)],
        "b": [(tall, right)],
        "h": [("lI1!tf", short + ")")],
        "q": [(left + "i", tall + "p")],
        "d": [(left + "i", tall + "t")],
        "g": [("(<ij", ";j:")],
        "o": [("(<ci", ")>ij")],
        "a": [(".;:'", "il1t")],
        "e": [("(<ct", "'.-;!")],
        "n": [(short, short)],
        "u": [(short, short)],
        "û": [(short, short), ("i", "'")],
        "m": [(short, "nuaoh"), ("nu", short + ">)")],
    }
    return {
        (meant, first + second): 2e-3 / len(firsts) / len(seconds)
        for meant, ways in halves.items()
        for firsts, seconds in ways
        for first, second in product(firsts, seconds)
    }


def fused_letters() -> Rates:
    """Two narrow letters that touch, read as one wide one."""
    pairs = map("".join, product("ilrtf", repeat=2))
    rates = dict.fromkeys(product(pairs, "nuhUHMüdb"), 1e-4)
    wide = [*map("".join, product("irt", "nu")), *map("".join, product("nu", "irt"))]
    return rates | dict.fromkeys(product(wide, "mMw"), 2e-4)


def anything(language: Language) -> Rates:
    """A floor under every change of one glyph."""
    small = BASIC + language.letters
    capitals, marks = BASIC.upper(), "!?;:,.'()[]{}<>|/\\*^«»£$%&§°•■€¤ñ-\""
    rates: Rates = {}
    for meant in small:
        rates |= {(meant, read): 4e-5 for read in small}
        rates |= {(meant, read): 1e-5 for read in capitals + DIGITS + marks + " "}
        rates |= {(meant, ""): 1e-4, (meant, meant.upper()): 1e-4}
    rates |= dict.fromkeys(product(capitals + "É", capitals + "ÉÀÈÊÎÏñ"), 1e-4)
    rates |= dict.fromkeys(product(capitals, BASIC + DIGITS), 2e-5)
    rates |= {("", read): 4e-6 for read in small + capitals + DIGITS + marks + "_`~=+#@©®—"}
    for first, second in permutations(small, 2):
        if unaccented(first) == unaccented(second):
            rates[first, second] = rates[first.upper(), second.upper()] = 4e-4
    return rates


def lost_accents(language: Language) -> Rates:
    accented = [letter for letter in language.letters if unaccented(letter) != letter]
    return {(letter, unaccented(letter)): 0.1 for letter in accented}


def unknown_accents(language: Language) -> Rates:
    """An engine made for another language drops an accented letter, or reads a tall one for it."""
    rates: Rates = {}
    for letter in language.letters:
        if unaccented(letter) != letter:
            rates |= {(letter, ""): 0.03} | {(letter, read): 0.004 for read in "bdhti64&"}
    return rates | recipe_of(language).lost_words


def long_s() -> Rates:
    """The tall s of print before 1800, alone and in its ligatures."""
    rates = {("s", "f"): 0.2, ("s", "l"): 0.006, ("s", "{"): 0.006, ("ss", "ff"): 0.2}
    rates |= {("s", read): 0.002 for read in "[(/tiï"}
    rates |= {("ss", read): 0.03 for read in ("fl", "f", "fT", "lf", "ll", "fï", "tf", "fs", "ft")}
    rates |= {("st", read): 0.03 for read in ("fl", "ff", "ll", "lt", "f", "fi", "it", "il")}
    return rates | {("si", "f"): 0.03, ("ssi", "ff"): 0.03, ("ct", "ét"): 0.05, ("ct", "ê"): 0.02}
