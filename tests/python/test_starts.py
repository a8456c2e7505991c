import networkx
import numpy as np
import pandas
import pytest
import scipy.sparse
import shapely.geometry as shapes
import throng

PLACES = np.array([[100.0, 200], [300, 250], [150, 400]])


@pytest.mark.parametrize(
    "agents",
    [
        PLACES,
        PLACES.astype(np.int32),
        np.asfortranarray(PLACES),
        PLACES.tolist(),
        {"position": PLACES},
        pandas.DataFrame({"Y": PLACES[:, 1], "x": PLACES[:, 0]}, index=[7, 3, 5]),
    ],
)
def test_places_go_in_as_people_hold_them(agents):
    np.testing.assert_array_equal(throng.Run("birds", agents=agents).positions, PLACES)


def test_one_runs_state_starts_another():
    first = throng.Run("vicsek")
    first.step(40)
    with pytest.warns(throng.ThrongWarning, match="passed over: .*neighbours"):
        second = throng.Run("vicsek", agents=pandas.DataFrame(first.state))
    np.testing.assert_allclose(second.positions, first.positions, atol=1e-6)
    assert second.metric("polarisation") == pytest.approx(first.metric("polarisation"))


def test_velocities_and_headings_point_where_they_are_told():
    birds = throng.Run("birds", agents={"position": PLACES, "velocity": PLACES / 10})
    np.testing.assert_allclose(birds.column("vy"), PLACES[:, 1] / 10)
    dog = throng.Run("four-dogs", agents={"x": [0], "y": [0], "heading": [np.pi / 2], "speed": [6]})
    dog.step(60)
    np.testing.assert_allclose(dog.positions, [[0, 6]], atol=1e-6)


def test_agents_take_the_place_of_start_areas():
    with pytest.warns(throng.ThrongWarning, match="start areas"):
        assert throng.Run("hall", agents=[[5, 5], [6, 6]]).count == 2


def test_each_column_goes_to_one_typed_state():
    rules = "state K = 7\nstate k = 2\nstate x = 3\nstate step = 4"
    run = throng.Run(rules=rules, agents={"k": [1], "x": [50], "y": [60], "state_x": [9]})
    assert [run.column(key)[0] for key in ("x", "state_x", "step")] == [50, 9, 4]
    assert (run.state["K"], run.state["k"]) == (7, 1)
    assert (run.column("K"), run.column("k"), run.column(" X")) == (7, 1, 50)
    assert run.record(1, trajectories="all").trajectories["step"].tolist() == [0, 1]


def test_the_types_of_pandas_mean_what_they_say():
    frame = pandas.DataFrame({"x": [1, 2, None, 4], "y": [1, 1, None, 1]}).convert_dtypes()
    lapses = pandas.to_timedelta([0, 40, 80, 120], unit="ms")
    # The clocks go forward between the second and the third.
    zoned = pandas.Timestamp("2020-03-29 00:59:59.95", tz="Europe/London") + lapses
    held = pandas.Series(list(zoned.to_pydatetime()), dtype=object)
    for times in lapses, pandas.Timestamp("2020-01-01") + lapses, zoned, held:
        assert throng.import_tracks(frame.assign(time=times, id=0)).time_step == 0.04
    agents = pandas.DataFrame({"x": [1, 2], "y": [1, 1], "vx": [0, None], "vy": [2, None]})
    headings = throng.Run("vicsek", agents=agents.convert_dtypes()).column("heading")
    assert headings[0] == pytest.approx(np.pi / 2)
    links = networkx.to_pandas_adjacency(networkx.path_graph("abc"))
    np.testing.assert_array_equal(phases_on(links[["b", "a", "c"]], 3), phases_on(links, 3))


def phases_on(network, count):
    agents = {"phase": np.arange(count) * 0.5, "frequency": np.zeros(count)}
    run = throng.Run("fireflies", network=network, agents=agents, coupling=1, normalise="none")
    run.step(seconds=1)
    return run.column("phase")


@pytest.mark.parametrize("kind", [networkx.Graph, networkx.DiGraph, networkx.MultiDiGraph])
def test_a_network_pulls_as_its_matrix_says(kind):
    graph = kind()
    graph.add_weighted_edges_from([(2, 0, 0.5), (0, 1, 1.5), (1, 2, 1), (3, 1, 2), (3, 1, 2)])
    graph.add_node(4)
    matrix = networkx.to_numpy_array(graph, nodelist=range(5))
    exact = np.arange(5) * 0.5
    for _ in range(20_000):
        exact += (matrix * np.sin(exact[:, None] - exact)).sum(axis=0) / 20_000
    sparse = scipy.sparse.csr_matrix(matrix), scipy.sparse.coo_array(matrix)
    for network in graph, matrix, networkx.to_pandas_adjacency(graph), *sparse:
        np.testing.assert_allclose(phases_on(network, 5), exact, atol=2e-3)


def test_named_nodes_are_counted_in_the_graphs_order():
    named = networkx.DiGraph([("z", "a")])
    np.testing.assert_array_equal(phases_on(named, 2), phases_on([[0, 1], [0, 0]], 2))


def test_walkers_keep_to_a_shapely_floor_and_leave_by_its_exit():
    floor = shapes.box(0, 0, 8, 6).difference(shapes.box(3, 1, 4, 5))
    door = shapes.LineString([(8, 2.5), (8, 3.5)])
    run = throng.Run("empty-floor", plan={"walkable": floor, "exits": [door]}, count=15)
    tracks = run.record(every=10, trajectories=True).trajectories
    assert floor.covers(shapes.MultiPoint(np.column_stack((tracks["x"], tracks["y"]))))
    assert len(run.departures["id"]) == 15
    assert throng.Run("door", plan=run.experiment, count=3).positions.max() < 8


def test_tracks_come_from_a_frame_or_a_file_and_start_a_model():
    frame = pandas.DataFrame(
        {"id": [4, 4, 4], "frame": [0, 1, 2], "x": [100.125, 200, 300], "y": [50, 50, np.nan]}
    ).fillna({"y": 50})
    frame.to_csv("t.csv")
    with pytest.raises(throng.OpenQuestion, match="frame_rate=NUMBER") as question:
        throng.import_file("t.csv")
    assert question.value.key == "frame_rate"
    for read, source in (throng.import_tracks, frame), (throng.import_file, "t.csv"):
        recording = read(source, frame_rate=10, unit="cm")
        assert "1 track over 3 frames" in recording.findings
        assert throng.Run(recording).positions.tolist() == [[1.00125, 0.5]]
    started = throng.Run("vicsek", start_from=recording, start_frame=2)
    assert started.positions.tolist() == [[3, 0.5]]
