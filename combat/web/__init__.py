"""The pages, their forms and the JSON API."""
