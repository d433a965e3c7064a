"""Runs the notebook's cells in Jupyter's kernel, and looks at their outputs in a browser."""

import json
import tempfile
import unittest
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import nbformat
from runtime import CELLS, NOTEBOOK, Output, Runtime, make_repository
from selenium.webdriver.common.by import By
from trace_page import start_browser

FIRST = "lessons/1_colour/01_first_kernel/invert.cu"
FOURTH = "lessons/1_colour/04_cu_in_cpp"
MARKUP = '"></iframe><b id="loose">&amp;</b>'


def answer(index: str, command: str = "check") -> str:
    cell = CELLS["answer"].replace("%%clinic check", f"%%clinic {command}")
    return cell.replace("const int i = 0;", f"const int i = {index};")


class NotebookTest(unittest.TestCase):
    scratch: Path
    repository: Path
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.scratch = Path(folder.name)
        cls.repository = cls.scratch / "the course's repository"
        make_repository(cls.repository)
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def start(self, name: str) -> Runtime:
        stack = ExitStack()
        self.addCleanup(stack.close)
        return Runtime(self.scratch / name, stack)

    def installed(self, name: str) -> Runtime:
        runtime = self.start(name)
        self.assert_ran(runtime.install(self.repository))
        return runtime

    def assert_ran(self, output: Output, *phrases: str) -> None:
        self.assertFalse(output.failed, output.text)
        for phrase in phrases:
            self.assertIn(phrase, output.text)

    def assert_refused(self, output: Output, phrase: str) -> None:
        self.assertTrue(output.failed, output.text)
        self.assertIn(phrase, output.text)

    def look_at(self, output: Output) -> str:
        """Opens the output, enters its frame if it has one, and gives the text there."""
        self.assert_ran(output)
        page = self.scratch / "output.html"
        page.write_text('<!doctype html><meta charset="utf-8">' + output.html, encoding="utf-8")
        self.browser.get(page.as_uri())
        self.assertEqual(self.browser.find_elements(By.ID, "loose"), [])
        for frame in self.browser.find_elements(By.TAG_NAME, "iframe"):
            self.browser.switch_to.frame(frame)
        self.assertEqual(self.browser.find_elements(By.ID, "loose"), [])
        return self.text_of("body")

    def text_of(self, selector: str) -> str:
        return str(self.browser.find_element(By.CSS_SELECTOR, selector).text)

    def picture_widths(self) -> list[int]:
        return list(
            self.browser.execute_script("return [...document.images].map(i=>i.naturalWidth)")
        )

    def test_the_notebook_is_stored_without_outputs_and_with_the_real_starter(self) -> None:
        nbformat.validate(NOTEBOOK)
        self.assertEqual([cell.id for cell in NOTEBOOK.cells if cell.get("outputs")], [])
        starter = (self.repository / FIRST).read_text()
        self.assertEqual(CELLS["answer"].partition("\n")[2], starter.rstrip())

    def test_a_learner_runs_every_cell_and_then_repairs_the_lesson(self) -> None:
        runtime = self.start("first day")
        self.assert_refused(runtime.run(CELLS["install"]), "Set COURSE")
        self.assert_refused(runtime.install(self.scratch / "nowhere"), "could not fetch the course")
        self.assert_ran(runtime.install(self.repository), "nvcc")
        shown = {name: runtime.run(source) for name, source in CELLS.items()}
        for output in shown.values():
            self.assert_ran(output)

        lesson = self.look_at(shown["lesson"])
        self.assertIn("invert_bytes<<<blocks, threads_per_block>>>(in, out);", lesson)
        self.assertEqual([width > 0 for width in self.picture_widths()], [True, True])
        self.assertIn("76800 of 76800 pixels are wrong", self.look_at(shown["answer"]))
        self.assertGreaterEqual(sum(width > 0 for width in self.picture_widths()), 3)
        self.assert_ran(shown["hint"], "Hint 1 of 3")
        self.look_at(shown["apply"])
        self.assertEqual(self.picture_widths(), [451])
        self.assert_ran(shown["program"], "out-of-bounds", "squares.cu:5")
        self.assert_ran(shown["next"], "has not passed yet")
        self.assertEqual(shown["edit"].new_cells, [CELLS["answer"] + "\n"])

        self.look_at(shown["trace"])
        opening = self.text_of("#step")
        self.browser.find_element(By.CSS_SELECTOR, "[data-by=line][data-way=on]").click()
        self.assertNotEqual(self.text_of("#step"), opening)
        self.assertEqual(self.browser.execute_script("return window.origin"), "null")

        right = answer("blockIdx.x * blockDim.x + threadIdx.x")
        says = f'#include <cstdio>\nconst int said = std::puts(R"({MARKUP})");'
        passed = self.look_at(runtime.run(f"{right}\n{says}"))
        self.assertEqual(self.text_of("h1"), "1.1 first_kernel pass")
        self.assertIn(MARKUP, passed)
        self.assertIn("1 of ", self.look_at(runtime.run("%clinic next")))
        self.assertRegex(self.text_of("h1"), r"^1\.2 ")
        self.look_at(runtime.run("%clinic edit 1.1"))
        self.browser.find_element(By.TAG_NAME, "summary").click()
        self.assertIn(MARKUP, self.text_of("pre"))

        program = "#include <cstdio>\nint main(int, char** words) { std::puts(words[1]); }"
        said = runtime.run(f"%%clinic run says.cu -- '{MARKUP} {{COURSE}} $HOME'\n{program}")
        self.assert_ran(said, MARKUP + " {COURSE} $HOME")
        self.assertEqual(said.html, "")
        self.assert_every_lesson_has_its_figures(runtime)

    def assert_every_lesson_has_its_figures(self, runtime: Runtime) -> None:
        lessons = json.loads(runtime.run("%clinic list --json").text)["lessons"]
        output = runtime.run("\n".join(f"%clinic show {lesson['id']}" for lesson in lessons))
        self.assertNotIn("As text", self.look_at(output))
        texts = [file.read_text() for file in runtime.course.glob("lessons/*/*/README.md")]
        drawn = sum(width > 0 for width in self.picture_widths())
        self.assertEqual(drawn, sum(text.count("\n![") for text in texts))

    def test_no_cell_loses_work(self) -> None:
        runtime = self.installed("stale cells")
        file = runtime.course / FIRST
        self.assert_ran(runtime.run(answer("1", "save")), "Saved invert.cu")
        self.assert_ran(runtime.run(CELLS["answer"]), "Nothing was saved", "%clinic edit 1.1")
        self.assertIn("i = 1;", file.read_text())

        file.write_text("// from an editor\n")
        for index in ("1", "2", "1", "2"):
            self.assert_ran(runtime.run(answer(index, "save")), "The previous invert.cu is kept")
        copies = [copy.read_text() for copy in runtime.course.glob(".clinic/backups/*/*/invert.cu")]
        self.assertEqual(len(copies), 3)
        self.assertIn("// from an editor\n", copies)

        for cell, cause in {
            "%%clinic check 1.1 README.md\nx": "which has invert.cu",
            "%%clinic check 1.1 ../invert.cu\nx": "which has invert.cu",
            "%%clinic check 1.99 invert.cu\nx": "there is no lesson '1.99'",
            "%%clinic check invert.cu\nx": "a cell starts with",
            "%%clinic run notes.txt\nx": "a cell starts with",
            "%clinic edit 1.1 absent.cu": "absent.cu",
            "%clinic show 'open": "no closing quotation",
            "%clinic check nonsense": "nonsense",
            "%clinic apply invert absent.png out.png": "absent.png",
            "%clinic keep drive/MyDrive/work": "Is Google Drive mounted?",
        }.items():
            with self.subTest(cell):
                self.assert_refused(runtime.run(cell), cause)
        self.assertIn("i = 2;", file.read_text())

    def test_kept_work_comes_back_on_a_new_runtime(self) -> None:
        keep = f"%clinic keep {self.scratch}/drive"
        old, new = self.installed("old runtime"), self.installed("new runtime")
        self.assert_ran(old.run(keep), "Lessons restored: 0")
        (old.course / FOURTH / "picture.cpp").rename(old.course / FOURTH / "picture.cu")
        for cell in (
            answer("1", "save"),
            answer("2", "save"),
            "%%clinic save 1.2 invert.cu\n// given up",
            "%clinic reset 1.2",
            "%clinic hint 1.1",
        ):
            self.assert_ran(old.run(cell))

        self.assert_ran(new.run(answer("3", "save")))
        self.assert_ran(new.run(keep), "Lessons restored: 2", "The previous invert.cu is kept")
        self.assertIn("i = 2;", (new.course / FIRST).read_text())
        self.assertEqual([file.name for file in new.course.glob(f"{FOURTH}/pic*")], ["picture.cu"])
        self.assert_ran(new.run("%clinic hint 1.1"), "Hint 2 of 3")

        # Both are still running, and each writes over the other's version.
        self.assert_ran(new.run(answer("4", "save")))
        self.assert_ran(old.run(answer("5", "save")))
        kept = "".join(file.read_text() for file in (self.scratch / "drive").rglob("invert.cu"))
        for version in ("given up", *(f"i = {index};" for index in range(1, 6))):
            self.assertIn(version, kept)
