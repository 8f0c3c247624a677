"""Backups: a zip of the secret key and a SQLite database, whichever database is being served.

An old backup is therefore brought up to date by the ordinary migrations.
"""
