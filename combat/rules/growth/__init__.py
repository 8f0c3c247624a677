"""Growth: awarding points, and spending them on a sheet."""
