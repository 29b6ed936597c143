"""A CSV that grows as a run goes on, and the checkpoint from which an interrupted run resumes."""

import hashlib
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from playground.cli.options import check_free
from playground.core.files import write_atomically
from playground.core.progress import bar_hidden


@dataclass
class _Checkpoint:
    job: str
    size: int = 0
    checksum: int = 0
    """Of the `size` bytes that have been written."""
    state: dict[str, Any] = field(default_factory=dict)

    def count(self, lines: bytes) -> None:
        self.size, self.checksum = self.size + len(lines), zlib.crc32(lines, self.checksum)


class Journal:
    def __init__(
        self, file: BinaryIO, checkpoint: _Checkpoint, checkpoint_path: Path | None
    ) -> None:
        self._file, self._checkpoint, self._checkpoint_path = file, checkpoint, checkpoint_path

    @property
    def state(self) -> dict[str, Any]:
        """What the run last said of itself; empty for a new one."""
        return self._checkpoint.state

    def add(self, lines: bytes, state: dict[str, Any]) -> None:
        """The checkpoint follows the rows, so it never counts any that are not there."""
        with bar_hidden() if lines and self._file.isatty() else nullcontext():
            self._file.write(lines)
            self._file.flush()
        self._checkpoint.count(lines)
        self._checkpoint.state = state
        if self._checkpoint_path:
            draft = Path(f"{self._checkpoint_path}.part")
            draft.write_text(json.dumps(asdict(self._checkpoint)))
            draft.replace(self._checkpoint_path)


@contextmanager
def journal(
    out: Path | None, header: bytes, job: object, resume: bool, overwrite: bool
) -> Iterator[Journal]:
    """With no file, the rows go to the standard output. `job` is all that decides them."""
    checkpoint = _Checkpoint(hashlib.sha256(repr(job).encode()).hexdigest())
    if out is None:
        if resume:
            raise ValueError("--resume needs the --out file of the run to carry on.")
        (plain := Journal(sys.stdout.buffer, checkpoint, None)).add(header, {})
        yield plain
        return
    checkpoint_path = out.with_name(f"{out.name}.resume")
    if out.exists() and resume:
        checkpoint = _read_checkpoint(checkpoint_path, out, checkpoint.job)
        write_atomically(out, _finished_lines(out, checkpoint))
    else:
        check_free(out, overwrite, can_resume=checkpoint_path.exists())
    with out.open("ab" if checkpoint.size else "wb") as file:
        log = Journal(file, checkpoint, checkpoint_path)
        try:
            log.add(b"" if checkpoint.size else header, checkpoint.state)
            yield log
        except KeyboardInterrupt:
            sys.exit(f"Interrupted. {out} has the finished rows; add --resume to carry on.")
    checkpoint_path.unlink()


def _read_checkpoint(path: Path, out: Path, job: str) -> _Checkpoint:
    if not path.exists():
        raise ValueError(f"{out} is not from an unfinished run, so there is nothing to resume.")
    try:
        checkpoint = _Checkpoint(**json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise ValueError(
            f"{path} is damaged or from another version, so the run cannot resume. Start it "
            "again with --overwrite."
        ) from None
    if checkpoint.job != job:
        raise ValueError(
            f"{out} was begun with another recipe or other options. Give the same ones."
        )
    return checkpoint


def _finished_lines(out: Path, checkpoint: _Checkpoint) -> Iterator[bytes]:
    """Those that the checkpoint counts, as written, whatever line ends they have gained."""
    found = _Checkpoint(checkpoint.job)
    with out.open(encoding="utf-8-sig", errors="replace") as file:
        while found.size < checkpoint.size and (text := file.readline()):
            found.count(line := text.removesuffix("\n").encode() + b"\n")
            yield line
    if (found.size, found.checksum) != (checkpoint.size, checkpoint.checksum):
        raise ValueError(
            f"The rows of {out} have been changed since the run stopped, so it cannot resume. "
            "Start it again with --overwrite, or with another --out."
        )
