"""Why a change was not made. Each message is for the editor to read."""


class Refused(Exception):
    """The change makes no sense, or would damage the edition."""


class Conflict(Refused):
    """What the change was made to has changed since. `theirs` is what now stands."""

    def __init__(self, message: str, theirs: object = None) -> None:
        super().__init__(message)
        self.theirs = theirs


class Question(Refused):
    """The change is made if it is sent again, confirmed."""


def expect(now: object, was: object, what: str) -> None:
    """Refuse unless the editor was looking at what the file holds."""
    if now != was:
        raise Conflict(f"{what} was changed in another tab, or outside the desk.", now)
