"""What `assign` hands out, and what `submit` hands in. Nothing here needs nvcc."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
import unittest
import zipfile
from pathlib import Path
from typing import Any

from classroom import GUARD, ROOT, clinic


class AssignTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.out = self.folder / "home work"
        self.student = self.out / "student"

    def settings(self) -> Any:
        return json.loads((self.out / "instructor/assignment.json").read_text())

    def test_students_get_only_their_lessons(self) -> None:
        shown = clinic("assign", "1.1-1.2", "saturate", "--out", self.out, "--no-hints")
        self.assertIn("1.1 first_kernel is in the starter of 1.2", " ".join(shown.split()))
        listed = json.loads(clinic("list", "--json", root=self.student))["lessons"]
        self.assertEqual([one["number"] for one in listed], ["1.1", "1.2", "1.9"])
        self.assertEqual(len(list(self.student.glob("tests/lessons/[0-9]*/*/checks.cpp"))), 3)
        self.assertIn("no hints", clinic("hint", root=self.student))
        self.assertIn("no solution", clinic("solution", "1.2", root=self.student, status=2))
        secrets = [self.settings()["seed"].encode()]
        secrets += [file.read_bytes() for file in ROOT.glob("solutions/1_*/0[29]_*/*.cu")]
        for file in self.student.rglob("*"):
            if file.is_file():
                self.assertFalse(any(secret in file.read_bytes() for secret in secrets), file)
        self.assertEqual(list(self.student.glob("tests/lessons/*/*/*/*.patch")), [])

    def test_no_copy_has_the_assessments_or_the_benchmarks(self) -> None:
        clinic("assign", "1.1", "--out", self.out)
        self.assertEqual(list(self.out.rglob("choices.json")), [])
        self.assertEqual(list(self.out.glob("*/common/bench")), [])
        for part in "author", "sandbox", "teaching":
            self.assertFalse((self.student / "common" / part).exists())
            self.assertTrue((self.out / "instructor/common" / part).exists())

    def test_a_students_copy_has_no_dead_ends(self) -> None:
        clinic("assign", "1.1", "--out", self.out)
        for page in [self.student / "README.md", *self.student.glob("docs/*/*.md")]:
            for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")
        words = ["apply", "xdog", str(ROOT / "tests/photos/text.png"), str(self.folder / "out.png")]
        self.assertIn("no lesson in this copy", clinic(*words, root=self.student, status=2))

    def test_a_helper_is_named_if_the_answer_only_calls_it(self) -> None:
        lessons = "wide_loads", "register_tiles", "fragment_layout", "swizzle"
        shown = " ".join(clinic("assign", *lessons, "--out", self.out).split())
        self.assertEqual(
            re.findall(r"answer to \S+ (\w+) is in (\S+)\.", shown),
            [
                ("fragment_layout", "common/cuda/fragment_layout.hpp"),
                ("swizzle", "common/cuda/swizzle.hpp"),
            ],
        )

    def test_a_helper_that_holds_an_answer_is_named(self) -> None:
        shown = clinic("assign", "owning_buffer", "--out", self.out)
        self.assertIn(
            "1.8 owning_buffer is in common/cuda/device_buffer.hpp", " ".join(shown.split())
        )

    def test_routine_lines_in_an_earlier_starter_are_no_answer(self) -> None:
        shown = clinic("assign", "undeclared_global", "grid_stride", "--out", self.out)
        self.assertNotIn("the starter of 3.1", " ".join(shown.split()))

    def test_every_lesson_can_be_assigned_alone(self) -> None:
        for file in ROOT.glob("tests/lessons/[0-9]*/*/*.c*"):
            self.assertNotRegex(file.read_text(), r'#include "(\.\./\d|lessons/\d\w+/\d)', file)

    def test_an_update_keeps_the_seed_the_settings_and_the_students_work(self) -> None:
        points = ["--points", "4", "--points", "1.2=2.5"]
        clinic("assign", "1.2", "1.3", "--out", self.out, *points, "--cap", "50")
        before = self.settings()
        self.assertEqual([one["points"] for one in before["lessons"]], [2.5, 4])
        mine = shutil.copytree(self.student, self.folder / "mine")
        (mine / GUARD.file).write_text("my work")

        self.assertIn("--update", clinic("assign", "1.2", "--out", self.out, status=2))
        clinic("assign", "--out", self.out, "--update")
        self.assertEqual(self.settings(), before)
        self.assertTrue((self.out / "earlier/1/instructor/assignment.json").exists())
        clinic("assign", "1.2-1.4", "--out", self.out, "--update")
        self.assertEqual(self.settings()["seed"], before["seed"])
        self.assertIn("New lessons: cu_in_cpp", clinic("update", self.student, root=mine))

        clinic("submit", "--out", self.folder / "work.zip", root=mine)
        with zipfile.ZipFile(self.folder / "work.zip") as archive:
            self.assertEqual(archive.read(GUARD.file), b"my work")
            for name in archive.namelist():
                self.assertRegex(name, r"^lessons/(.*(/|\.cu|\.cpp|\.hpp|sources\.txt))?$")

    def test_an_assessment_varies_with_the_seed(self) -> None:
        private = self.folder / "private"
        lesson = "1_colour/95_assess_sample"
        sample = ROOT / "tests/teaching/samples/assessment"
        shutil.copytree(sample, private / "tests/assessments" / lesson)
        texts = []
        for index, seed in enumerate(["1", "1", "2"]):
            self.out = self.folder / str(index)
            clinic("assign", "assess_sample", "--from", private, "--seed", seed, "--out", self.out)
            texts.append((self.out / "student/lessons" / lesson / "README.md").read_text())
            step = self.settings()["lessons"][0]["choices"]["step"]
            self.assertIn(f"adds {step} to", texts[-1])
            self.assertIn(
                step, (self.out / "instructor/solutions" / lesson / "lift.cu").read_text()
            )
            self.assertFalse((self.out / "student/tests/assessments").exists())
        self.assertEqual(texts[0], texts[1])
        self.assertNotEqual(texts[0], texts[2])

    def test_the_autograder_has_its_scripts_at_its_root(self) -> None:
        clinic("assign", "1.2", "--out", self.out, "--format", "gradescope")
        with zipfile.ZipFile(self.out / "autograder.zip") as archive:
            for name in "setup.sh", "run_autograder":
                self.assertTrue(archive.getinfo(name).external_attr >> 16 & 0o100)
            self.assertIn("course/assignment.json", archive.namelist())

    def test_a_slip_is_named_and_nothing_is_written(self) -> None:
        for words, message in [
            (["grid_and_gaurd"], "Did you mean grid_and_guard"),
            (["1.2", "--points", "1.3=4"], "not in this assignment"),
            (["1.2", "--points", "many"], "--points takes"),
            (["1.2", "--seed", "-1"], "--seed must be"),
            (["1.2", "--update"], "is not an assignment"),
            ([], "name the lessons"),
        ]:
            self.assertIn(message, clinic("assign", *words, "--out", self.out, status=2))
            self.assertFalse(self.out.exists())
        self.assertIn("--out", clinic("assign", "1.2", status=2))
        self.assertIn("not an assignment", clinic("grade", self.folder, self.folder, status=2))
