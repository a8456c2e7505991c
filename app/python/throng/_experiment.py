"""What is run."""

import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Union

import numpy as np

from . import _core
from ._arrays import agent_columns, edges_of, shapes_of
from ._errors import InputError, warn
from ._threads import Using

Value = bool | int | float | str
Path = str | os.PathLike[str]
Source = Union["Experiment", Path]

_RUN_LETTERS = ["A", "B", "C"]


@dataclass(frozen=True)
class Declaration:
    """A metric, a column or an action."""

    unit: str
    help: str


@dataclass(frozen=True)
class Parameter(Declaration):
    """`value` is that at the start, and `live` is whether `Run.set` can change it."""

    value: Value
    allowed: str
    live: bool


def presets() -> list[str]:
    """The names of the experiments that come with Throng."""
    return _core.Experiment.presets()


def value_of(key: str, value: object) -> Value:
    plain = value
    if isinstance(value, (np.generic, np.ndarray)) and value.size == 1:
        plain = value.item()
    if not isinstance(plain, (bool, int, float, str)):
        raise TypeError(f"{key} must be a number, a switch or text, and not {plain!r}")
    # The core refuses it by its own limits, which no whole number this large is within.
    return str(plain) if isinstance(plain, int) and abs(plain) >= 2**63 else plain


def settings_of(values: Mapping[str, object]) -> list[tuple[str, Value]]:
    return [(key, value_of(key, value)) for key, value in values.items()]


def _declared(declarations: Iterable[_core.Declaration]) -> dict[str, Declaration]:
    return {each.key: Declaration(each.unit, each.help) for each in declarations}


def _opened(source: Source | None, rules: str | None, text: str | None) -> _core.Experiment:
    if sum(given is not None for given in (source, rules, text)) > 1:
        raise InputError("give only one of a preset or file, rules and text", "conflict")
    if isinstance(source, Experiment):
        return _core.Experiment(source._core)
    if source is not None:
        return _core.Experiment.open(os.path.expanduser(source))
    if rules is not None:
        if not isinstance(rules, str):
            raise TypeError("rules must be the text itself")
        return _core.Experiment.from_rules(rules)
    if text is None:
        raise InputError('name a preset or a file, or give rules="..."', "missing")
    return _core.Experiment.parse(text)


class Experiment:
    """A model, its start, and the changes made on the way. It never changes once it is made.

    `Run`, `sweep` and `fit` take these same arguments.

    source: A preset's name, a .throng file, or another experiment.
    rules: In its place, typed rules.
    text: Or the text of a file, such as 'model = "kuramoto"'.
    run: Which of the runs that it compares is meant: "A", "B" or "C". A file keeps them all.
    seed: From 0 to 2**63 - 1.
    agents: N by 2 positions; or a mapping or data frame of x, y and the agents' other keys.
    network: A NetworkX graph, or a dense or SciPy matrix in which row acts on column.
    plan: A Shapely geometry or WKT for the floor; a mapping of such, with keys like "walkable"
        and "exits"; or an experiment, for its plan.
    start_from, start_frame: A recording, and a frame of it, to take the agents from.
    reveal: Whether to show the metrics of theory that homework hides.
    parameters, **more: The model's parameters. The mapping serves for any with one of the names
        above.
    """

    _core: _core.Experiment

    def __init__(
        self,
        source: Source | None = None,
        /,
        *,
        rules: str | None = None,
        text: str | None = None,
        run: Literal["A", "B", "C"] | None = None,
        seed: int | None = None,
        agents: Any = None,
        network: Any = None,
        plan: Any = None,
        start_from: Source | None = None,
        start_frame: int | None = None,
        reveal: bool = False,
        parameters: Mapping[str, Value] | None = None,
        **more: Value,
    ) -> None:
        if run is not None and run not in _RUN_LETTERS:
            raise InputError('run must be "A", "B" or "C"')
        if seed is not None and not 0 <= operator.index(seed) < 2**63:
            raise InputError("seed must be a whole number from 0 to 2**63 - 1")
        if start_from is None and start_frame is not None:
            raise InputError("start_frame needs a recording, as start_from", "missing")
        if start_from is not None and agents is not None:
            raise InputError("give only one of agents and start_from", "conflict")

        with Using(self):
            core = self._core = _opened(source, rules, text)
            if run is not None:
                core.choose_run(_RUN_LETTERS.index(run))
            if isinstance(plan, Experiment):
                core.copy_plan(plan._core)
            elif plan is not None:
                core.set_plan(shapes_of(plan))
            if isinstance(network, (Experiment, str, os.PathLike)):
                raise TypeError("network must be a graph or a matrix; `import_file` reads a file")
            if network is not None:
                core.set_network(*edges_of(network))
            core.set(settings_of({**(parameters or {}), **more}), seed)
            if agents is not None:
                core.set_agents(agent_columns(agents))
            if start_from is not None:
                core.start_from(Experiment(start_from)._core, start_frame)
            if reveal:
                core.reveal_answers()
        warn(core.take_warnings())

    @property
    def title(self) -> str:
        return self._core.title()

    @property
    def model(self) -> str:
        """Its key, such as "flock", "rules" or "recording"."""
        return self._core.model()

    @property
    def seed(self) -> int:
        return self._core.seed()

    @property
    def time_step(self) -> float:
        """In seconds."""
        return self._core.time_step()

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {
            each.key: Parameter(each.unit, each.help, each.value, each.allowed, each.is_live)
            for each in self._core.parameters()
        }

    @property
    def metrics(self) -> dict[str, Declaration]:
        return _declared(self._core.metrics())

    @property
    def columns(self) -> dict[str, Declaration]:
        """What can be read of each agent."""
        return _declared(self._core.columns())

    @property
    def actions(self) -> dict[str, Declaration]:
        return _declared(self._core.actions())

    @property
    def saved_step(self) -> int | None:
        """Where its run was when it was saved, if it was."""
        return self._core.saved_step()

    @property
    def text(self) -> str:
        """As its file would be."""
        with Using(object()):
            return self._core.text()

    def save(self, file: Path) -> None:
        """Writes a .throng file, whole or not at all. Raises OSError if it cannot."""
        try:
            with Using(object()):
                self._core.save(os.path.expanduser(file))
        except RuntimeError as error:
            raise OSError(str(error)) from None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_core": (self.text, self._core.chosen_run())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        text, run = state["_core"]
        vars(self).update(state, _core=_core.Experiment.parse(text))
        self._core.take_warnings()
        if run is not None:
            self._core.choose_run(run)

    def __repr__(self) -> str:
        return f"<Experiment {self.title!r}: {self.model}, seed {self.seed}>"


def experiment_of(core: _core.Experiment) -> Experiment:
    experiment = Experiment.__new__(Experiment)
    experiment._core = core
    warn(core.take_warnings())
    return experiment
