"""Django's SQLite backend, with the data folder made at first use."""
