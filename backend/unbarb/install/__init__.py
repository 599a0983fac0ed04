"""What unbarb sets up for the current user: the extension's folder and autostart."""
