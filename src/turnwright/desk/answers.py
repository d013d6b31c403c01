"""A form for a GM's question, from the JSON Schema of its answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from turnwright.engine.turn import Question
from turnwright.engine.values import as_typed, typed_value


@dataclass(frozen=True, slots=True)
class Field:
    # Empty where the answer is one value.
    key: str
    value: str
    choices: list[str]
    is_text: bool
    hint: str

    @property
    def label(self) -> str:
        return self.key.replace("_", " ").capitalize() or "Your ruling"


def fields(question: Question) -> list[Field]:
    current = question.default if question.answer is None else question.answer
    definitions = question.schema.get("$defs", {})
    schema = _resolved(question.schema, definitions)
    if "properties" not in schema:
        return [_field("", schema, current)]
    return [
        _field(key, _resolved(part, definitions), (current or {}).get(key, part.get("default")))
        for key, part in schema["properties"].items()
    ]


def answer_from(question: Question, typed: Callable[[str], str]) -> Any:
    values = {
        field.key: text if field.is_text else typed_value(text)
        for field in fields(question)
        if (text := typed(f"answer-{field.key}").strip()) or (field.is_text and field.key)
    }
    return values.get("", values or None)


def _resolved(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    return schema | dict(definitions.get(schema.get("$ref", "").rpartition("/")[2], {}))


def _field(key: str, schema: dict[str, Any], value: Any) -> Field:
    kind = schema.get("type", "")
    choices = (
        ["yes", "no"]
        if kind == "boolean"
        else [as_typed(choice) for choice in schema.get("enum", ())]
    )
    hint = {"array": 'A list, as in ["one", "two"]', "object": 'A table, as in {"name": 2}'}.get(
        kind, ""
    )
    if "minimum" in schema and schema.get("maximum", 10**6) < 10**6:
        hint = f"From {schema['minimum']} to {schema['maximum']}"
    is_text = kind == "string" and not choices
    shown = "" if value is None else value if is_text else as_typed(value)
    return Field(key, shown, choices, is_text, schema.get("description", hint) if key else hint)
