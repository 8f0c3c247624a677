"""The journal: pages, who may read and write them, and the handouts that are on show."""
