"""What shows the clauses of an English rulebook, and their kinds."""

from ocr_fix.languages.pack import Cues, listed

_PHRASES = {
    "obligation": "must, shall, may, ought, cannot, can not, is to, are to, obliged, bound to, "
    "entitled, at liberty, allowed, permitted, forbidden, compelled, required, has a right",
    "condition": "if, when, whenever, unless, whoever, whosoever, he who, he that, provided, "
    "should a, should any, should the, should he, in case",
    "commentary": "origin, invented, derives its name, derived from, amusing, agreeable, "
    "entertaining, popular, fashionable, celebrated, it will be seen, we have said, resembles",
    "example": "for example, for instance, suppose, supposing, example, e.g., let us suppose",
    "definition": "is called, are called, is termed, are termed, is styled, is known as, means, "
    "signifies, is meant",
    "aside": "what is called, what is termed, what is styled, what are called",
    "advice": "advisable, prudent, good play, bad play, it is best, it is better, it is well, "
    "do well, take care, be careful, recommend, judicious",
    "cross-reference": "see, vide, refer to",
    "sequel": "this case, that case, such case, this law, this rule, however, nevertheless, "
    "otherwise, likewise, also, in like manner, on the contrary, thus, the latter, the former",
    "pronoun": "he, she, they, it, this, these, if he, if she, if they, if it, should he, but",
    "impersonal": "it is not allowed, it is allowed, it is permitted, it is lawful, he who, "
    "he that, if it happen, if it happens, if it be found",
}

CUES = Cues(
    phrases=_PHRASES,
    abbreviations=listed("viz i.e e.g cf v vs p pp fig figs chap sect art ib n.b"),
    titles=listed("mr mrs messrs dr st rev hon capt col gen lieut prof"),
    may_end=listed("no nos vol ch lib vid esq etc"),
    dependent=listed("or nor because as so that which viz namely i.e. otherwise for"),
    empty_words=listed("player players game card cards shall play played"),
    no_quantities=listed("one first second"),
    longest_run_in=3,
    law=r"Law|LAW|Rule|RULE|Art(?:icle)?|ART(?:ICLE)?",
    grammar=r"[nsv]\.(?:\s?[ans]\.)?",
    title_opening=r"Rules|Laws|Maxims|Directions|Explanation|Observations?|Remarks|Terms|Method"
    r"|Manner|Mode|Chapter|Of",
    frame=listed("the of at a an and game games laws rules s n v"),
    chapter="chap|chapter|book|part",
    subdivision=r"(?:the )?(?:art|article|section|laws?|rules?|play|end|finis|remarks?|notes?"
    r"|maxims?|examples?|terms|method|directions|\w+ (?:entire|packs?))\b"
    r"(?! (?:of|at|for) (?!play|cards|the game\W*$))",
)
