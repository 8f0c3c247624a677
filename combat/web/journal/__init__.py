"""The journal's dialogs, its autosave, its pictures and its downloads."""
