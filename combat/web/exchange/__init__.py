"""The pages and routes for files, recaps and the history."""
