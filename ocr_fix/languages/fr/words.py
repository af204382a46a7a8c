"""French little words, numbers, negations, cards, and the habits of French printers."""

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
        le les des du une est qui ils elle pas pour dans par sur au aux ce cette sa ses je vous nous
        avec plus mais à été sont fait tout leur ou où cet ces il un &
    """),
    shared=listed("de la que et en se si a on me ne non son lui y entre"),
    archaic=listed("""
        li ki ke fu moult molt mout mult ert ains ainz cil cele cest ceste ot onques oncques unques
        ainc mès quar avoec jou çou lor tuit tot toz touz nule fet puet cuer biau bele sanz
        dist fist chascun dou aus ens iert jor jors seignor honor amor dex diex ço ad
        voz noz mielz miex ausi einsi issi ensi cist icel icelle celi riens grant grans
    """),
    early=r"vne?|au(?:ec|oi[rt]|ez|oient|ant)"
    r"|(?:pou|de|s[çc]a|trou|ser)u(?:oi[rt]|e[rz]|ant|ent)|tou[sf][ij]ours"
    r"|e[sf]to[iy](?:s|t|ent)|me[sf]mes?|[nv]o[sf]tre|e[sf]t(?:re|é|ant)|(?:ce)?luy|[mt]oy|cecy|icy",
    elision=r"\W*(?:[cjmnsld]|qu)'\w",
)

_UNITS = "un deux trois quatre cinq six sept huit neuf dix"
VOCABULARY = Vocabulary(
    values=valued(
        f"zero {_UNITS} onze douze treize quatorze quinze seize",
        "vingt trente quarante cinquante soixante septante octante nonante cent",
        **{"une": 1, "vingts": 20, "cents": 100, "mil": 1000, "mille": 1000},
    ),
    quantities=listed("""
        milles million millions millier milliers milliard milliards demi demie demis demies moitie
        tiers quart quarts double doubles triple triples quadruple premier premiere premiers
        premieres second seconde seconds secondes dizaine dizaines douzaine douzaines quinzaine
        quinzaines vingtaine vingtaines trentaine trentaines centaine centaines
    """),
    ordinal=r"\w+i[eèé]s?mes?",
    negations=listed("""
        ne n n' ni ny non pas point plus jamais rien guere gueres aucun aucune aucuns aucunes
        aucunement nul nulle nuls nulles nullement personne sans sauf hormis
    """),
    ampersand="et",
    endings="esxnt",
)

TYPOGRAPHY = Typography(
    division=r"(?:chap(?:itre)?|art(?:icle)?|livre|titre|section|partie|acte|sc[eè]ne|chant|lettre"
    r"|tome|r[eè]gle|le[cç]on|fig(?:ure)?|planche|table(?:au)?|num[eé]ro|n[o°]|probl[eè]me|exemple"
    r"|coup|note|an(?:n[eé]e)?|loi)\b|§",
    volume=r"Tome?|TOME?|Vol|VOL|Part(?:ie)?",
    conjunctions=listed("et ou"),
    words_of_one_letter="AÀIOÔY",
    never_opens_a_word="À",
    elided_capitals="CDJLMNS",
    # French sets a space before ; : ! ? and inside guillemets, so those are left as they come.
    stray_space=r"(?:(?<=\b[cdjlmnstCDJLMNST]['’])|(?<=[qQ]u['’])) (?=[aeiouyhàâéèêîôœAEIOUYHÉ])",
    after_elision=r" ?['’]| [aeiouyhàâéèêîôœ]",
    elided_letters="[lr]?e ?",
    opening_quotes="«",
    closing_quotes="»",
)

_RANKS = ["as", *_UNITS.split()[1:], "valet", "dame", "roi"]
CARDS = CardNames(
    ranks={name: rank for rank, name in enumerate(_RANKS, 1)},
    suits={
        "S": "pique piques",
        "H": "coeur coeurs",
        "D": "carreau carreaux",
        "C": "trefle trefles",
    },
    of="de",
)

NOTATION = Shorthand(
    cards=listed("A R D V"),
    pieces=listed("R D T F C P"),
    units=listed("l liv s d f fr c e er re me ème"),
    links=listed("à contre sur et ou pr"),
)
