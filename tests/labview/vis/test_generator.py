"""What the generator refuses."""

import unittest
from dataclasses import replace

from model import integer, node, number
from vi_file import vi


class Refusals(unittest.TestCase):
    def refuses(self, message, *parameters):
        with self.assertRaisesRegex(ValueError, message):
            vi(node("example", "An example.", *parameters))

    def test_an_unknown_wire(self):
        self.refuses('x: no control .* "waveform"', replace(number("x"), wire="waveform"))

    def test_unknown_settings(self):
        self.refuses("x: .*C String", replace(number("x"), settings={"Type": "String", "Format": "C String Pointer"}))

    def test_one_label_twice(self):
        self.refuses("are the same", number("x"), integer("x"))

    def test_more_terminals_than_a_connector_pane_has(self):
        self.refuses("no connector pane holds 15", *(number(f"x{index}") for index in range(15)))
