"""Make one change out of several, each of which builds on those before it."""

from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import TomlFile


class Steps(Workspace):
    """A copy of the workspace that takes changes in memory, and gathers them in `change`."""

    def __init__(self, desk: Workspace, label: str) -> None:
        vars(self).update(vars(desk))
        self.sources, self._files, self._ids = {**self.sources}, {**self._files}, {**self._ids}
        self.change = Change(label)

    def take(self, step: Change) -> str:
        """Returns the clause at which the step leaves the editor."""
        self._files |= {path: x for path, x in step.files.items() if isinstance(x, TomlFile)}
        self.sources |= step.sources
        self._index(step.sources)
        self.change.files |= step.files
        self.change.sources |= step.sources
        self.change.rereads |= step.rereads
        self.change.warning = step.warning or self.change.warning
        self.change.clause = step.clause
        return step.clause
