"""Tables: taking seats, playing games on a socket, and replaying the finished ones."""
