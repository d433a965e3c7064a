"""The trace page, in Chromium."""

from __future__ import annotations

import collections
import struct
import tempfile
import unittest
from pathlib import Path

from classroom import GUARD, ROOT, clinic
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.keys import Keys
from trace_page import READ_VARIABLES, Page, start_browser
from tracing import PROGRAMS, course_with, line_marked, trace

# Moves the slider to each call of printf, and reads the table there.
READ_AT_EACH_PRINT = f"""
const read = () => {{ {READ_VARIABLES} }};
const [scene] = JSON.parse(document.getElementById("recording").textContent).scenes;
const slider = document.getElementById("time");
return JSON.parse(scene.steps).flatMap(([warp, place], step) => {{
    if (!scene.places[place].ptx.includes("vprintf")) return [];
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    const active = document.querySelector(`#warps tr:nth-child(${{warp + 1}}) .active`);
    if (!active.classList.contains("chosen")) active.click();
    return [{{ warp, ...read() }}];
}});
"""


def is_same_number(shown: str, printed: str) -> bool:
    """Each has enough digits to name a float or a double, but they need not have as many."""
    if shown == printed or "." not in printed:
        return shown == printed
    as_floats = [struct.pack("f", float(text)) for text in (shown, printed)]
    return float(shown) == float(printed) or (len(printed) < 14 and as_floats[0] == as_floats[1])


