"""Turns TOML that people typed into pydantic models, or into an error naming file and field."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from sweepctl.errors import InputError, unknown_name
from sweepctl.files import read_text

M = TypeVar("M", bound=BaseModel)


class Options(BaseModel):
    """The base of every settings model: frozen, and a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def read_toml(path: Path, schema: int, *, schema_required: bool) -> dict[str, Any]:
    """A file's table, less its `schema` key, which must be one that this version knows."""
    try:
        table = tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    found = table.pop("schema", None if schema_required else schema)
    if found is None:
        raise InputError(f"{path}: schema: missing; start the file with `schema = {schema}`")
    if type(found) is not int or not 1 <= found <= schema:
        raise InputError(f"{path}: schema: this sweepctl reads schema {schema}, not {found!r}")
    return table


def validate(model: type[M], table: Mapping[str, Any], source: str, within: str = "") -> M:
    """`within` is the name of the table inside `source`, if it is not the whole."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        # A misspelt key also makes the right one missing, and is the better clue.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        place = first["loc"]
        message = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            message = str(unknown_name("key", str(place[-1]), _keys(model, place[:-1])))
        parts = [within, *(str(part) for part in place if "[" not in str(part))]
        field = ".".join(filter(None, parts))
        raise InputError(": ".join(filter(None, [source, field, message]))) from error


def _keys(model: type[BaseModel], place: Sequence[str | int]) -> list[str]:
    """The keys allowed in the table that `place` leads to."""
    for step in place:
        if field := model.model_fields.get(str(step)):
            model = _model_in(field.annotation) or model
    return list(model.model_fields)


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def merge(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """`over` laid on `base`, table by table."""
    merged = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both_tables else value
    return merged
