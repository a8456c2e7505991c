"""An experiment as it runs."""

import math
import operator
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Table, keys_of, table_of
from ._errors import InputError, warn
from ._experiment import Experiment, Path, Source, Value, experiment_of, settings_of
from ._progress import Progress, Report, reporting
from ._threads import Using

_Result = TypeVar("_Result")

# Steps that should take less than this, in seconds, are not worth a thread that can be stopped.
_BRIEF = 0.05


@dataclass(frozen=True)
class History:
    """What `Run.record` saw. A table that was not asked for is empty."""

    metrics: Table
    """step, time, the metrics, and any parameter that changes."""
    trajectories: Table
    """frame, step, time, id, x, y and the other columns. A frame is one sample."""
    frame_rate: float
    """Samples in a second."""

    def to_pedpy(self) -> Any:
        """The trajectories as a `pedpy.TrajectoryData`."""
        import pandas
        import pedpy

        if not self.trajectories:
            raise InputError("there are none; record with trajectories=True", "missing")
        columns = {key: self.trajectories[key] for key in ("id", "frame", "x", "y")}
        return pedpy.TrajectoryData(pandas.DataFrame(columns), self.frame_rate)


@dataclass(frozen=True)
class Measurements:
    """What `Run.measure` came to."""

    metrics: dict[str, float]
    settled: bool | None
    """None if it was too short to tell."""
    drifting: list[str]
    space: Table
    """measure, across and value, if they were asked for."""


def _numbers_of(readings: Iterable[_core.MetricValue]) -> dict[str, float]:
    return {each.key: math.nan if each.value is None else each.value for each in readings}


