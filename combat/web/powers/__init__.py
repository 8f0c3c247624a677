"""The editor of powers and their library, which need the database."""
