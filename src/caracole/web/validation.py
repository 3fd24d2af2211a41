"""The complaints about a request's form, in our own words, which have translations."""

from collections.abc import Mapping
from typing import Any

from caracole.messages import Message
from caracole.web.replies import Refusal


def refusal_for(fault: Mapping[str, Any]) -> Refusal:
    """Reword one of Pydantic's errors."""
    names = [part for part in fault["loc"][1:] if isinstance(part, str)]
    if not names:
        message = Message("The request must be a JSON object.\nSend it with Content-Type: application/json.")
        return Refusal("invalid_input", message)
    field = names[0][:60].encode(errors="replace").decode()
    if too_large := _too_large(fault["type"], fault.get("ctx", {})):
        return Refusal("limit_exceeded", too_large, field=field)
    return Refusal("invalid_input", _mistake(fault["type"], fault.get("ctx", {}), field), field=field)


def _too_large(kind: str, bounds: Mapping[str, Any]) -> Message | None:
    match kind:
        case "less_than_equal":
            return Message("The most that is allowed here is {most:,}.", most=bounds["le"])
        case "string_too_long":
            return Message("This is too long.\nUse at most {most:,} characters.", most=bounds["max_length"])
        case "too_long":
            return Message("There are too many.\nThe limit here is {most:,}.", most=bounds["max_length"])
    return None


def _mistake(kind: str, bounds: Mapping[str, Any], field: str) -> Message:
    match kind:
        case "greater_than_equal":
            return Message("This must be at least {least:,}.", least=bounds["ge"])
        case "int_type" | "int_parsing" | "int_from_float" | "int_parsing_size":
            return Message("This must be a whole number.")
        case "literal_error":
            choices = bounds["expected"].replace("'", "").replace(" or ", ", ").split(", ")
            return Message("{name} must be {choices:or}.", name=field, choices=choices)
        case "missing":
            return Message("{name} is missing.", name=field)
        case "extra_forbidden":
            return Message("There is no field {name}.\nSee /api for the fields.", name=field)
    return Message("{name} has the wrong form.\nSee /api for the fields.", name=field)
