"""Between the core's tables and the objects that people hold. It imports none of their makers."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timezone
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

Table = dict[str, NDArray[Any]]
"""Columns by name, as `pandas.DataFrame` takes them. A number that is undefined is NaN."""

Columns = dict[str, NDArray[np.float64] | list[str]]


def table_of(columns: Mapping[str, object]) -> Table:
    return {key: np.asarray(cells) for key, cells in columns.items()}


def keys_of(keys: str | Iterable[str]) -> list[str]:
    return [keys] if isinstance(keys, str) else list(keys)


def _instant_of(cell: Any) -> np.datetime64:
    if not isinstance(cell, datetime):
        return np.datetime64("NaT", "us")
    if cell.tzinfo:
        cell = cell.astimezone(timezone.utc).replace(tzinfo=None)
    return np.datetime64(cell, "us")


def array_of(cells: Any) -> NDArray[Any]:
    """With NaN for pandas's missing values, and times in seconds from the first."""
    # Unless it is asked for NumPy's times, pandas makes an object of each that has a time zone.
    is_zoned = hasattr(getattr(cells, "dtype", None), "tz")
    array: NDArray[Any] = np.asanyarray(cells, dtype="datetime64[ns]" if is_zoned else None)
    if array.dtype.kind == "O" and hasattr(cells, "isna"):
        array = np.where(cells.isna(), np.nan, array)
    if array.dtype.kind == "O" and any(isinstance(cell, datetime) for cell in array.flat):
        array = np.array([_instant_of(cell) for cell in array])
    if array.dtype.kind == "M":
        array = array - np.nanmin(array)
    if array.dtype.kind == "m":
        array = array / np.timedelta64(1, "s")
    return array


def _reals(cells: Any) -> NDArray[np.float64]:
    reals = np.asanyarray(cells, dtype=np.float64)
    # A masked value is one that is not given.
    return np.ascontiguousarray(reals.filled(np.nan) if hasattr(reals, "filled") else reals)


def agent_columns(agents: Any) -> Columns:
    """From a mapping or a data frame; anything else is the positions."""
    columns: Columns = {}
    for key, given in agents.items() if hasattr(agents, "items") else [("position", agents)]:
        cells = array_of(given)
        is_paired = cells.shape[1:] == (2,)
        if cells.dtype.kind == "c" or not (is_paired or cells.ndim == 1):
            raise InputError(f"the agents' {key} must be N real numbers, or N by 2")
        if is_paired:
            columns[f"{key}_x"], columns[f"{key}_y"] = _reals(cells[:, 0]), _reals(cells[:, 1])
        elif cells.dtype.kind in "OU" and any(isinstance(cell, str) for cell in cells):
            if not all(isinstance(cell, str) for cell in cells):
                raise InputError(f"the agents' {key} must be text in every row, or in none")
            columns[str(key)] = cells.tolist()
        else:
            columns[str(key)] = _reals(cells)
    return columns


def _in_order_of_id(labels: Iterable[Any]) -> list[Any]:
    """Nodes 0 to N - 1 keep their ids, and others are counted as they come."""
    nodes = list(labels)
    return sorted(nodes) if set(nodes) == set(range(len(nodes))) else nodes


def _edges_of_graph(graph: Any) -> tuple[int, Columns, bool]:
    nodes = _in_order_of_id(graph.nodes)
    ids = {node: place for place, node in enumerate(nodes)}
    directed = bool(graph.is_directed())
    weights: dict[tuple[int, int], float] = {}
    # As in NetworkX's own matrices, parallel edges add up.
    for start, end, weight in graph.edges(data="weight", default=1):
        ends = ids[start], ids[end]
        weights[ends] = weights.get(ends, 0) + weight
    pairs = _reals(list(weights)).reshape(-1, 2)
    return len(nodes), _edge_columns(pairs[:, 0], pairs[:, 1], list(weights.values())), directed


def _edges_of_matrix(matrix: Any) -> tuple[int, Columns, bool]:
    if isinstance(matrix, list) and any(isinstance(row, tuple) for row in matrix):
        raise InputError("this is a list of edges; make a NetworkX graph of it", "malformed")
    if hasattr(matrix, "columns") and set(matrix.columns) == set(matrix.index):
        nodes = _in_order_of_id(matrix.index)
        matrix = matrix.loc[nodes, nodes]
    is_sparse = hasattr(matrix, "tocsr")
    square = matrix.tocsr() if is_sparse else _reals(matrix)
    if len(square.shape) != 2 or square.shape[0] != square.shape[1]:
        raise InputError("a network must be a NetworkX graph, or a square matrix")
    directed = bool((square != square.T).sum())
    if is_sparse:
        listed = square.tocoo(copy=True)
        listed.sum_duplicates()
        starts, ends, weights = listed.row, listed.col, listed.data
    else:
        starts, ends = square.nonzero()
        weights = square[starts, ends]
    kept = (weights != 0) & (directed | (starts <= ends))
    return square.shape[0], _edge_columns(starts[kept], ends[kept], weights[kept]), directed


def _edge_columns(starts: Any, ends: Any, weights: Any) -> Columns:
    return {"from": _reals(starts), "to": _reals(ends), "weight": _reals(weights)}


def edges_of(network: Any) -> tuple[int, Columns, bool]:
    """How many nodes it has, its edges, and whether they are directed."""
    is_graph = hasattr(network, "is_directed")
    return _edges_of_graph(network) if is_graph else _edges_of_matrix(network)


def _wkt_of(shapes: Any) -> list[str]:
    if isinstance(shapes, str):
        return [shapes]
    if hasattr(shapes, "wkt"):
        return [shapes.wkt]
    if not isinstance(shapes, Iterable) or isinstance(shapes, Mapping):
        raise TypeError(f"a plan is made of Shapely geometries or WKT, and not of {shapes!r:.60}")
    return [text for shape in shapes for text in _wkt_of(shape)]


def shapes_of(plan: Any) -> list[tuple[str, str]]:
    """Each is a key of [scene] and some WKT. What is not a mapping is the floor."""
    kinds = plan if isinstance(plan, Mapping) else {"walkable": plan}
    return [(kind, text) for kind, shapes in kinds.items() for text in _wkt_of(shapes)]
