"""The text of docs/http.md, from the server's OpenAPI description."""

from typing import Any, get_args

from compdb.accounts.access import Actor, Right, Role, may
from compdb.web.app import create_app
from compdb.web.corpora import Corpora, Site

_STABLE_TOPIC = "pipeline"  # the other routes serve the page
_INTRODUCTION = """\
These routes of [the team server](server.md) are stable. `/api/v1/openapi.json` also describes the
others, which serve the page and change with it.

```sh
TOKEN=$(compdb user token ada --corpus acme)
curl http://127.0.0.1:8640/api/v1/corpora/acme/match -H "Authorization: Bearer $TOKEN" \\
  --json '{"to": "de", "texts": ["Clean the heat sink."]}'
```

A POST takes its fields as a JSON object, and a GET in its query. [The pipeline guide](pipeline.md)
explains the results. A result of `check` that has an `error` was not checked. A change to the
dictionary shows within seconds. A failure is `{"error", "kind"}`:

| Status | Meaning |
|---|---|
| 400 | The request is wrong. |
| 401, 403 | The token is not valid, or its role does not allow the request. |
| 404 | There is no such thing, or the corpus is not yours. |
| 409 | The request conflicts with another change. |
| 413 | The request has over 16 MB. |
| 429 | There were too many requests (`--token-rate`). Wait as `Retry-After` says. |
| 503 | The database cannot be reached. |
"""

Schema = dict[str, Any]


def _fields(schema: Schema, schemas: dict[str, Schema]) -> list[tuple[str, Schema, bool]]:
    """The name and schema of each field of a referenced object, and whether it is required."""
    whole = schemas[schema["$ref"].rpartition("/")[2]]
    required = whole.get("required", ())
    return [(name, field, name in required) for name, field in whole["properties"].items()]


def _type(schema: Schema, schemas: dict[str, Schema]) -> str:
    if "$ref" in schema:
        names = (f"`{name}`" for name, _, _ in _fields(schema, schemas))
        return f"objects with {', '.join(names)}"
    if "anyOf" in schema:
        kinds = (each for each in schema["anyOf"] if each.get("type") != "null")
        return " or ".join(_type(each, schemas) for each in kinds)
    if "enum" in schema:
        return "one of " + ", ".join(f"`{value}`" for value in schema["enum"])
    if "items" in schema:
        items = _type(schema["items"], schemas).replace("string", "strings")
        return f"up to {schema['maxItems']:,} {items}"
    if "maximum" in schema:
        return f"{schema['type']} up to {schema['maximum']:,}"
    return schema["type"]


def _roles_with(right: Right) -> list[str]:
    return [role for role in get_args(Role) if may(Actor("", "token", {"any": role}), right, "any")]


def _route(method: str, path: str, route: Schema, schemas: dict[str, Schema]) -> list[str]:
    fields = [
        (each["name"], each["schema"], each["required"])
        for each in route["parameters"]
        if each["in"] == "query"
    ]
    if body := route.get("requestBody"):
        fields += _fields(body["content"]["application/json"]["schema"], schemas)
    roles = ", ".join(_roles_with(Right(route["x-needs"])))
    lines = [f"## {method.upper()} {path}", "", f"{route['description']} Roles: {roles}.", ""]
    for name, schema, is_required in fields:
        about = f"Default: {schema['default']}." if "default" in schema else ""
        line = f"- `{name}`{'' if is_required else ' (optional)'}: {_type(schema, schemas)}."
        lines.append(f"{line} {schema.get('description', about)}".rstrip())
    return [*lines, ""] if fields else lines


def http_reference(heading: str) -> str:
    description = create_app(Corpora(Site(None))).openapi()
    lines = [heading, _INTRODUCTION]
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            if _STABLE_TOPIC in route["tags"]:
                lines += _route(method, path, route, description["components"]["schemas"])
    return "\n".join(lines)
