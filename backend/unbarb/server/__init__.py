"""The HTTP server that the extension, the try-it page and Perspective clients call."""
