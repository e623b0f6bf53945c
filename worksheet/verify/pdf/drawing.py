"""Follows a page's drawing instructions, and lists the text and the shapes in the order in which they are painted."""

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import pikepdf

from ...archive.pdf_objects import Damaged, array, dictionary, instructions_of, numbers, stream
from .fonts import Font
from .geometry import Clip, Colour, Matrix, Point, Rect, Shape, mitres
from .runs import CAP_HEIGHT, Item, Run, set_line

MOST_NESTED = 12
MOST_INSTRUCTIONS = 2_000_000
"""On one page. A few forms that draw each other could otherwise make any number."""
CURVE_STEPS = 8
UNIT_SQUARE = Rect(0, 0, 1, 1)
_PLAIN_SETTINGS = {"/Type", "/ca", "/CA"}


@dataclass
class _State:
    matrix: Matrix
    clip: Clip
    fill: Colour | None = (0, 0, 0)
    stroke: Colour | None = (0, 0, 0)
    is_plain: bool = True
    """False once anything is see-through, blended or masked."""
    line_width: float = 1
    mitre_limit: float = 10
    has_mitres: bool = True
    font: Font | None = None
    text: dict[str, float] = field(
        default_factory=lambda: dict.fromkeys(("Tf", "Tc", "Tw", "TL", "Ts", "Tr"), 0.0) | {"Tz": 100}
    )
    """By the instruction that sets each. It is replaced, never changed, as saved states share it."""


def _curve(start: Point, controls: Sequence[Point]) -> Iterator[Point]:
    for step in range(1, CURVE_STEPS + 1):
        t = step / CURVE_STEPS
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        x, y = (
            sum(weight * point[axis] for weight, point in zip(weights, (start, *controls), strict=True))
            for axis in (0, 1)
        )
        yield x, y


def _is_a_rectangle(outlines: Sequence[Sequence[Point]]) -> bool:
    return len(outlines) == 1 and len(outlines[0]) == 5 and set(outlines[0]) == set(Rect.around(outlines[0]).corners)


