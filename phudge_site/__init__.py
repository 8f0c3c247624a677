"""The Django project around the `combat` app: settings, addresses and the server."""

__version__ = "1.1.0"
