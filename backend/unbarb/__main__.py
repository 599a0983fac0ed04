"""`python -m unbarb`, which is how autostart runs the server without relying on PATH."""

from unbarb.cli import main

if __name__ == "__main__":
    main(prog_name="unbarb")
