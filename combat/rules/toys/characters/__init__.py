"""A toy's sheet, skills and body parts."""
