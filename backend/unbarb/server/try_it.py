"""The try-it page, which also walks the user through loading the extension."""

from pathlib import Path

from flask import Blueprint, Response, current_app, render_template, send_from_directory

from unbarb.install.extension import installed_folder
from unbarb.invocation import unbarb_command
from unbarb.labels import CATEGORY_LABELS
from unbarb.server.guards import public
from unbarb.server.service import current_service

FILES = Path(__file__).with_name("page")
# Named here because the Windows registry can map .js to a type that browsers refuse to run.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

routes = Blueprint("try_it", __name__, template_folder=FILES)


@routes.get("/")
@public
def page() -> str:
    has_token = current_app.config["TOKEN"] is not None
    folder = installed_folder()
    # With a token the page may be read from other computers, and paths hold the user's name.
    shows_folder = not has_token and (folder / "manifest.json").is_file()
    return render_template(
        "index.html",
        has_token=has_token,
        labels=CATEGORY_LABELS,
        folder=folder if shows_folder else None,
        unbarb="unbarb" if has_token else unbarb_command(),
        sensitivity=current_service().sensitivity,
    )


@routes.get("/page/<name>")
@public
def page_file(name: str) -> Response:
    return send_from_directory(FILES, name, mimetype=MEDIA_TYPES.get(Path(name).suffix, "text/plain"))
