"""From a unit and a line within it to a place in a file, and the ignore comments that cover it."""

from bisect import bisect_right
from collections.abc import Callable

from leakward.model.flow import Step, Waiver
from leakward.static import ir
from leakward.static.engine import values


def _written(line: int) -> int:
    return line // ir.QUOTED or line


class Places:
    def __init__(self, layout: Callable[[str], ir.Layout]) -> None:
        self._layout = layout

    def _line(self, step: values.Step) -> tuple[str, int]:
        file = ir.file_of(step.unit)
        return file, _written(self._layout(file).units.get(step.unit, 0) + step.line)

    def at(self, file: str, line: int, text: str) -> Step:
        cells, line = self._layout(file).cells, _written(line)
        if not cells or not line:
            return Step(file, line, text)
        start, number = cells[max(bisect_right(cells, (line + 1, 0)) - 1, 0)]
        return Step(file, line - start + 1, text, number)

    def step(self, step: values.Step) -> Step:
        return self.at(*self._line(step), step.text)

    def waivers(self, *steps: values.Step) -> tuple[Waiver, ...]:
        return tuple(dict.fromkeys(waiver for step in steps for waiver in self.waivers_at(*self._line(step))))

    def waivers_at(self, file: str, line: int) -> tuple[Waiver, ...]:
        covering = [each for each in self._layout(file).ignores if each.first <= line <= each.last and each.reason]
        return tuple(Waiver(kind, ignore.reason) for ignore in covering for kind in ignore.kinds)
