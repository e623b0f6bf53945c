"""The kinds of value in a record. Each arrives as the text that was typed."""

import re
import types
import typing
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, WithJsonSchema, model_validator
from pydantic_core import PydanticCustomError

from ..common.limits import MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from ..common.stops import Code
from ..common.text import fold, number, quoted, shorten, tidy, visible
from ..common.wording import Text
from .document import QUOTE_IT, CutText

PLACEHOLDER = "TODO"
LEAST_PLAIN_PERCENTAGE = 10
"""A criterion of 80 is 80%. One of 8 is more likely a slip for 0.8."""
ANSWERS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def fault(problem: str, fix: Text = "", code: Code = "record_field") -> PydanticCustomError:
    return PydanticCustomError("fault", "{problem}", {"problem": problem, "fix": fix, "code": code})


def typed_text(value: Any) -> str:
    if not isinstance(value, str):
        raise fault("should be one piece of text, but reads as a list or a group of keys.", QUOTE_IT)
    if re.match(rf"{PLACEHOLDER}\b", value):
        raise fault(f"is still the placeholder {PLACEHOLDER}.")
    if not tidy(value):
        raise fault("is empty.")
    return str(value).strip()


def _prose(value: Any, longest: int = MAX_TEXT_LENGTH) -> str:
    text = typed_text(value)
    if isinstance(value, CutText):
        raise fault(
            f"would end at {quoted(text[-40:])}, because a space and # start a comment.",
            "If the # belongs to the text, put the whole text in quotes. "
            "If it starts a comment, put two spaces before it.",
            "record_unreadable",
        )
    if len(text) > longest:
        raise fault(f"is above the limit of {longest:,} characters.", "Shorten it.", "too_large")
    return unicodedata.normalize("NFC", visible(text)).strip()


def name_text(value: Any) -> str:
    return tidy(_prose(value, MAX_NAME_LENGTH))


def _answer(value: Any) -> bool:
    answer = ANSWERS.get(fold(typed_text(value)))
    if answer is None:
        raise fault(f"is {quoted(value)}.", "Answer yes or no.")
    return answer


def whole_number(value: Any) -> int:
    found = number(typed_text(value))
    if found is None or found.denominator != 1 or found < 0:
        raise fault(f"is {quoted(value)}.", "Write a whole number in digits, such as 4.")
    return int(found)


def option(value: Any) -> str:
    """A word from a fixed list, however it was capitalized or joined."""
    return re.sub("[ -]", "_", fold(typed_text(value)))


def threshold_value(text: str) -> Fraction | None:
    found = number(text.removesuffix("%"))
    return found / 100 if found is not None and text.endswith("%") else found


def _threshold(value: Any) -> str:
    text = typed_text(value)
    if (number(text) or 0) >= LEAST_PLAIN_PERCENTAGE:
        text += "%"
    found = threshold_value(text)
    if found is None or not -1 <= found <= 1:
        raise fault(f"is {shorten(text)}.", "Write a percentage such as 80%, or a proportion such as 0.8.")
    return text


def _cell_name(value: Any) -> str:
    text = typed_text(value).upper()
    if not re.fullmatch(r"[A-Z]{1,4}[1-9][0-9]{0,6}", text):
        raise fault(f"is {quoted(text)}.", "Write a cell's address, such as B4.")
    return text


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


# An editor's YAML reader sees 0012 as a number and may see Yes as true, so the schema has to allow for them.
_ANY_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]}, mode="validation")
Option = BeforeValidator(option)
OneOrMore = BeforeValidator(_as_list)
Prose = Annotated[str, BeforeValidator(lambda value: _prose(value)), _ANY_SCALAR, "prose"]
Name = Annotated[str, BeforeValidator(name_text), _ANY_SCALAR]
Names = Annotated[list[Name], OneOrMore]
Headings = Annotated[
    list[Name],
    OneOrMore,
    PlainSerializer(lambda names: names[0] if len(names) == 1 else names or None),
    WithJsonSchema({"type": ["string", "number", "array"]}),
]
"""One heading, or several that name something together."""
FileName = Annotated[str, BeforeValidator(typed_text), "file"]
CellName = Annotated[str, BeforeValidator(_cell_name)]
YesNo = Annotated[bool, BeforeValidator(_answer), WithJsonSchema({"enum": ["yes", "no", True, False]})]
Whole = Annotated[int, BeforeValidator(whole_number)]
Threshold = Annotated[str, BeforeValidator(_threshold), _ANY_SCALAR]


class Part(BaseModel):
    """A group of keys in a record."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _empty_is_absent(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return {key: value for key, value in values.items() if value != "" or key not in cls.model_fields}


def same_field(model: type[Part], key: str, *, is_required: bool = False) -> Any:
    """One with the title, the help and the limit of another model's, for a key that has another type or place."""
    own = model.model_fields[key]
    longest = next((each.max_length for each in own.metadata if hasattr(each, "max_length")), None)
    return Field(... if is_required else own.default, title=own.title, description=own.description, max_length=longest)


@dataclass(frozen=True)
class Shape:
    """What a field holds, for everything that is made from the models: starter, form, worksheet and reference."""

    kind: Literal["prose", "name", "file", "answer", "whole", "choice", "group", "list", "pairs"]
    choices: tuple[str, ...] = ()
    model: type[Part] | None = None
    item: "Shape | None" = None

    @property
    def offered(self) -> tuple[str, ...]:
        """The words that it, or each entry of it, may hold. Empty where it may hold any."""
        return ("yes", "no") if self.kind == "answer" else (self.item or self).choices


def _shape(annotation: Any, marks: tuple[Any, ...] = ()) -> Shape:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], arguments[1:])
    if origin in (typing.Union, types.UnionType):
        return _shape(arguments[0])
    if origin is Literal:
        return Shape("choice", choices=arguments)
    if origin in (list, dict):
        return Shape("list" if origin is list else "pairs", item=_shape(arguments[-1]))
    if issubclass(annotation, Part):
        return Shape("group", model=annotation)
    if annotation is str and "prose" in marks:
        return Shape("prose")
    if annotation is str:
        return Shape("file" if "file" in marks else "name")
    return Shape("answer" if annotation is bool else "whole")


@cache
def shape_of(model: type[Part], key: str) -> Shape:
    field = model.model_fields[key]
    return _shape(field.annotation, tuple(field.metadata))
