"""A load generator: real games over real sockets, against servers that it starts on loopback."""
