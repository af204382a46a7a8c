"""The other languages that Tesseract has data for. Nothing else is known of them."""

from functools import cache

from ocr_fix.languages.pack import Language

# A name, then Tesseract's code, and then those of ISO 639 or BCP 47, with the usual one first.
_TABLE = """
    Afrikaans: afr af; Albanian: sqi sq alb; Amharic: amh am; Ancient Greek: grc; Arabic: ara ar;
    Armenian: hye hy arm; Assamese: asm as; Azerbaijani: aze az;
    Azerbaijani in Cyrillic: aze_cyrl az-cyrl; Basque: eus eu baq; Belarusian: bel be;
    Bengali: ben bn; Bosnian: bos bs; Breton: bre br; Bulgarian: bul bg; Burmese: mya my bur;
    Cebuano: ceb; Cherokee: chr; Chinese: chi_sim zh zho chi; Corsican: cos co; Croatian: hrv hr;
    Dhivehi: div dv; Dzongkha: dzo dz; Esperanto: epo eo; Estonian: est et; Faroese: fao fo;
    Filipino: fil fil tl tgl; Frisian: fry fy; Galician: glg gl; Georgian: kat ka geo;
    German in Fraktur: frk de-latf; Gujarati: guj gu; Haitian: hat ht; Hebrew: heb he;
    Hindi: hin hi; Icelandic: isl is ice; Indonesian: ind id; Inuktitut: iku iu; Irish: gle ga;
    Japanese: jpn ja; Javanese: jav jv; Kannada: kan kn; Kazakh: kaz kk; Khmer: khm km;
    Korean: kor ko; Kurdish: kmr ku kur; Kyrgyz: kir ky; Lao: lao lo; Latvian: lav lv;
    Lithuanian: lit lt; Luxembourgish: ltz lb; Macedonian: mkd mk mac; Malay: msa ms may;
    Malayalam: mal ml; Maltese: mlt mt; Maori: mri mi mao; Marathi: mar mr;
    Middle English: enm enm ang; Middle French: frm frm fro; Mongolian: mon mn; Nepali: nep ne;
    Norwegian Bokmål: nor nb nob; Norwegian Nynorsk: nor nn nno; Occitan: oci oc pro;
    Old Italian: ita_old; Old Spanish: spa_old osp; Oriya: ori or; Pashto: pus ps;
    Persian: fas fa per; Punjabi: pan pa; Quechua: que qu; Sanskrit: san sa;
    Scottish Gaelic: gla gd; Serbian: srp sr; Serbian in Latin letters: srp_latn sr-latn;
    Sindhi: snd sd; Sinhala: sin si; Slovak: slk sk slo; Slovenian: slv sl; Sundanese: sun su;
    Swahili: swa sw; Syriac: syr; Tajik: tgk tg; Tamil: tam ta; Tatar: tat tt; Telugu: tel te;
    Thai: tha th; Tibetan: bod bo tib; Tigrinya: tir ti; Tonga: ton to;
    Traditional Chinese: chi_tra zh-hant zh-tw zh-hk; Turkish: tur tr; Uighur: uig ug;
    Ukrainian: ukr uk; Urdu: urd ur; Uzbek: uzb uz; Uzbek in Cyrillic: uzb_cyrl uz-cyrl;
    Vietnamese: vie vi; Welsh: cym cy wel; Yiddish: yid yi; Yoruba: yor yo;
"""


@cache
def scanned_only() -> dict[str, Language]:
    """By each of their codes. Where two share Tesseract's, it leads to the first."""
    found: dict[str, Language] = {}
    for entry in _TABLE.split(";")[:-1]:
        name, _, rest = entry.partition(":")
        data, *codes = rest.split()
        codes.append(data.replace("_", "-"))
        language = Language(code=codes[0], name=name.strip(), tesseract=data)
        found = dict.fromkeys(codes, language) | found
    return found
