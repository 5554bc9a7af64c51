"""Every VI that we write, against the rules, the forms of real VIs and the library's signatures."""

import re
import unittest
from xml.etree import ElementTree

import forms
import rules
from wrapper import BUILD, FOLDER, NUMBERS, library, names, wrapper

# Our forms that no real VI has, and why each should do.
DIFFERENCES = {
    r"pane > stdBool": "The real status Booleans have a description too, a help text that most controls lack.",
    r"row of (Ptr|PtrTo\(array\(number\)\)): .* wired 9000, wired": (
        "The real rows have 8000. Other kinds of row are saved both with and without the bit 1000."
    ),
    r"row of Void: wire=array\(number\) ": (
        "Real rows adapt by value to arrays of clusters and of Booleans, and are otherwise the same. Only complex "
        "numbers need Adapt to Type, and no real wrapper passes them."
    ),
}

SOURCE = (BUILD / "bindings" / "labview" / "entry_points.cpp").read_text()
DEFINITIONS = re.findall(r"^CLW_API (\w+) clw_lv_(\w+)\(([^\n]*)\) \{\n(.*?)^}", SOURCE, re.DOTALL | re.MULTILINE)


def c_type(parameter):
    data = parameter.declared
    if data is None or data.shape.startswith("pointer-sized"):
        value = "void*"
    elif data.is_number:
        value = NUMBERS[data.code][1]
    else:
        kinds = {"String": "Handle", "Array": "Handle", "Cluster": "ErrorCluster"}
        value = kinds[data.kind]
    return value + "*" * parameter.by_pointer


class OurVis(unittest.TestCase):
    def test_there_is_one_for_each_function_of_the_library(self):
        self.assertGreater(len(DEFINITIONS), 200)
        self.assertEqual(names(), sorted(name for _, name, _, _ in DEFINITIONS))

    def test_the_lvlib_lists_each_in_a_folder(self):
        root = ElementTree.parse(FOLDER / "clwire.lvlib").getroot()
        listed = [(item.get("Name"), item.get("URL")) for item in root.iterfind("Item[@Type='Folder']/Item")]
        self.assertCountEqual(listed, [(path.name, f"../{path.name}") for path in FOLDER.glob("*.vi")])
        for name in names():
            (link,) = wrapper(name).vi.links["LIvi"]
            self.assertEqual(link["path"], [b"", b"clwire.lvlib"], name)

    def test_they_keep_the_rules(self):
        for name in names():
            vi = wrapper(name).vi
            self.assertEqual(rules.broken_rules(vi), {}, name)
            self.assertEqual(rules.year(vi), 2020, name)
            # pylabview cannot read this block in any VI of 2020. Its bytes are one of the forms.
            self.assertEqual([line for line in vi.complaints.splitlines() if "VITS" not in line], [], name)

    def test_each_form_is_that_of_real_vis_or_is_explained(self):
        counts = forms.counts_in_table()
        ours = {form for name in names() for form in forms.forms(wrapper(name).vi)}
        self.assertEqual(ours - set(counts), set(), "Compare these with real VIs, as docs/labview-vis.md says.")
        unseen = [form for form, count in counts.items() if not count]
        self.assertEqual([form for form in unseen if not any(re.match(known, form) for known in DIFFERENCES)], [])
        self.assertEqual([known for known in DIFFERENCES if not any(re.match(known, form) for form in unseen)], [])

    def test_each_prototype_is_the_signature_from_which_the_library_was_compiled(self):
        for returned, name, declarations, body in DEFINITIONS:
            vi = wrapper(name)
            self.assertEqual(vi.prototype.label, f"clw_lv_{name}")
            prototype = ", ".join(f"{c_type(parameter)} {parameter.name}" for parameter in vi.parameters)
            self.assertEqual((c_type(vi.returned), prototype), (returned, declarations.replace("const ", "")))
            taken = re.findall(r'array_(?:in|out)put\([^\n]*?CLW_(\w+), (\d), "(\w+)"\)', body)
            arrays = [(one.declared, one.name) for one in vi.parameters if one.declared and one.declared.rank]
            passed = {(NUMBERS[data.members[0].code][2], str(data.rank), label) for data, label in arrays}
            self.assertEqual(passed, set(taken), name)

    def test_each_node_names_the_library_and_its_callbacks(self):
        for name in names():
            node = wrapper(name).node
            callbacks = [node.text(field) for field in ("reserveCB", "unreserveCB", "abortCB")]
            self.assertEqual(callbacks, ["clw_lv_on_reserve", "clw_lv_on_unreserve", "clw_lv_on_abort"])
            self.assertTrue(all(hasattr(library(), function) for function in callbacks))
            self.assertTrue(node.text("libPath").endswith("\x08clwire.*"))

    def test_no_wire_converts_and_the_errors_are_in_the_bottom_corners(self):
        corners = {12: (8, 0), 16: (11, 15)}
        for name in names():
            vi = wrapper(name)
            for parameter in vi.parameters:
                for item in filter(None, (parameter.control, parameter.indicator)):
                    shape = parameter.declared.shape.removeprefix("pointer-sized ")
                    self.assertEqual(vi.vi.type_of(item).shape, shape, name)
            labels = {slot: vi.label(item) for slot, item in rules.connections(vi.vi)}
            self.assertEqual(
                [labels[slot] for slot in corners[len(vi.vi.connector.members)]], ["error_in", "error_out"]
            )
            hidden = {vi.label(item) for item in vi.vi.all("fPDCO")} - set(labels.values())
            self.assertTrue(all(label.startswith("type_of_") for label in hidden), name)
