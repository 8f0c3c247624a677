"""Every screen as typed fragments, built from what a seat perceives and from nothing else."""
