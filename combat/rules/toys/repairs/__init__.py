"""Mending wounds, in a fight and outside one."""
