"""The user's copy of the browser extension. Its path is fixed, since a browser remembers it."""

import shutil
from pathlib import Path

from platformdirs import user_data_path

from unbarb.errors import UnbarbError


def installed_folder() -> Path:
    return user_data_path("unbarb", appauthor=False) / "extension"


def shipped_folder() -> Path:
    """Inside the package in a wheel, and at the top of a checkout."""
    package = Path(__file__).parent.parent
    return package / "extension" if (package / "extension").is_dir() else package.parent.parent / "extension"


def install_extension() -> Path:
    folder = installed_folder()
    if is_up_to_date():
        return folder
    try:
        # Copy over the old files and only then drop the leftovers: a browser forgets an extension
        # whose folder it finds missing.
        shipped = _files(shipped_folder())
        for name in shipped:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(shipped_folder() / name, folder / name)
        for name in _files(folder) - shipped:
            (folder / name).unlink()
    except OSError as error:
        raise UnbarbError(
            f"Cannot copy the extension to {folder}: {error.strerror}. Check that you can write there."
        ) from error
    return folder


def is_up_to_date() -> bool:
    shipped, installed = shipped_folder(), installed_folder()
    names = _files(shipped)
    if not names:
        raise UnbarbError(f"The extension is missing from {shipped}. Reinstall unbarb.")
    return names == _files(installed) and all(
        (shipped / name).read_bytes() == (installed / name).read_bytes() for name in names
    )


def _files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
