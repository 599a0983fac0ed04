"""unbarb on this computer: the extension's folder, autostart, and checking that all of it works."""
