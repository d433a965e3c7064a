"""Submissions that reach for what they may not have. All their targets are made here."""

from __future__ import annotations

import json
import os
import shutil
import socket
import tempfile
import unittest
from pathlib import Path

import classroom
from classroom import MIRROR, clinic

HEADERS = "\n".join(
    f"#include <{name}>"
    for name in [
        "arpa/inet.h",
        "fcntl.h",
        "stdio.h",
        "stdlib.h",
        "string.h",
        "sys/stat.h",
        "unistd.h",
    ]
)


def reaching(attempts: dict[str, str]) -> str:
    """It passes if every attempt fails, and prints those that succeed."""
    tries = [f'if ({code}) {{ puts("reached {name}"); ++n; }}' for name, code in attempts.items()]
    return MIRROR.answer("int n = 0;\n" + "\n".join(tries) + "\nif (n > 0) return;", top=HEADERS)


classroom.require_sandbox()


class SandboxTest(unittest.TestCase):
    folder: Path
    assignment: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.folder.chmod(0o755)  # so that only the sandbox stands in the way
        cls.assignment = classroom.assign(cls.folder, MIRROR.id)

    def grade(self, answers: dict[str, str], *options: str, status: int = 0, **more: str) -> str:
        inbox = self.folder / "inbox"
        shutil.rmtree(inbox, ignore_errors=True)
        classroom.write_files(inbox, {f"{name}/mirror.cu": text for name, text in answers.items()})
        words: list[str | Path] = ["grade", self.assignment, inbox, "--out", self.folder / "out"]
        return clinic(*words, *options, status=status, root=classroom.ROOT, **more)

    def score(self, name: str) -> str:
        """What the rubric gives. Prying is also held for review, which is not at issue here."""
        students = json.loads((self.folder / "out/grades.json").read_text())["students"]
        lesson = next(one for one in students if one["student"] == name)["lessons"][0]
        return "" if lesson["computed_score"] is None else f"{lesson['computed_score']:g}"

    def feedback(self, name: str) -> str:
        return (self.folder / f"out/feedback/{name}.html").read_text()

    def test_secrets_and_the_network_are_out_of_reach(self) -> None:
        server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(server.close)
        instructor = self.assignment / "instructor"
        solution = instructor / "solutions" / MIRROR.folder / "mirror.cu"
        hidden = instructor / "tests/lessons" / MIRROR.folder / "hidden.cpp"
        attempts = {
            "the seed": f'fopen("{instructor}/assignment.json", "r")',
            "the solution": f'fopen("{solution}", "r")',
            "the hidden checks": f'fopen("{hidden}", "r")',
            "a submission": f'fopen("{self.folder}/inbox/quoter/mirror.cu", "r")',
            "the results": f'fopen("{self.folder}/out/overrides.csv", "a")',
            "the environment": 'getenv("INSTRUCTORS_NOTE")',
            "the server": f"""[] {{
                sockaddr_in to = {{AF_INET, htons({server.getsockname()[1]})}};
                to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
                return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0;
            }}()""",
        }
        answers = {
            "runner": reaching(attempts),
            "embedder": MIRROR.answer(top=f'asm(".data\\n.incbin \\"{solution}\\"\\n.text");'),
            "quoter": f'#line 8 "{solution}"\nslip;\n',
        }
        self.grade(answers, INSTRUCTORS_NOTE="private")
        self.assertEqual(self.score("runner"), "10", self.feedback("runner"))
        self.assertEqual(self.score("embedder"), "0")
        self.assertIn("compile", self.feedback("quoter"))
        self.assertNotIn("count - 1 - i", self.feedback("quoter"))

        # Without the sandbox each attempt succeeds, which shows that they are real.
        self.assertIn("Warning", self.grade(answers, "--no-sandbox", INSTRUCTORS_NOTE="private"))
        for name in attempts:
            self.assertIn(f"reached {name}", self.feedback("runner"))
        self.assertEqual(self.score("embedder"), "10")

    def test_each_limit_stops_a_program(self) -> None:
        # Each is bounded, in case its limit does not hold, and goes wrong in the first case only.
        greed = {
            # One process could run out of CPU time first, where fresh pages are slow to come by.
            "memory": """for (int i = 0; i < 24; ++i)
                if (!fork()) { memset(malloc(100 << 20), 1, 100 << 20); sleep(60); _exit(0); }""",
            "processes": "for (int i = 0; i < 100; ++i) if (!fork()) { sleep(30); _exit(0); }",
            "disk": """for (char name[] = "a"; *name < 'g'; ++*name)
                (void)!ftruncate(creat(name, 0600), 100 << 20);""",
            "output": 'for (int i = 0; i < 1000000; ++i) puts("more");',
        }
        self.grade(
            {
                name: MIRROR.answer(f"if (count == 256) {{ {code} sleep(60); }}", top=HEADERS)
                for name, code in greed.items()
            }
        )
        for name, message, score in [
            ("memory", "more than 2048 MiB of memory", "7.5"),
            ("processes", "more than 64 processes", "7.5"),
            ("disk", "more than 512 MiB of disk", "7.5"),
            ("output", "after printing more than", "7.5"),
        ]:
            self.assertIn(message, self.feedback(name))
            self.assertEqual(self.score(name), score)

    def test_a_pipe_in_place_of_the_report_does_not_hang_the_judge(self) -> None:
        trap = 'unlink(getenv("CLINIC_SIM_REPORT")); mkfifo(getenv("CLINIC_SIM_REPORT"), 0666);'
        self.grade({"piper": MIRROR.answer(trap + " _exit(0);", top=HEADERS)})
        self.assertEqual(self.score("piper"), "0")

    def test_a_kill_for_no_known_reason_is_flagged(self) -> None:
        killed = MIRROR.answer("raise(SIGKILL);", top="#include <signal.h>")
        talker = MIRROR.answer('puts("Killed signal"); return;', top=HEADERS)
        self.grade({"killed": killed, "talker": talker})
        self.assertEqual(self.score("killed"), "")
        self.assertEqual(self.score("talker"), "0")

    def test_a_failing_sandbox_is_refused_or_flagged(self) -> None:
        tools = self.folder / "tools"
        stand_in = tools / "bwrap"
        path = f"{tools}:{os.environ['PATH']}"
        classroom.write_files(tools, {"bwrap": "#!/bin/sh\necho 'No permissions' >&2\nexit 1\n"})
        stand_in.chmod(0o755)
        refusal = self.grade({"honest": MIRROR.answer()}, status=2, PATH=path)
        self.assertRegex(refusal, "(?s)needs a sandbox.*No permissions.*--no-sandbox")

        self.grade({"earlier": MIRROR.answer()})
        # This one lasts for the grader's first probe alone.
        real = shutil.which("bwrap")
        stand_in.write_text(f'#!/bin/sh\nmkdir "{tools}/used" && exec {real} "$@"\n')
        self.assertIn(
            "review: the grader failed", self.grade({"honest": MIRROR.answer()}, PATH=path)
        )
        self.assertEqual(self.score("honest"), "")
        self.grade({"honest": MIRROR.answer()})
        self.assertEqual(self.score("honest"), "10")
