"""`unbarb extension`."""

import click

from unbarb.install.extension import install_extension

NEXT_STEPS = """\
To load that folder:
  Chrome, Edge, Brave  open chrome://extensions, switch on Developer mode, and choose Load unpacked.
  Firefox              open about:debugging#/runtime/this-firefox, choose Load Temporary Add-on,
                       and pick manifest.json."""


@click.command()
def extension() -> None:
    """Copy the browser extension to your own folder, and print its path.

    The path stays the same when unbarb is upgraded, so the extension keeps its settings.
    Run this again after an upgrade.
    """
    click.echo(install_extension())
    click.echo(NEXT_STEPS, err=True)
