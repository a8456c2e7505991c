import pickle

import numpy as np
import pytest
import throng
from throng import Run, sweep

MISTAKES = [
    (lambda: Run("brids"), "unknown", 'did you mean "birds"'),
    (lambda: Run("nowhere/a.throng"), "unreadable", "a.throng"),
    (lambda: Run("\udcff.throng"), "unreadable", ".throng"),
    (lambda: Run(), "missing", "preset"),
    (lambda: Run("birds", rules=""), "conflict", "only one"),
    (lambda: Run(text="model = "), "malformed", "text:1"),
    (lambda: Run(rules="\nnext a = 1"), "unknown", "rules:2"),
    (lambda: Run("birds", cont=3), "unknown", 'did you mean "count"'),
    (lambda: Run("birds", count=2.5), "bad_value", "whole number"),
    (lambda: Run("birds", count=10**30), "bad_value", "2,000,000"),
    (lambda: Run("birds", cohesion_weight=np.nan), "bad_value", "must be a number"),
    (lambda: Run("birds", seed=-1), "bad_value", "seed"),
    (lambda: Run("birds", run="B"), "unknown", "no such run"),
    (lambda: Run("rule-by-rule", cohesion_weight=3), "ambiguous_run", "differ"),
    (lambda: Run("birds", agents=np.zeros((4, 3))), "bad_value", "N by 2"),
    (lambda: Run("birds", agents=[[1j, 2]]), "bad_value", "real numbers"),
    (lambda: Run("wanderers", agents={"name": ["a", None]}), "bad_value", "name must be text"),
    (lambda: Run("birds", agents=[[1, np.nan]]), "bad_value", "position"),
    (lambda: Run("birds", agents={"x": [1]}), "missing", "both x and y"),
    (lambda: Run("birds", agents={"x": [1], "y": [1, 2]}), "conflict", "length"),
    (lambda: Run("birds", agents={"x": [1], "y": [1], "position": [[5, 5]]}), "conflict", "both x"),
    (
        lambda: Run("birds", agents={"position": [[5, 5]], "velocity": [[1, 0]], "vx": [2]}),
        "conflict",
        "both vx",
    ),
    (lambda: Run("birds", agents={"x": [1], "y": [1], "wx": [1]}), "unknown", "wx"),
    (lambda: Run("birds", agents={"id": [5, 2], "x": [1, 2], "y": [1, 2]}), "bad_value", "ids"),
    (lambda: Run("birds", network=[[0]]), "conflict", "no use for a network"),
    (lambda: Run("fireflies", network=[(0, 1), (1, 0)]), "malformed", "list of edges"),
    (lambda: Run("fireflies", network=[[0, 1]]), "bad_value", "square"),
    (lambda: Run("fireflies", network=[[0, np.nan], [1, 0]]), "bad_value", "weight"),
    (lambda: Run("door", plan="POLYGON ((0 0, 1 1"), "malformed", "walkable"),
    (lambda: Run("door", plan={"exit": "POINT (0 0)"}), "unknown", "exits"),
    (lambda: Run("birds", start_from="fish"), "missing", "recording"),
    (lambda: Run("birds").step(-1), "bad_value", "steps"),
    (lambda: Run("birds").step(seconds=np.nan), "bad_value", "seconds"),
    (lambda: Run("birds").seek(-1), "bad_value", "step"),
    (lambda: Run("birds").act("scater"), "unknown", "scatter"),
    (lambda: Run("birds").column("phase"), "unknown", "vx"),
    (lambda: Run("birds").column("ALL"), "unknown", "no column"),
    (lambda: Run("birds").record(5, every=0), "bad_value", "every"),
    (lambda: Run("birds").measure(5, average_last=9), "conflict", "lasts only"),
    (lambda: Run("birds").measure(5, link=3), "no_effect", "space"),
    (lambda: Run("birds").departures, "no_effect", "exits"),
    (lambda: sweep("vicsek", vary={"noise": [1]}), "missing", "how long"),
    (lambda: sweep("vicsek", vary={"noise": []}, steps=1), "missing", "no values"),
    (lambda: sweep("vicsek", vary={"noise": "0:9:1e-6"}, steps=1), "over_limit", "limit"),
    (lambda: throng.fit("vicsek", to="birds", vary="noise"), "missing", "recording"),
    (lambda: throng.import_file(), "missing", "no file"),
]


@pytest.mark.parametrize("mistake, cause, words", MISTAKES)
def test_a_mistake_has_its_cause_even_from_another_process(mistake, cause, words):
    with pytest.raises(ValueError) as caught:
        mistake()
    sent = pickle.loads(pickle.dumps(caught.value))
    assert words in str(sent)
    assert sent.cause == cause


def test_an_array_is_not_one_value():
    with pytest.raises(TypeError, match="count must be a number"):
        Run("birds", count=np.arange(3))


def test_a_refusal_changes_nothing():
    run = Run("birds")
    before = run.experiment.text
    with pytest.raises(ValueError, match="count cannot change during a run"):
        run.set(cohesion_weight=3, count=9)
    assert run.experiment.text == before


def test_rules_that_fail_leave_the_run_fit_to_go_on():
    run = Run(rules="slider k = 0 from 0 to 2\nstate a = 1\nnext a = a / k")
    with pytest.raises(RuntimeError, match="a"):
        run.step(5)
    run.set(k=2)
    run.step()
    assert (run.steps, run.column("a")[0]) == (1, 0.5)


def test_a_file_that_cannot_be_written_is_an_os_error():
    with pytest.raises(OSError, match="cannot be written"):
        Run("birds").save("no/such/folder.throng")
