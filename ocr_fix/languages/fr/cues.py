"""What shows the clauses of a French rulebook, and their kinds."""

from ocr_fix.languages.pack import Cues, listed

_PHRASES = {
    "obligation": "doit, doivent, devra, devez, faut, faudra, obligé, obligés, tenu de, tenus de, "
    "peut, peuvent, pourra, pouvez, sauriez, permis, défendu, libre",
    "condition": "si, s'il, s'ils, lorsque, lorsqu', quand, celui qui, ceux qui, à moins",
    "commentary": "voilà, on voit par, on voit que, avantage, avantages, origine, inventé, "
    "agréable, amusant, nous avons dit, beaucoup de rapport",
    "example": "par exemple, supposez, supposons, supposé que, exemple",
    "definition": "on appelle, on nomme, s'appelle, se nomme, se dit, on entend par, ce sont des, "
    "signifie",
    "advice": "prudent, bien jouer, il lui importe, il importe, il vaut mieux, il est bon, "
    "on fera bien, avoir soin, conseille",
    "cross-reference": "voyez, voy., voy, renvoyer, renvoyons",
    "sequel": "ce cas, cette loi, cette règle, alors, pour lors, cependant, mais, néanmoins, "
    "toutefois, sinon, autrement, excepté, de même, aussi, pareillement, au contraire, cela, ainsi",
    "pronoun": "il, ils, elle, elles, s'il, s'ils, si elle, si elles, celui-ci, celle-ci, ce",
    "impersonal": "il faut, il est permis, il n'est pas permis, il est défendu, il est libre, "
    "s'il se trouve, s'il y a, s'il arrive",
}

CUES = Cues(
    phrases=_PHRASES,
    abbreviations=listed("voy v m mm art chap p pag fig s cf"),
    titles=listed("st ste sts mr mrs mme mlle mad mgr dr sr me"),
    may_end=listed("tom vol liv lib ch no vid fr ph th"),
    dependent=listed("ou car parce comme soit c' c’ ce sans afin"),
    empty_words=listed("joueur joueurs jeu faut fait faire lorsqu jusqu"),
    no_quantities=listed("un une premier première"),
    law=r"Art(?:icle)?|ART(?:ICLE)?|Loi|LOI",
    grammar=r"s\.\s?[mf]\.",
    title_opening=r"R[èée]gles?|Lo(?:is|ix)|Mani[èe]res?|Explication|Observations?|Remarques?"
    r"|Termes|Chapitre|Du|Des|De\s+l[a'’]\w*",
    frame=listed("le la les l du de des d au aux et jeu jeux regle regles s m f"),
    contents=r"table(?: des (?:mati[eè]res|jeux|chapitres)[^\n]{0,40}| alphab[ée]tique)?"
    r"|sommaire|index",
    part="livre|partie",
    chapter="chap|chapitre|titre",
    ordinal=r"premiere?|seconde?|\w{3,10}ieme|derniere?",
    small_words=listed("le la les l de du des d"),
    alias="ou",
    lead_in=r"(?:(?:les )?(?:regles?|lois|loix) (?:du |de |des )?)?"
    r"(?:(?:le |du )?jeu (?:du |de |des |d'))?",
    matter=r"(?:l'|la |le )?(?:preface|avant-propos|avertissement|avis|au lecteur|introduction"
    r"|table\W*$|table (?:des (?:matieres|jeux|chapitres)|alpha)|sommaire|index|epitre|dedicace"
    r"|appendice|errata|notes\W*$|approbation|privilege|fin\b|bibliographie|catalogue)",
    back_matter=r"notes$|table(?:$| des matieres)|index|appendice|errata|approbation|privilege",
    group=r"\b(?:jeux|amusements|divertissements|recreations)\b(?! de regle)",
    subdivision=r"(?:les? |la |de la |des |du )?(?:art|article|section|loi|lois|loix|regles?"
    r"|remarques?|nota|observations?|maniere|explication|exemples?|termes|conseils|maximes)\b",
    topics=listed(
        "le la les l de du des d au aux a et ou en pour sur jeu jouer joueur joueurs carte cartes "
        "donne donner maldonne coupe ecart ecarts talon atout renonce levee levees point points "
        "valeur marque marquer compte compter mise enjeu paiement payement fautes ordre partie "
        "marche but general generales variante variantes vocabulaire coup coups hasards "
        "premier second ii iii iv v vi vii viii ix x"
    ),
    advice=r"\b(?:conseils?|maximes?|bien jouer)\b",
    examples=r"\bexemples?\b",
    playing=r"jou(?:e|ent|er|eurs?|euses?|ant|ée?)|jeux?|cartes?|dés|gagn\w+|perd(?:ant|ent)?|"
    r"jetons?|gages?|balles?|atouts?|levées?|enjeu|pions?",
    introduction=r"\b(?:ce jeu|se joue|on (?:y |le |peut y )?jouer?\b|est un (?:\w+ )?jeu|jeu de"
    r"|(?:deux|trois|quatre|plusieurs) (?:joueurs|personnes))",
    game=r"\bjeux?\b",
)
