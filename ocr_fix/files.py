"""Write files so that a reader, or a crash, never meets half of one."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path


def user_cache() -> Path:
    """The folder for what can be fetched or worked out again."""
    import platformdirs  # late, since the browser lacks it

    return platformdirs.user_cache_path("historical-rulebook", appauthor=False)


def write_atomically(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace the file's content all at once, making its folder if need be.

    Text is written as UTF-8, with its line ends as they are. A link is followed, and a file that
    exists keeps its permissions.
    """
    content = data.encode() if isinstance(data, str) else data
    asked = Path(path)
    if asked.exists() and not asked.is_file():
        asked.write_bytes(content)  # a pipe or a device must not be replaced by a file
        return
    target = asked.resolve()
    with suppress(FileExistsError):  # if a file is in the way, opening gives the clearer error
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(asked)) from error
    finally:
        with suppress(OSError):
            draft.unlink()
