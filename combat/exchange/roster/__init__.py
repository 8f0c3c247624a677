"""A cast as a spreadsheet."""
