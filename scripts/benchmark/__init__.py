"""The benchmark: real fights over real sockets, timed beside a bare relay."""
