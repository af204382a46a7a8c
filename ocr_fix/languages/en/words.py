"""English little words, numbers, negations, cards, and the habits of English printers."""

from ocr_fix.languages.pack import (
    CardNames,
    Shorthand,
    Signs,
    Typography,
    Vocabulary,
    listed,
    valued,
)

SIGNS = Signs(
    own=listed("""
        the of and to is that with which it for be by was this from have shall you his they are not
        he she were their there when who will would has had been each if any than then them we my at
    """),
    shared=listed("a i in on as or an no so me do but all her him"),
    # With those that a misread English word often makes: "il" for "it", "ou" for "on".
    lookalikes=listed("""
        & die den hat per con hay van com em os dat ad ex pro quid inter super pour par plus tout
        il ou au un le ce sa je als ab ut di io ao aut
    """),
    early=r"h?aue|hauing|(?:s?h|m)ee|[gsn]oe|v[ps]|v(?:n|p|s|tt)[a-z]{2,}|v[st]e"
    r"|(?:n?e|o)uery?|euen|(?:gi|lo|li|lea)ue[dnst]?h?|[a-z]*selue?s|[a-z]*selfe|onely"
    r"|(?:be|se|so|ow|dow|agai|certai|ma?ea)e?ne|[kfm]inde|(?:thin|spea|wor|boo|loo|too)kes?"
    r"|(?:alw|w|d)ayes|yeares?|(?!fin)[a-z]*[ln]esse|[a-z]{2,}(?:itie|full)"
    r"|(?!ove)[a-z]{3,}(?:[nru]|ic|[^s]t)all",
    elision=r"\W*\w+'(?:[dst]|ll)\b",
)

_UNITS = "one two three four five six seven eight nine ten"
VOCABULARY = Vocabulary(
    values=valued(
        f"zero {_UNITS} eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen "
        "nineteen",
        "twenty thirty forty fifty sixty seventy eighty ninety hundred",
        thousand=1000,
    ),
    quantities=listed("""
        once twice thrice both half quarter double treble triple dozen first second third fifth
        eighth ninth twelfth hundreds thousands million
    """),
    ordinal=r"(?:four|six|seven|ten|eleven|\w+teen|\w+tie|hundred)ths?",
    # "t" is the end of "don't".
    negations=listed("no not t nor neither never none nothing nobody cannot without unless except"),
    ampersand="and",
    endings="esd",
    slips="fs un ec li bh it lt au",
)

TYPOGRAPHY = Typography(
    division=r"(?:chap(?:ter)?|art(?:icle|\.)|book|sect(?:ion)?|part|act|scene|canto|letter|vol"
    r"|volume|rule|law|lesson|fig(?:ure)?|plate|table|number|no|problem|example|case|hand|game"
    r"|trick|note)(?:\b|(?<=\.))(?! (?:of|at) )|§",
    volume=r"Vol|VOL|Part|PART",
    conjunctions=listed("and or nor"),
    words_of_one_letter="AIO",
    elided_capitals="IO",
    # Until about 1900, English too set a space before ; : ! and ?, so those are left as they come.
    stray_space=r"(?<=[^\W\d_]) (?=['’](?:s|d|ll)\b)",
    elided_letters="[degfhv]|ve|u?gh",
    usual_marks='()"—',
    rare_marks="[]*°§%£$",
    opening_quotes="“‘\"'",
    closing_quotes="”’\"'",
)

_RANKS = ["ace", *_UNITS.split()[1:], "jack", "queen", "king"]
CARDS = CardNames(
    ranks={name: rank for rank, name in enumerate(_RANKS, 1)} | {"knave": 11},
    suits={
        "S": "spade spades",
        "H": "heart hearts",
        "D": "diamond diamonds",
        "C": "club clubs",
    },
    of="of",
)

NOTATION = Shorthand(
    cards=listed("A K Q J Kg Qn Kn Kv"),
    pieces=listed("K Q R B N P Kt"),
    units=listed("l s d c gs st nd rd th ths"),
    links=listed("to in against and or takes x"),
)
