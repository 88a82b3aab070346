"""Turns TOML that people typed into pydantic models, or into an error naming file and field."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from sweepctl.errors import InputError, unknown_name
from sweepctl.files import read_text

M = TypeVar("M", bound=BaseModel)

_SLIPS = {
    r"[\u2018\u2019\u201c-\u201e]": 'use straight quotes: "',
    r'"[^"]*\\': "put a path with backslashes in 'single quotes'",
    r"= *(True|TRUE|False|FALSE|[Yy]es|[Nn]o)\b": "write true or false",
    r"= *[0-9]+,[0-9]+$": "write a decimal with a point, and a list in [brackets]",
    r"= *[A-Za-z#]": 'put text in "quotes"',
    r"^[^=\[]+$": "write a setting as key = value, and start a title or remark with #",
}


class Options(BaseModel):
    """The base of every settings model: frozen, and a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _forgive_spelling(cls, table: object) -> object:
        """`First-Click = "Corner"` can mean only one thing."""
        if not isinstance(table, dict):
            return table
        fields, tidy = cls.model_fields, {}
        for typed, value in table.items():
            key = _folded(typed) if typed not in fields and _folded(typed) in fields else typed
            if key in fields and isinstance(value, str):
                choices = _choices(fields[key].annotation)
                value = (
                    value.lower() if value not in choices and value.lower() in choices else value
                )
            tidy[key] = value
        return tidy


def _folded(key: object) -> str:
    return str(key).lower().replace("-", "_")


def _choices(annotation: object) -> list[object]:
    """The fixed words that a field accepts, if it has any."""
    if isinstance(annotation, type) and issubclass(annotation, StrEnum):
        return list(annotation)
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in _choices(part)]


def read_toml(path: Path, schema: int, *, schema_required: bool) -> dict[str, Any]:
    """A file's table, less its `schema` key, which must be one that this version knows."""
    # What comes along when settings are pasted from a web page. The line numbers stay true.
    text = re.sub(r"(?m)^[ \t]*(```|~~~).*", "", read_text(path).replace("\xa0", " "))
    try:
        typed = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}{_remedy(text, error)}") from error
    table = {_folded(key): value for key, value in typed.items()}
    if twice := [key for key, times in Counter(map(_folded, typed)).items() if times > 1]:
        raise InputError(f"{path}: {twice[0]}: given twice, in different spellings")
    found = table.pop("schema", None if schema_required else schema)
    if found is None:
        raise InputError(f"{path}: schema: missing; start the file with `schema = {schema}`")
    if type(found) is not int:
        raise InputError(f"{path}: schema: write a bare number, as in `schema = {schema}`")
    if not 1 <= found <= schema:
        raise InputError(f"{path}: schema: this sweepctl reads schema {schema}, not {found}")
    return table


def _remedy(text: str, error: Exception) -> str:
    """What to do about the usual slips, on the line that tomllib stopped at."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1].strip()
    return next((f"; {remedy}" for slip, remedy in _SLIPS.items() if re.search(slip, line)), "")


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
