"""README.md and docs/*.md: their samples compile, and the names, flags and files that they mention exist."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from product import KERNEL_HEADER_NAMES, LIBRARY, ROOT, attempt, context, flags

import c_api

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def is_kernel(language, code):
    return language == "c" and "kernel void" in code and "clw_" not in code


def is_formula(language, code):
    return not language and all(re.match(r"#|$|def |    |(state )?[\w, ]+ \+?= ", line) for line in code.splitlines())


class Manual(unittest.TestCase):
    def check_each(self, found, check):
        self.assertTrue(found)
        for page, item in found:
            with self.subTest(page=page.name, item=item):
                check(page, item)

    def check_samples(self, wanted, check):
        blocks = [
            (page, block) for page in PAGES for block in re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page], re.S | re.M)
        ]
        self.check_each([(page, block[1]) for page, block in blocks if wanted(*block)], lambda _, code: check(code))

    def check_mentions(self, pattern, check):
        self.check_each([(page, found) for page in PAGES for found in re.findall(pattern, PAGES[page], re.M)], check)

    def test_c_compiles(self):
        def check(code):
            body = code if "main(" in code else f"int main(void) {{ SURROUNDINGS {{\n{code}\n}} }}"
            folders = [f"-I{folder}" for folder in (ROOT / "include", ROOT / "examples", Path(__file__).parent)]
            command = ["cc", "-std=c99", "-pedantic", "-Wall", "-Wno-unused", "-Werror", "-fsyntax-only", *folders]
            source = f'#include "surroundings.h"\n{body}\n'
            result = subprocess.run([*command, "-xc", "-"], input=source, capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, result.stderr)

        self.check_samples(lambda language, code: language == "c" and not is_kernel(language, code), check)

    def test_kernels_compile(self):
        self.check_samples(
            is_kernel, lambda code: self.assertFalse(attempt("kernel_create", context(), code, "", "")[1])
        )

    def test_formulas_parse(self):
        self.check_samples(is_formula, lambda code: self.assertFalse(attempt("formula_create", context(), code)[1]))

    def test_cmake_is_that_of_the_outside_project(self):
        """tests/package builds that project, and the sample of a plug-in."""

        def lines(code):
            return {line.split("#")[0].strip().replace("my_program", "consumer") for line in code.splitlines()}

        built = lines((ROOT / "tests/package/consumer/CMakeLists.txt").read_text(encoding="utf-8"))
        self.check_samples(
            lambda language, code: language == "cmake" and "limiter" not in code,
            lambda code: self.assertFalse(lines(code) - built),
        )

    def test_the_reference_is_the_catalogue(self):
        printed = subprocess.check_output([os.environ["CLWIRE_COMMAND"], "functions", "--markdown"], text=True)
        self.assertTrue(printed == PAGES[ROOT / "docs/functions.md"], "build the target `generated`")

    def test_json_parses(self):
        self.check_samples(lambda language, _: language == "json", json.loads)

    def test_command_lines_use_flags_that_exist(self):
        def check(_, line):
            self.assertLessEqual(set(re.findall(r" (--[\w-]+)", line)), set(flags()[line.split()[0]]))

        self.check_mentions(rf"^clwire ((?:{'|'.join(flags())})\b(?:.*\\\n)*.*)", check)

    def test_functions_and_constants_exist(self):
        """A name with a placeholder, such as clw_lv_NAME, is passed over."""
        known = {"clw_handle", "clw_status", *c_api.constants(), *KERNEL_HEADER_NAMES}
        self.check_mentions(
            r"\b(clw_[a-z0-9_]*[a-z0-9]|CLW_\w*[A-Z0-9])\b",
            lambda _, name: self.assertTrue(name in known or hasattr(LIBRARY, name)),
        )

    def test_links_and_paths_lead_somewhere(self):
        self.check_mentions(r"\]\(([^:)#]+)[)#]", lambda page, path: self.assertTrue((page.parent / path).exists()))
        self.check_mentions(
            r"`((?:bench|bindings|scripts|src|tests)/[a-z0-9_./-]+)[` ]",
            lambda _, path: self.assertTrue((ROOT / path).exists()),
        )

    def test_links_to_sections_find_their_headings(self):
        def check(page, link):
            target = (page.parent / link[0]).resolve() if link[0] else page
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            self.assertIn(link[1], [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings])

        self.check_mentions(r"\]\(([^:)#]*)#([^)]+)\)", check)


unittest.main()
