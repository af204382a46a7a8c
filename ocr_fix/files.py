"""Write files so that a reader, or a crash, never meets half of one."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = re.compile(r"\.(.{1,40})\.[0-9a-f]{12}\.tmp", re.DOTALL)


def user_cache() -> Path:
    """The folder for what can be fetched or worked out again."""
    import platformdirs  # late, since the browser lacks it

    return platformdirs.user_cache_path("historical-rulebook", appauthor=False)


def write_atomically(
    path: str | os.PathLike[str], data: str | bytes, *, is_durable: bool = True
) -> None:
    """Replace the file's content all at once, making its folder if need be.

    Text is written as UTF-8, with its line ends as they are. A link is followed, and a file that
    exists keeps its permissions. Only if it `is_durable` does this wait until the disk has it.
    """
    content = data.encode() if isinstance(data, str) else data
    asked = Path(path)
    if asked.exists() and not asked.is_file():
        asked.write_bytes(content)  # a pipe or a device must not be replaced by a file
        return
    target = asked.resolve()
    with _draft_of(target, asked) as draft:
        _fill(draft, content, is_durable=is_durable)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def copy_atomically(path: Path, target: Path, *, aside: Path | None = None) -> None:
    """Copy a file, with its permissions and times. Once that is whole, `target` moves `aside`."""
    with _draft_of(target, target) as draft:
        _fill(draft, path.read_bytes())
        shutil.copystat(path, draft)
        if aside:
            target.rename(aside)
        draft.replace(target)


def drafts_in(folder: Path) -> dict[Path, str]:
    """The temporary files that a killed write has left, with the start of each one's real name."""
    return {
        path: name[1] for path in folder.glob(".*.tmp") if (name := _DRAFT.fullmatch(path.name))
    }


@contextmanager
def _draft_of(target: Path, asked: Path) -> Iterator[Path]:
    with suppress(FileExistsError):  # if a file is in the way, opening gives the clearer error
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(6)}.tmp")
    try:
        yield draft
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(asked)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _fill(draft: Path, content: bytes, *, is_durable: bool = True) -> None:
    with draft.open("xb") as file:
        file.write(content)
        if is_durable:
            file.flush()
            os.fsync(file.fileno())