class Painter:
    def __init__(self, frame: Rect, fonts: dict[bytes, Font], matrix: Matrix | None = None) -> None:
        """`fonts` is shared by a document's pages."""
        self.items: list[Item] = []
        self._fonts = fonts
        self._state = _State(matrix or Matrix(), Clip(frame))
        self._saved: list[_State] = []
        self._outlines: list[list[Point]] = []
        self._will_clip = False
        self._line = self._cursor = Matrix()
        self._blocks = self._instructions = 0

    def follow(self, content: pikepdf.Page | pikepdf.Object, resources: pikepdf.Object, depth: int = 0) -> None:
        if any(name.startswith("/Default") for name, _ in dictionary(resources.get("/ColorSpace")).items()):
            self._state.is_plain = False
        floor = len(self._saved)
        with warnings.catch_warnings(record=True) as complaints:
            warnings.simplefilter("ignore")  # Python may warn of something else at any moment, as it frees objects
            warnings.simplefilter("always", UserWarning)
            instructions = instructions_of(content)
        self._instructions += len(instructions)
        if complaints or depth > MOST_NESTED or self._instructions > MOST_INSTRUCTIONS:
            raise Damaged
        for instruction in instructions:
            name, operands = str(instruction.operator), list(instruction.operands)
            if name == "q":
                self._saved.append(replace(self._state))
            elif name == "Q" and len(self._saved) > floor:
                self._state = self._saved.pop()
            elif name in ("Do", "gs", "Tf"):
                self._use_resource(name, operands, resources, depth)
            elif handle := _HANDLERS.get(name):
                handle(self, name, operands)
        del self._saved[floor:]

    def _use_resource(self, name: str, operands: list[Any], resources: pikepdf.Object, depth: int) -> None:
        group = dictionary(resources.get({"Do": "/XObject", "gs": "/ExtGState", "Tf": "/Font"}[name]))
        if not operands or not isinstance(operands[0], pikepdf.Name):
            raise Damaged
        resource, state = dictionary(group.get(operands[0])), self._state
        if name == "gs":
            is_opaque = resource.get("/ca", 1) == resource.get("/CA", 1) == 1
            state.is_plain &= is_opaque and _PLAIN_SETTINGS.issuperset(resource.keys())
            state.line_width = numbers([resource.get("/LW", 0)])[0] or state.line_width
        elif name == "Tf":
            written = resource.unparse()  # its number, or else the whole of it
            if written not in self._fonts:
                self._fonts[written] = Font(resource)
            state.font, state.text = self._fonts[written], state.text | {"Tf": numbers(operands[1:], 1)[0]}
        elif resource.get("/Subtype") == "/Form":
            self.follow_form(resource, resources, depth)
        else:
            self._picture(name, operands)

    def follow_form(self, form: pikepdf.Object, resources: pikepdf.Object, depth: int = 0) -> None:
        outer = self._state
        matrix = form_matrix(form).then(outer.matrix)
        frame = matrix.bounds(rect_of(form.get("/BBox")))
        clip = Clip(frame.within(outer.clip.bounds), outer.clip.is_exact and not (matrix.b and matrix.a))
        self._state = replace(outer, matrix=matrix, clip=clip, is_plain=outer.is_plain and "/OC" not in form)
        self.follow(stream(form), dictionary(form.get("/Resources", resources)), depth + 1)
        self._state = outer

    def _paint_area(self, area: Rect) -> None:
        shape = Shape([area.corners], True, False, 0, None, self._state.clip)
        self.items += [] if shape.bounds.is_empty else [shape]

    def _picture(self, name: str, _operands: list[Any]) -> None:
        """An image fills the unit square, and a shading all that is not clipped away."""
        self._paint_area(self._state.clip.bounds if name == "sh" else self._state.matrix.bounds(UNIT_SQUARE))

    def _setting(self, name: str, operands: list[Any]) -> None:
        state = self._state
        if name == "cm":
            state.matrix = Matrix(*numbers(operands, 6)).then(state.matrix)
        elif name == "w":
            (state.line_width,) = numbers(operands, 1)
        elif name == "M":
            (state.mitre_limit,) = numbers(operands, 1)
        elif name == "j":
            state.has_mitres = numbers(operands, 1) == [0]
        else:
            state.text = state.text | {name: numbers(operands, 1)[0]}

    def _colour(self, name: str, operands: list[Any]) -> None:
        colour: Colour | None = None
        if name.lower() in ("rg", "g"):
            red, green, blue = numbers(operands, 3) if name.lower() == "rg" else numbers(operands, 1) * 3
            colour = (red, green, blue)
        if name.islower():
            self._state.fill = colour
        else:
            self._state.stroke = colour

    def _path(self, name: str, operands: list[Any]) -> None:
        values = numbers(operands, {"m": 2, "l": 2, "c": 6, "v": 4, "y": 4, "re": 4, "h": 0}[name])
        at = self._state.matrix.at
        if name == "re":
            x, y, width, height = values
            self._outlines.append([at(x, y), at(x + width, y), at(x + width, y + height), at(x, y + height), at(x, y)])
            return
        points = [at(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if name == "m" or not self._outlines:
            self._outlines += [points] if points else []
            return
        outline = self._outlines[-1]
        if name in ("c", "v", "y"):
            controls = {"c": points, "v": [outline[-1], *points], "y": [*points, points[-1]]}[name]
            points = list(_curve(outline[-1], controls))
        outline += points or outline[:1]

    def _clip(self, _name: str, _operands: list[Any]) -> None:
        self._will_clip = True

    def _paint(self, name: str, _operands: list[Any]) -> None:
        state, outlines = self._state, [outline for outline in self._outlines if len(outline) > 1]
        shapes = []
        if outlines and name[0] in "fFbB":
            shapes.append(
                Shape(outlines, True, name.endswith("*"), 0, state.fill if state.is_plain else None, state.clip)
            )
        if outlines and name[0] in "sSbB":
            closed = [[*outline, outline[0]] if name.islower() else outline for outline in outlines]
            reach = max(abs(state.line_width) * state.matrix.largest_scale / 2, 0.1)
            if state.has_mitres:
                closed += [spike for outline in closed for spike in mitres(outline, reach, state.mitre_limit)]
            shapes.append(Shape(closed, False, False, reach, state.stroke if state.is_plain else None, state.clip))
        self.items += [shape for shape in shapes if not shape.bounds.is_empty]
        if self._will_clip:
            bounds = Rect.around(chain.from_iterable(outlines)) if outlines else Rect(0, 0, 0, 0)
            state.clip = Clip(bounds.within(state.clip.bounds), state.clip.is_exact and _is_a_rectangle(outlines))
        self._outlines, self._will_clip = [], False

    def _marked(self, _name: str, operands: list[Any]) -> None:
        if operands and operands[0] == "/OC":  # a layer, which a viewer may hide
            self._state.is_plain = False

    def _move(self, name: str, operands: list[Any]) -> None:
        if name == "BT":
            self._line, self._blocks = Matrix(), self._blocks + 1
        elif name == "Tm":
            self._line = Matrix(*numbers(operands, 6))
        else:
            across, up = (0, -self._state.text["TL"]) if name == "T*" else numbers(operands, 2)
            if name == "TD":
                self._state.text = self._state.text | {"TL": -up}
            self._line = Matrix(e=across, f=up).then(self._line)
        self._cursor = self._line

    def _show(self, name: str, operands: list[Any]) -> None:
        state = self._state
        if state.font is None or not operands:
            raise Damaged
        if name == '"':
            state.text = state.text | dict(zip(("Tw", "Tc"), numbers(operands[:2], 2), strict=True))
        if name in ("'", '"'):
            self._move("T*", [])
        line = set_line(array(operands[0]) if name == "TJ" else operands[-1:], state.font, state.text)
        size, stretch = state.text["Tf"], state.text["Tz"] / 100
        matrix = Matrix(size * stretch, 0, 0, size, 0, state.text["Ts"]).then(self._cursor).then(state.matrix)
        self._cursor = Matrix(e=line.advance * size * stretch).then(self._cursor)
        if state.text["Tr"] > 3:  # the text becomes a clip
            state.clip = state.clip._replace(is_exact=False)
        if line.is_genuine and not line.text.strip():
            return
        is_upright = (
            matrix.a > 0 and math.isclose(matrix.a, matrix.d, rel_tol=0.01) and abs(matrix.b) + abs(matrix.c) < 0.01
        )
        is_turned = (
            matrix.b > 0 and math.isclose(matrix.b, -matrix.c, rel_tol=0.01) and abs(matrix.a) + abs(matrix.d) < 0.01
        )
        is_plain = state.is_plain and state.text["Tr"] == 0
        self.items.append(
            Run(
                text=line.text,
                bounds=matrix.bounds(Rect(line.reach[0], 0, line.reach[1], CAP_HEIGHT)),
                size=matrix.largest_scale,
                colour=state.fill if is_plain else None,
                clip=state.clip,
                is_genuine=line.is_genuine,
                is_distorted=line.is_crowded
                or not (is_upright or (is_turned and not any(map(str.isdigit, line.text)))),
                block=self._blocks,
                lefts=[matrix.a * start + matrix.e for start in line.starts],
            )
        )


_HANDLERS: dict[str, Callable[[Painter, str, list[Any]], None]] = {
    **dict.fromkeys(("cm", "w", "M", "j", "Tc", "Tw", "Tz", "TL", "Ts", "Tr"), Painter._setting),
    **dict.fromkeys(("g", "rg", "k", "cs", "sc", "scn", "G", "RG", "K", "CS", "SC", "SCN"), Painter._colour),
    **dict.fromkeys(("m", "l", "c", "v", "y", "re", "h"), Painter._path),
    **dict.fromkeys(("W", "W*"), Painter._clip),
    **dict.fromkeys(("n", "f", "F", "f*", "S", "s", "B", "B*", "b", "b*"), Painter._paint),
    **dict.fromkeys(("sh", "INLINE IMAGE"), Painter._picture),
    **dict.fromkeys(("BT", "Tm", "Td", "TD", "T*"), Painter._move),
    **dict.fromkeys(("TJ", "Tj", "'", '"'), Painter._show),
    "BDC": Painter._marked,
}


def rect_of(item: object) -> Rect:
    left, bottom, right, top = numbers(array(item), 4)
    return Rect.around([(left, bottom), (right, top)])


def form_matrix(form: pikepdf.Object) -> Matrix:
    return Matrix(*numbers(array(form.Matrix), 6)) if "/Matrix" in form else Matrix()
