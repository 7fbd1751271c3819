"""The methods of Solver as plain functions, which borrow a solver that is kept between calls."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, overload

from ._pool import borrowed
from ._solver import Solver

if TYPE_CHECKING:
    from typing_extensions import Concatenate, ParamSpec

    Arguments = ParamSpec("Arguments")
    Answer = TypeVar("Answer", covariant=True)

    class Plain(Protocol[Arguments, Answer]):
        """Typing cannot add a keyword to a signature, so a call with a setting is checked less."""

        @overload
        def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer: ...
        @overload
        def __call__(self, *args: object, threads: int | None, **kwargs: object) -> Answer: ...
        @overload
        def __call__(self, *args: object, repeatable: bool, **kwargs: object) -> Answer: ...


def plain(
    method: Callable[Concatenate[Solver, Arguments], Answer], *settings: str
) -> Plain[Arguments, Answer]:
    """The method without `self`. It also takes `threads`, and these other settings of Solver."""
    settings = ("threads", *settings)

    def function(*args: Any, **kwargs: Any) -> Answer:  # noqa: ANN401 (those of the method)
        chosen = {name: kwargs.pop(name) for name in settings if name in kwargs}
        with borrowed(**chosen) as solver:
            return method(solver, *args, **kwargs)

    signature = inspect.signature(method)
    added = [inspect.signature(Solver).parameters[name] for name in settings]
    parameters = [*list(signature.parameters.values())[1:], *added]
    vars(function)["__signature__"] = signature.replace(parameters=parameters)
    function.__doc__ = method.__doc__
    # By these names pickle finds it, as multiprocessing needs.
    function.__module__ = "outflank"
    function.__name__ = function.__qualname__ = method.__name__
    return function


analyze = plain(Solver.analyze)
certify = plain(Solver.certify)
estimate = plain(Solver.estimate)
perft = plain(Solver.perft)
predict = plain(Solver.predict)
puzzle = plain(Solver.puzzle)
solve = plain(Solver.solve)
solve_many = plain(Solver.solve_many, "repeatable")
test = plain(Solver.test)
test_perft = plain(Solver.test_perft)