class PageTest(unittest.TestCase):
    browser: WebDriver

    @classmethod
    def setUpClass(cls) -> None:
        browser = start_browser()
        cls.addClassCleanup(browser.quit)
        browser.set_window_size(1400, 1400)
        browser.set_script_timeout(600)
        cls.browser = browser

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.file = self.folder / "page.html"

    def open(self, *words: str | Path, status: int = 1, root: Path = ROOT) -> Page:
        trace(*words, "--out", self.file, status=status, root=root)
        page = Page(self.browser, self.file)
        self.addCleanup(lambda: self.assertEqual(page.errors(), []))
        return page

    def test_every_variable_is_what_the_kernel_prints(self) -> None:
        printed: dict[int, list[tuple[int, list[list[str]]]]] = collections.defaultdict(list)
        for line in clinic("run", PROGRAMS / "variables.cu", "--device", "sim").splitlines():
            if line.startswith("@ "):
                _, at, thread, *pairs = line.split()
                printed[int(thread)].append((int(at), [pair.split("=") for pair in pairs]))
        self.open(PROGRAMS / "variables.cu", status=0)
        compared = 0
        for reading in self.browser.execute_script(READ_AT_EACH_PRINT):
            for lane in reading["active"]:
                number, values = printed[32 * reading["warp"] + lane].pop(0)
                self.assertEqual(reading["line"], number)
                for name, value in values:
                    shown = reading["table"][name][lane]
                    where = f"{name} in lane {lane} at line {number}: {shown}, not {value}"
                    self.assertTrue(is_same_number(shown, value), where)
                    compared += 1
        self.assertEqual([left for left in printed.values() if left], [])
        self.assertGreater(compared, 2000)

    def test_a_race_in_shared_memory_is_stepped_by_keyboard(self) -> None:
        page = self.open(PROGRAMS / "missing_barrier.cu")
        reads, writes = (line_marked("missing_barrier.cu", mark) for mark in ("reads", "writes"))
        self.assertEqual(
            page.texts(".moment h3"),
            [
                "Thread (0, 2) of block 0 reads tile[0][0]: 100.5",
                "Thread (0, 0) of block 0 writes tile[0][0]: 100.5",
            ],
        )
        rounds = [text.split(", ")[-1] for text in page.texts(".moment .values")]
        self.assertEqual(rounds, ["round = 0", "round = 1"])
        self.assertEqual(page.line(), reads)
        self.assertEqual(len(page.texts("#warps .waiting")), 64)
        self.assertEqual(len(page.texts("#grids .unwritten")), 32)
        self.assertEqual(
            page.texts("#entries li")[:4],
            [
                f"Line {writes}: thread (0, 0) writes tile[0][0]: 0.5",
                "a barrier",
                f"Line {writes}: thread (0, 0) writes tile[0][0]: 100.5",
                f"Line {reads}: thread (0, 2) reads tile[0][0]: 100.5",
            ],
        )

        page.click("#code .visited:nth-child(4)")
        self.assertEqual(page.line(), 4)
        page.press("f" + Keys.ARROW_LEFT)
        self.assertEqual(page.text("#whereabouts"), "Thread (0, 2) waits at the barrier on line 9.")
        self.assertEqual(page.text("#grids .chosen"), "0.5")
        page.press("pp")
        self.assertEqual(len(page.texts("#grids .unwritten")), 64)
        page.press("b")
        self.assertEqual(len(page.texts("#warps .waiting")), 96)
        page.press("n")
        self.assertEqual(page.line(), reads)
        page.press("fi")
        self.assertTrue(page.text("#instruction").startswith("add"))
        self.assertEqual(page.values("sum")[:2], ["100.5", "101.5"])
        page.press("I")
        self.assertEqual(page.values("sum")[:2], ["0", "0"])

        page.click("#grids .chosen")
        page.press(Keys.ARROW_DOWN * 3 + Keys.ARROW_RIGHT)
        self.assertEqual(page.text("#cell"), "tile[3][1]")
        self.assertIn("Nothing has written it", page.text("#history-note"))
        page.click("#warps .chosen")
        page.press(Keys.ARROW_UP + Keys.ARROW_RIGHT)
        self.assertIn("Thread (1, 1) waits", page.text("#whereabouts"))

    def test_a_race_between_blocks_shows_both(self) -> None:
        page = self.open(PROGRAMS / "two_blocks.cu")
        self.assertEqual(
            page.texts(".moment h3"),
            [
                "Thread 13 of block 5 reads values[70]: 70",
                "Thread 6 of block 1 writes values[70]: 70",
            ],
        )
        self.assertEqual(len(page.texts("#warps .inactive")), 31)
        page.click(".moment:last-child button")
        self.assertIn("Block 1 of shift. Launch 2 has 8 blocks", page.text("#launch"))
        self.assertEqual(page.line(), line_marked("two_blocks.cu", "writes"))
        self.assertEqual(page.values("i"), [str(i) for i in range(64, 96)])

    def test_a_chosen_block_opens_at_its_start(self) -> None:
        page = self.open(PROGRAMS / "two_blocks.cu", "--launch", "1", "--block", "7")
        self.assertEqual(page.texts(".moment"), [])
        page.press("n")
        self.assertEqual(page.values("i")[0], "448")
        self.assertEqual(page.values("reader")[0], "-1")

    def test_a_long_run_keeps_a_window_and_what_came_before_it(self) -> None:
        page = self.open(PROGRAMS / "long_run.cu")
        self.assertLess(self.file.stat().st_size, 5_000_000)
        self.assertEqual(page.texts("#cut-before[hidden], #cut-after[hidden]"), [])
        self.assertEqual(page.line(), line_marked("long_run.cu", "overruns"))
        self.assertEqual(page.values("turn")[8], "15000")
        self.assertEqual(page.values("target")[7:10], ["39", "1040", "41"])
        self.assertEqual(page.values("seed"), [str(seed) for seed in range(1032, 1064)])
        self.assertEqual(page.texts("#grids td"), [str(3 * i) for i in range(64)])
        self.assertEqual(len(page.texts("#warps .finished")), 32)

    def test_a_pending_copy_is_marked(self) -> None:
        page = self.open(PROGRAMS / "pending_copy.cu", "-arch=sm_80")
        self.assertEqual(page.texts("#grids td"), ["-1"] * 32 + ["…"] * 32)
        self.assertEqual(
            page.texts(".moment h3"),
            [
                "Thread 0 of block 0 reads staged[32]",
                "Thread 0 of block 0 begins an asynchronous copy to staged[32]",
            ],
        )
        self.assertEqual(len(page.texts("#entries li")), 2)

    def test_fragments_are_put_together_as_matrices(self) -> None:
        page = self.open(PROGRAMS / "fragments.cu")
        self.assertEqual(page.texts("#fragments h3"), ["Loaded, row by row as in memory"])
        page.press("nn")  # to the end of the load's line, and over the next
        self.assertEqual(page.line(), 15)
        self.assertEqual(page.texts("#fragments h3"), ["A", "B", "C", "A × B + C"])
        self.assertNotIn("__b_", page.text("#variables"))
        left = page.texts("#fragments > :first-child td")
        self.assertEqual(left, [str(i) for i in range(240)] + ["?"] * 16)
        sums = page.texts("#fragments > :last-child td")
        self.assertEqual(sums[::16], [f"{256 * row + 120.5}" for row in range(15)] + ["?"])
        page.click("#fragments > :first-child tr:nth-child(3) td:nth-child(4)")
        self.assertEqual(page.text("#variables th.chosen"), "5")
        held = page.texts("#fragments > :first-child td.read")
        self.assertEqual(held, ["18", "19", "26", "27", "146", "147", "154", "155"])

    def test_a_misplaced_sum_opens_on_the_lane_that_stored_it(self) -> None:
        page = self.open("fragment_layout", "--starter")
        self.assertEqual(page.text("#variables th.chosen"), "0")
        self.assertEqual(page.values("element")[0], "2")

    def test_a_bulk_copy_is_pending_until_its_phase_ends(self) -> None:
        page = self.open("bulk_copy", "--solution", status=0)
        seen: list[bool] = []
        for _ in range(200):
            page.press("n")
            pending = bool(page.texts("#grids td.pending"))
            if pending not in seen[-1:]:
                seen.append(pending)
            if len(seen) == 3:
                break
        self.assertEqual(seen, [False, True, False])

    def test_a_wrong_result_opens_on_the_thread_that_wrote_it(self) -> None:
        answer = GUARD.answer().replace("255 - in[i]", "(255 - in[i]) ^ (i == 300)")
        course = course_with(self.folder / "course", GUARD.folder, "invert.cu", answer)
        page = self.open(GUARD.id, root=course)
        self.assertRegex(page.text(".moment h3"), r"^Thread 44 of block 1 writes out\[300\]: \d+$")
        self.assertEqual(page.values("i")[12], "300")

    def test_a_wrong_pixel_is_followed_through_an_added_alpha_channel(self) -> None:
        fault = trace("half_texel", "--starter", "--out", self.file, status=1)["findings"][0]
        page = Page(self.browser, self.file)
        self.assertIn("as a thread writes the first wrong value", page.text("#opening"))
        lane = page.texts("#variables thead th")[1:].index(page.text("#variables th.chosen"))
        x, y = page.values("x")[lane], page.values("y")[lane]
        self.assertIn(f"The first, at (x {x}, y {y},", fault["explanation"])

    def test_a_value_that_no_thread_wrote_is_said_to_be_so(self) -> None:
        answer = GUARD.answer(device="if (i == 300) return;")
        course = course_with(self.folder / "course", GUARD.folder, "invert.cu", answer)
        page = self.open(GUARD.id, root=course)
        self.assertIn("No kernel wrote the first wrong value", page.text("#opening"))

    def test_markup_stays_text_at_any_width_and_in_the_dark(self) -> None:
        source = self.folder / "a&amp;b.cu"
        source.write_bytes((PROGRAMS / "markup.cu").read_bytes())
        page = self.open(source)
        self.assertEqual(self.browser.title, "Trace of a&amp;b.cu")
        self.assertEqual(page.texts("img"), [])
        self.assertIn(source.read_text().splitlines()[0], page.text("#code"))
        self.assertIn("</pre><img src=x id=intruder>", page.text("#fault summary"))
        self.assertIn("kernel<img<int>", page.text("#launch"))
        self.assertIn("= 2", page.text(".moment .values"))

        phone = {"width": 380, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", dark)
        look = (
            "return [document.documentElement.scrollWidth, getComputedStyle(document.body).color]"
        )
        width, ink = self.browser.execute_script(look)
        self.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
        self.assertLessEqual(width, 380)
        self.assertEqual(ink, "rgb(227, 232, 238)")
