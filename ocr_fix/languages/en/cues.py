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
    grammar=r"(?:[nsva]|ad[jv]?|part)(?:\.|(?=_\.))(?:\s?(?:[ans]|obs|pl)\.)?",
    title_opening=r"Rules|Laws|Maxims|Directions|Explanation|Observations?|Remarks|Terms|Method"
    r"|Manner|Mode|Chapter|Of",
    frame=listed("the of at a an and game games laws rules s n v l called so"),
    contents=r"(?:the |table of |general )?(?:contents|index)",
    part="book|part",
    chapter="chap|chapter",
    ordinal=r"(?:the )?(?:one|two|three|four|five|six|first|second|third|\w{3,8}th)",
    title_case=True,
    small_words=listed("a an the of at and or in on to for with by de et"),
    alias="or",
    lead_in=r"(?:(?:of|on) )?(?:(?:the|a) (?:\w+ )?(?:game|pastime) (?:of|at|called) )?"
    r"(?:(?:the )?(?:laws|rules) (?:of|at|for) )?",
    lead_out=r",? (?:a (?:\w+ )?game|as played)\b.*",
    matter=r"(?:the |a |an |table of |list of |general "
    r"|(?:author|editor|publisher|translator)\S* )*"
    r"(?:preface|prefatory|foreword|introduct|contents|index|advertisement|dedication|epistle"
    r"|to the reader|appendix|glossary|bibliography|errata|illustrations|(?:foot)?notes?\W*$"
    r"|acknowledg|end\W*$|finis|catalogue|by the same)",
    back_matter=r"(?:foot)?notes$|(?:general )?index|appendix|(?:table of )?contents|errata",
    group=r"\b(?:games|pastimes|sports|amusements|family|miscellaneous)\b",
    subdivision=r"(?:the |a few |general )?(?:art(?!.* of )|article|section|remarks?|notes?"
    r"|laws?|rules?|.* (?:laws|rules)$|etiquette|how to|text.books?|varieties|variations"
    r"|maxims?|examples?|terms|method|directions|hints|explanation|description|observations"
    r"|illustrative|table|books? on|mode|manner|\w+ (?:entire|packs?))\b",
    topics=listed(
        "the of a an and or to in for on at with by be not out up how what game games play playing "
        "played player players card cards pack packs deal dealing dealer misdeal misdealing new "
        "cut cutting shuffle shuffling score scoring scores marking counting count value values "
        "stake stakes trump trumps trick tricks lead leads leading discard discarding drawing "
        "revoke revokes revoking renounce penalty penalties exposed error errors turn hand hands "
        "partners rubber bystanders irregular irregularities incorrect declaring declaration "
        "calling called liable bidding betting object rank order number general technical "
        "terms definitions laws rules etiquette variation variations varieties first second "
        "third fourth fifth last final odds chances calculations suggestions good entry "
        "re formation forming table right tables before during "
        "preliminaries settling books text ii iii iv v vi vii viii ix x"
    ),
    advice=r"\b(?:hints?|maxims?|advice|suggestions|counsels|strategy|how to (?:learn|win))\b",
    examples=r"\b(?:examples?|illustrative|specimen)\b",
    playing=r"play(?:s|ed|ers?|ing)?|plaid|games?|gamesters?|cards?|dice|deal(?:er|t)?|wins?|"
    r"trumps?|stakes?|scores?|forfeits?|balls?|tricks?|pawns?|tableau|foundations?",
    introduction=r"\b(?:this (?:\w+,? ){0,5}(?:game|patience|pastime)|(?:is|be) (?:\w+ ){0,2}played"
    r"|(?:is|as) (?:an?|one of|the) (?:[\w-]+,? ){0,6}games?|game (?:of|for|at|is an?)"
    r"|number of (?:players|persons)|(?:\d+|two|three|four|more) (?:players|persons)"
    r"|packs? of)\b",
    game=r"(?:an?|the) (?:[\w-]+,? ){0,3}(?:game|play|sport|pastime)\b"
    r"(?= (?:at|of|in|(?:up)?on|where|with|played)|[.;,])",
)