class Run:
    """An experiment as it runs, from step 0. It takes the arguments of `Experiment`.

    It gives the same bits as the window and throng-cli. Arrays that it hands out are yours, and
    no later step changes them. Ctrl+C leaves it at the last whole step, fit to go on.

    A copy goes on as the original would. A pickle holds the experiment and the step, and is
    played to that step when it is first used.

    Its end is the step at which its file was saved; or else the model's own, as when the last
    walker has left, up to 120 s; or else 20 s.

    Wherever there is `progress`, it is True, False, or a function of the share done. By default
    it is shown in a terminal or a notebook, after a second.
    """

    # So that `run.noise = 2` is an error, and not a silent nothing.
    __slots__ = ("_start", "_core", "_first_step", "_saved_step", "_seconds_a_step", "__weakref__")

    def __init__(self, source: Source | None = None, /, **options: Any) -> None:
        experiment = Experiment(source, **options)
        self._set_up(experiment, 0, experiment.saved_step)
        self._with_core(lambda run: None)

    def _set_up(self, experiment: Experiment, step: int, saved_step: int | None) -> None:
        self._start = experiment
        self._core: _core.Run | None = None
        self._first_step = step
        self._saved_step = saved_step
        self._seconds_a_step = math.inf

    def _with_core(self, work: Callable[[_core.Run], _Result]) -> _Result:
        with Using(self):
            if self._core is None:
                core = _core.Run(self._start._core)
                if self._first_step > 0:
                    with reporting("Replaying", None) as report:
                        core.seek(self._first_step, report)
                self._core = core
            result = work(self._core)
            warnings = self._core.take_warnings()
        if warnings:
            warn(warnings)
        return result

    def _watched(self, work: Callable[[_core.Run, Report], _Result], progress: Progress) -> _Result:
        self._seconds_a_step = math.inf
        with reporting("Running", progress) as report:
            return self._with_core(lambda run: work(run, report))

    def _steps_in(self, name: str, seconds: float) -> int:
        steps = seconds / self._start.time_step
        if not 0 <= steps < 2**62:
            raise InputError(f"{name} must be a number from 0 up, and not {seconds}")
        return math.floor(steps + 0.5)

    def _end(self) -> int:
        if self._saved_step is not None:
            return self._saved_step
        with Using(object()), reporting("Finding the end", False) as report:
            return self.experiment._core.natural_length(report)

    def _length(self, steps: int | None, seconds: float | None) -> int:
        if steps is not None and seconds is not None:
            raise InputError("give steps or seconds, and not both", "conflict")
        if seconds is not None:
            return self._steps_in("seconds", seconds)
        if steps is not None:
            return operator.index(steps)
        left = self._end() - self.steps
        if left <= 0:
            raise InputError("the run is at its end already; give steps or seconds", "missing")
        return left

    def step(
        self, steps: int | None = None, *, seconds: float | None = None, progress: Progress = None
    ) -> None:
        """Takes so many steps, or seconds of them; by default, one step."""
        count = 1 if steps is None and seconds is None else self._length(steps, seconds)
        started = time.perf_counter()
        if count * self._seconds_a_step < _BRIEF:
            self._with_core(lambda run: run.step_briefly(count))
        else:
            self._watched(lambda run, report: run.step(count, report), progress)
        if count > 0:
            self._seconds_a_step = (time.perf_counter() - started) / count

    def seek(self, step: int | None = None, *, progress: Progress = None) -> None:
        """Goes forwards or back to a step; by default, to its end."""
        target = self._end() if step is None else operator.index(step)
        self._watched(lambda run, report: run.seek(target, report), progress)

    def record(
        self,
        steps: int | None = None,
        *,
        seconds: float | None = None,
        every: int = 1,
        metrics: bool | str | Iterable[str] = True,
        trajectories: bool | str | Iterable[str] = False,
        unwrap: bool = False,
        progress: Progress = None,
    ) -> History:
        """Steps on, and samples each step that `every` divides, the present one included.

        steps, seconds: How long; by default, to its end.
        metrics: True for all of them, or some keys.
        trajectories: True for the positions, or the keys of columns to have as well, or "all".
        unwrap: Whether trajectories run on across the edges of a torus.
        """

        def wanted(choice: bool | str | Iterable[str], usual: str) -> list[str]:
            if isinstance(choice, (bool, np.bool_)):
                return [usual] if choice else []
            return keys_of(choice)

        measuring = _core.Measuring()
        measuring.steps = self._length(steps, seconds)
        measuring.every = operator.index(every)
        measuring.metrics = wanted(metrics, "all")
        measuring.trajectories = wanted(trajectories, "x")
        measuring.unwrap = unwrap
        measuring.averaged_steps = 0
        seen = self._watched(lambda run, report: run.measure(measuring, report), progress)
        tracks = table_of(seen[1])
        if "frame" in tracks:
            tracks["state_frame"] = tracks.pop("frame")
        if tracks:
            tracks = {"frame": tracks["step"] // every, **tracks}
        return History(table_of(seen[0]), tracks, 1 / self._start.time_step / every)

    def measure(
        self,
        steps: int | None = None,
        *,
        seconds: float | None = None,
        average_last: float = 0,
        statistics: bool = False,
        until_settled: float = 0,
        space: bool = False,
        link: float | None = None,
        progress: Progress = None,
    ) -> Measurements:
        """Steps on, and gives each metric's mean over the last seconds.

        steps, seconds: How long; by default, to its end.
        statistics: Adds each one's _variance, _susceptibility, _binder and _error.
        until_settled: Runs on while any is drifting, for up to so many seconds in all.
        space: Adds correlations, number fluctuations, displacement and cluster sizes.
        link: How near two in a cluster are; by default, the model's reach.
        """
        if statistics and not average_last:
            raise InputError("statistics need a time to be taken over, as average_last", "missing")
        measuring = _core.Measuring()
        measuring.steps = self._length(steps, seconds)
        measuring.averaged_steps = max(1, self._steps_in("average_last", average_last))
        measuring.statistics = statistics
        measuring.most_steps = self._steps_in("until_settled", until_settled)
        measuring.space = space
        measuring.link = link
        _, _, results, settled, survey = self._watched(
            lambda run, report: run.measure(measuring, report), progress
        )
        drifting = [each.key for each in results if each.is_drifting]
        return Measurements(_numbers_of(results), settled, drifting, table_of(survey))

    def set(self, parameters: Mapping[str, Value] | None = None, /, **more: Value) -> None:
        """Changes parameters from this step on, and drops any changes that were still to come."""
        settings = settings_of({**(parameters or {}), **more})
        self._seconds_a_step = math.inf
        self._with_core(lambda run: run.set(settings))

    def act(self, action: str) -> None:
        """Does one of `Experiment.actions` now, and drops any changes that were still to come."""
        self._with_core(lambda run: run.act(action))

    @property
    def steps(self) -> int:
        """The step that it is at."""
        return self._with_core(_core.Run.steps)

    @property
    def time(self) -> float:
        """In seconds."""
        return self._with_core(_core.Run.time)

    @property
    def ended(self) -> bool:
        """Whether the model has come to an end of its own. It can still be stepped."""
        return self._with_core(_core.Run.has_ended)

    @property
    def state_hash(self) -> str:
        """Sixteen hexadecimal digits, as throng-cli prints them."""
        return f"{self._with_core(_core.Run.state_hash):016x}"

    @property
    def count(self) -> int:
        """How many agents there are."""
        return self._with_core(_core.Run.size)

    @property
    def parameters(self) -> dict[str, Value]:
        """As they are now."""
        return dict(self._with_core(_core.Run.parameters))

    @property
    def metrics(self) -> dict[str, float]:
        """All of them, now. One that is undefined is NaN."""
        return _numbers_of(self._with_core(_core.Run.metrics))

    def metric(self, key: str) -> float:
        """One, without the cost of the rest."""
        value = self._with_core(lambda run: run.metric(key))
        return math.nan if value is None else value

    def _agents(self, *columns: str) -> Table:
        return table_of(self._with_core(lambda run: run.agents(list(columns))))

    @property
    def state(self) -> Table:
        """id, x, y and the model's own columns, in order of id."""
        return self._agents("all")

    @property
    def ids(self) -> NDArray[np.int64]:
        """Rising. They have gaps once agents have left."""
        return self._agents()["id"]

    @property
    def positions(self) -> NDArray[np.float64]:
        """N by 2, in order of id."""
        agents = self._agents()
        return np.column_stack((agents["x"], agents["y"]))

    def column(self, key: str) -> NDArray[np.float64]:
        """One of `Experiment.columns`, in order of id."""
        plain = key.strip().lower()
        # Typed rules may have a state called All.
        if plain in ("all", "id") and key not in self._start.columns:
            raise InputError(f"{key} is no column; there are `state` and `ids`", "unknown")
        agents = self._agents(key)
        return list(agents.values())[-1] if len(agents) > 3 else agents[plain]

    @property
    def departures(self) -> Table:
        """id, time, exit, exit_name and group, in the order that they left."""
        return table_of(self._with_core(_core.Run.departures))

    def picture(self, width: int = 640, height: int = 400) -> str:
        """As SVG. It is what a notebook shows of a run."""
        return self._with_core(lambda run: run.picture(width, height))

    @property
    def experiment(self) -> Experiment:
        """With every change, and this step as the one that it was saved at."""
        if self._core is None:
            return self._start
        return experiment_of(self._watched(_core.Run.experiment, False))

    def save(self, file: Path) -> None:
        """Writes a .throng file, which the window replays to this step."""
        self.experiment.save(file)

    def __copy__(self) -> "Run":
        twin = Run.__new__(Run)
        twin._set_up(self._start, self._first_step, self._saved_step)
        twin._core = self._with_core(_core.Run)
        return twin

    def __deepcopy__(self, memo: object) -> "Run":
        return self.__copy__()

    def __getstate__(self) -> tuple[Experiment, int, int | None]:
        step = self._first_step if self._core is None else self.steps
        return self.experiment, step, self._saved_step

    def __setstate__(self, state: tuple[Experiment, int, int | None]) -> None:
        self._set_up(*state)

    def __repr__(self) -> str:
        step = self._first_step if self._core is None else self._core.steps()
        return f"<Run {self._start.title!r}: {self._start.model}, step {step}>"

    def _repr_svg_(self) -> str:
        return self.picture()
