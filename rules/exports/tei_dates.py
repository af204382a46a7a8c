"""A range of years, or a guess, in the attributes of TEI's `date`."""

from rules.edition.dates import Date


def date_attributes(date: Date | None) -> dict[str, str]:
    if date is None or date.first < 1:
        return {}
    first, last = f"{date.first:04}", f"{date.last:04}"
    if date.limit:
        return {"notAfter" if date.limit == "before" else "notBefore": first}
    if first == last:
        return {"when": first, "cert": "low" * date.is_uncertain}
    if date.is_uncertain:
        return {"notBefore": first, "notAfter": last}
    return {"from": first, "to": last}
