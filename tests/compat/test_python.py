"""Every call that release 0.2.0's Python package took, as python.txt lists, still binds."""

import dataclasses
import inspect
import math
import operator
import unittest
from pathlib import Path

import outflank


class Package(unittest.TestCase):
    def test_names_parameters_and_defaults(self):
        for line in Path(__file__).with_name("python.txt").read_text().splitlines():
            name, _, parameters = line.partition("(")
            found = operator.attrgetter(name)(outflank)
            if parameters:
                released = eval(f"lambda {parameters[:-1]}: None", {"inf": math.inf})
                with self.subTest(name):
                    self.assert_extends(found, released)

    def assert_extends(self, function, released):
        old = list(inspect.signature(released).parameters.values())
        now = {
            name: parameter.replace(annotation=parameter.empty)
            for name, parameter in inspect.signature(function).parameters.items()
            if name != "self"
        }
        if dataclasses.is_dataclass(function):  # a result, whose fields are read by name
            self.assertLessEqual({parameter.name for parameter in old}, {*now, *dir(function)})
            return
        self.assertEqual([now.get(parameter.name) for parameter in old], old)
        positional = [p.name for p in old if p.kind != p.KEYWORD_ONLY]
        self.assertEqual(list(now)[: len(positional)], positional)
        required = {name for name, p in now.items() if p.default is p.empty}
        self.assertLessEqual(required, {parameter.name for parameter in old})
