"""Keeps the files that a command made, under a digest of all that went into them."""

import hashlib
import os
import tempfile
import zipfile
from pathlib import Path

Files = dict[str, bytes]


def digest(*parts: bytes | str) -> str:
    state = hashlib.sha256()
    for part in parts:
        data = os.fsencode(part)
        state.update(len(data).to_bytes(8, "little"))
        state.update(data)
    return state.hexdigest()


def digest_of_folder(folder: Path) -> str:
    """Of the names, sizes and times of its files, which is cheaper than reading them."""
    facts = []
    for parent, children, names in os.walk(folder):
        children[:] = [child for child in children if child != ".git"]
        for path in (Path(parent, name) for name in names):
            if path.exists():
                facts.append(f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}")
    return digest(*sorted(facts))


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def get(self, key: str) -> Files | None:
        try:
            with zipfile.ZipFile(self.folder / f"{key}.zip") as archive:
                return {name: archive.read(name) for name in archive.namelist()}
        except (FileNotFoundError, zipfile.BadZipFile):
            return None

    def put(self, key: str, files: Files) -> None:
        with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as partial:
            with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for name, data in files.items():
                    archive.writestr(name, data)
        os.replace(partial.name, self.folder / f"{key}.zip")
