"""WebSockets: the transport, routing by path, the protocol that every socket speaks, and topics."""
