"""The Django project around the `combat` app: settings, addresses and the server."""
