"""Errors whose message names the cause and the next step, and is fit to show as one line."""


class UnbarbError(Exception):
    """A problem that the user can fix."""


class BundleError(UnbarbError):
    """A model bundle is missing, damaged, or of a format that this version cannot read."""


class DeviceError(UnbarbError):
    """A device that was asked for by name is not available."""
