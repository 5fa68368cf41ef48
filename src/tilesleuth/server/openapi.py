"""The OpenAPI description of the routes, with the refusals and the sockets' messages added to it."""

from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from tilesleuth.server.refusal import RefusalBody
from tilesleuth.server.sockets.protocol import AnySocketRoute

_REFERENCE = "#/components/schemas/{model}"

REFUSAL = {
    "description": "A refusal.",
    "content": {"application/json": {"schema": {"$ref": _REFERENCE.format(model="RefusalBody")}}},
}
"""The answer that any route can give. It is JSON also where the route's own answer is not."""


def complete_description(app: FastAPI, routes: Sequence[AnySocketRoute]) -> None:
    """Add the schema of `REFUSAL`, and two for each socket: what its client sends, and what it gets.

    OpenAPI has no notion of sockets, so the extension ``x-sockets`` says which path they belong to.
    """
    describe_routes = app.openapi

    def describe() -> dict[str, Any]:
        description = describe_routes()  # FastAPI keeps this dictionary, and so also what is added to it.
        if "x-sockets" not in description:
            schemas = description["components"]["schemas"]
            _add(schemas, "RefusalBody", RefusalBody, "serialization")
            description["x-sockets"] = {
                route.path: {
                    "client": _add(
                        schemas, f"{route.name}ClientMessage", route.client_messages, "validation"
                    ),
                    "server": _add(
                        schemas, f"{route.name}ServerMessage", route.server_messages, "serialization"
                    ),
                }
                for route in routes
            }
        return description

    app.openapi = describe  # type: ignore[method-assign]


def _add(schemas: dict[str, Any], name: str, shape: Any, mode: JsonSchemaMode) -> dict[str, str]:
    """Add a type's schema, with those that it refers to. Returns a reference to it."""
    schema = TypeAdapter(shape).json_schema(ref_template=_REFERENCE, mode=mode)
    for part, definition in schema.pop("$defs").items():
        if (
            schemas.setdefault(part, definition).get("properties", {}).keys()
            != definition.get("properties", {}).keys()
        ):
            raise ValueError(f"two types in the API are named {part}")
    schemas[name] = schema
    return {"$ref": _REFERENCE.format(model=name)}
