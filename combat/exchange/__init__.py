"""Data going out and coming in: campaign and character files, spreadsheets and recaps."""
