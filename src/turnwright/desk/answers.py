"""A form for a GM's question, from the JSON Schema of its answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from turnwright.desk.boxes import boxed, unboxed
from turnwright.engine.edits import spoken
from turnwright.engine.turn import Question
from turnwright.engine.values import as_typed

Schema = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Field:
    # Empty where the answer is one value.
    key: str
    label: str
    value: str
    choices: list[str]
    kind: str
    hint: str
    # Whether an empty box means empty text, and not "as usual".
    keeps_empty: bool


def fields(question: Question) -> list[Field]:
    """An answer that is either a name or a table gets a box for the name, and one for each key."""
    current, definitions = _current(question), question.schema.get("$defs", {})
    options = _options(question.schema, definitions)
    table = next((option for option in options if "properties" in option), None)
    if table is None:
        return [_field("", question.schema, definitions, current)]
    is_named = not isinstance(current, dict | None)
    parts = [
        _field(key, part, definitions, None if is_named else _part(current, key, part))
        for key, part in table["properties"].items()
    ]
    if len(options) == 1:
        return parts
    name = _field("", options[options[0] is table], definitions, current if is_named else None)
    return [
        replace(name, label="A printed one, or fill in the rest"),
        *(replace(part, keeps_empty=False) for part in parts),
    ]


def answer_from(question: Question, typed: Callable[[str], str]) -> Any:
    values = {
        field.key: text if field.kind == "string" else unboxed(text, is_list=field.kind == "array")
        for field in fields(question)
        if (text := typed(f"answer-{field.key}").strip()) or field.keeps_empty
    }
    name = values.pop("", None)
    # Given both, the GM means the one that the form did not already show.
    if name is None or (values and name == _current(question)):
        return values or None
    return name


def summary(question: Question) -> str:
    return spoken(_current(question))


def _current(question: Question) -> Any:
    return question.default if question.answer is None else question.answer


def _part(table: Any, key: str, schema: Schema) -> Any:
    return (table or {}).get(key, schema.get("default"))


def _options(schema: Schema, definitions: Schema) -> list[Schema]:
    """The shapes that a value may have, apart from none."""
    return [
        schema | option | definitions.get(option.get("$ref", "").rpartition("/")[2], {})
        for option in schema.get("anyOf", [schema])
        if option.get("type") != "null"
    ]


def _field(key: str, whole: Schema, definitions: Schema, value: Any) -> Field:
    options = _options(whole, definitions)
    schema = options[0] if len(options) == 1 else whole
    kind = schema.get("type", "")
    choices = ["yes", "no"] if kind == "boolean" else list(map(as_typed, schema.get("enum", ())))
    if choices:
        kind = "choice"
    writers: dict[str, Callable[[Any], str]] = {"string": str, "array": boxed}
    shown = "" if value is None else writers.get(kind, as_typed)(value)
    return Field(
        key,
        key.replace("_", " ").capitalize() or "Your ruling",
        shown,
        ["", *choices] if choices and value is None else choices,
        kind,
        (key and schema.get("description")) or _hint(schema),
        keeps_empty=bool(key) and whole.get("type") == "string" and not choices,
    )


def _hint(schema: Schema) -> str:
    if "minimum" in schema and schema.get("maximum", 10**6) < 10**6:
        return f"From {schema['minimum']} to {schema['maximum']}"
    if schema.get("type") == "array":
        allowed = ", ".join(map(as_typed, schema.get("items", {}).get("enum", ())))
        return f"Any of {allowed}" if allowed else "A list, with commas between"
    return 'A table, as in {"name": 2}' if schema.get("type") == "object" else ""
