"""Start a rule function for a clause."""

import keyword
import re
from typing import Any

from rules.desk.clauses import amend
from rules.desk.errors import Refused
from rules.desk.inspection import Inspector
from rules.desk.workspace import Change, Workspace

_IMPORT = "from rules.edition import rule\n"
_SKELETON = '''

@rule("{clause}")
def {name}() -> bool:
    """Say how you read the clause, and add an example from the text as a doctest."""
    raise NotImplementedError
'''


def start_function(desk: Workspace, code: Inspector, name: str) -> Change:
    """Add a skeleton to its section's module. Nothing of it but the id comes from the editor."""
    clause, change = desk.clause(name), Change(f"started a function for {name}")
    if _functions_of(code, name):
        raise Refused(f"{name} already has a function.")
    modules = list(desk.settings.values.get("modules", []))
    packages = (desk.root.joinpath(*module.split(".")) for module in modules)
    package = next((path for path in packages if (path / "__init__.py").is_file()), None)
    if package is None:
        package, settings = desk.root / "functions", desk.corpus / "edition.toml"
        listed = desk.settings.changed(modules=[*dict.fromkeys([*modules, "functions"])])
        change.files[settings] = desk.file(settings).replaced(desk.settings, listed)
        if not (package / "__init__.py").exists():
            change.files[package / "__init__.py"] = '"""Rule functions."""\n'
    module = _identifier(clause.section, "section")
    is_package = (package / module / "__init__.py").is_file()
    path = package / module / "book.py" if is_package else package / f"{module}.py"
    try:
        text = path.read_bytes().decode() if path.exists() else _IMPORT
    except UnicodeDecodeError:
        raise Refused(f"{desk.name(path)} is not UTF-8. Mend it first.") from None
    function = _identifier(name.partition(".")[2], "rule")
    while re.search(rf"(?m)^(?:def {function}\b|{function} *[:=])|import .*\b{function}\b", text):
        function += "_rule"
    has_import = re.search(r"(?m)import .*\brule\b|^\s+rule,", text)
    added = f"\n\n{_IMPORT}" * (not has_import) + _SKELETON.format(clause=name, name=function)
    added = "\n" * (not text.endswith("\n")) + added
    change.files[path] = text + (added.replace("\n", "\r\n") if "\r\n" in text else added)
    return amend(desk, change, name, pending=True)


def mark_implemented(desk: Workspace, code: Inspector, name: str) -> Change:
    functions = _functions_of(code, name)
    if failing := [one["name"] for one in functions if one["state"] == "fails"]:
        raise Refused(f"{name} stays pending, since an example of {failing[0]} fails.")
    if not any(one["state"] == "passes" for one in functions):
        raise Refused(f"{name} stays pending until its function has an example.")
    return amend(desk, Change(f"marked {name} as implemented"), name, pending=False)


def _functions_of(code: Inspector, name: str) -> list[dict[str, Any]]:
    report = code.report()
    for fault in report["unloaded"].get(name, ()):
        where = f"{fault['place']}: " if "place" in fault else ""
        raise Refused(f"The function of {name} cannot be loaded. {where}{fault['message']}")
    return list(report["functions"].get(name, ()))


def _identifier(name: str, prefix: str) -> str:
    """
    >>> _identifier("law-2", "rule"), _identifier("2", "rule"), _identifier("pass", "rule")
    ('law_2', 'rule_2', 'rule_pass')
    """
    name = name.replace("-", "_")
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"{prefix}_{name}"
