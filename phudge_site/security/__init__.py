"""Which requests are let in, and what responses and logs may give away."""
