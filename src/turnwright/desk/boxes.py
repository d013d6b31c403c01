"""What a form's box shows of a value, and what is read back from it."""

import re
from typing import Any

from turnwright.engine.values import as_typed, typed_value

# A comma inside brackets belongs to a formula, as in "dice(2, 6)".
_BETWEEN_ITEMS = re.compile(r",(?![^()]*\))")


def boxed(value: Any) -> str:
    """A list goes without brackets and quotation marks, where it reads back the same."""
    if isinstance(value, list) and value:
        plain = ", ".join(map(as_typed, value))
        if unboxed(plain, is_list=True) == value:
            return plain
    return as_typed(value)


def unboxed(text: str, *, is_list: bool) -> Any:
    value = typed_value(text)
    if not is_list or value is None or text.strip().startswith(("[", "{")):
        return value
    return [typed_value(item) for item in _BETWEEN_ITEMS.split(text) if item.strip()]
