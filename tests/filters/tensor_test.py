"""Chapter 9's filters, as `clinic apply` runs them, and its choice of a lesson for the GPU."""

import os
import subprocess
from pathlib import Path
from unittest import mock

from applying import CHELSEA, FilterTest, Picture

# A driver that describes a GPU, and can run nothing on it.
DRIVER = """extern "C" {
int cuInit(unsigned) { return 0; }
int cuDriverGetVersion(int* version) { *version = 99000; return 0; }
int cuDeviceGet(int* device, int) { *device = 0; return 0; }
int cuDeviceComputeCapability(int* major, int* minor, int) {
    *major = CAPABILITY / 10;
    *minor = CAPABILITY % 10;
    return 0;
}
}"""


class ValuesTest(FilterTest):
    def around_the_middle(self) -> Path:
        """The 19 x 19 pixels on which chelsea's pixel (225, 150) depends."""
        cat = self.applied("gaussian", CHELSEA, "--sigma", 0)
        values = [v for y in range(141, 160) for x in range(216, 235) for v in cat.at(x, y)]
        return self.saved(Picture(19, 19, 3, bytes(values)))

    def test_denoise(self) -> None:
        result = self.applied("denoise", self.around_the_middle())
        self.assertEqual(result.at(9, 9), (190, 149, 120))
        pixel = self.saved(Picture(1, 1, 1, bytes([90])))
        self.assertEqual(self.applied("denoise", pixel, grey=True).at(0, 0), (90,))

    def test_the_widest_tensor_gaussian(self) -> None:
        source = self.around_the_middle()
        exact, near = (
            self.applied("gaussian", source, "--sigma", 8 / 3, "--lesson", lesson).values
            for lesson in ("fused_gaussian", "tensor_gaussian")
        )
        self.assertLessEqual(max(abs(exact[i] - near[i]) for i in range(len(exact))), 1)


class ChoiceTest(FilterTest):
    def said(self, capability: int, name: str, *options: object) -> str:
        """What the command says on such a GPU. It names the lesson when that fails to run."""
        driver = self.folder / "libcuda.so.1"
        build = ["c++", "-shared", "-fPIC", f"-DCAPABILITY={capability}", "-xc++", "-", "-o"]
        subprocess.run([*build, str(driver)], input=DRIVER, text=True, check=True)
        settings = {
            "LD_LIBRARY_PATH": str(self.folder),
            "CLINIC_TEST_DEVICE": "gpu",
            "CLINIC_GPU_ARCH": f"sm_{capability}",
        }
        source = self.saved(Picture(1, 1, 1, bytes(1)))
        with mock.patch.dict(os.environ, settings):
            said = self.command(name, source, self.folder / "out.png", *options).stderr
        self.assertNotIn("compile-error", said)
        return " ".join(said.split())

    def test_tensor_cores_where_the_gpu_and_the_radius_suit(self) -> None:
        self.assertIn("solution of 9.8 tensor_gaussian", self.said(80, "gaussian"))
        self.assertIn("solution of 7.9 fused_gaussian", self.said(80, "gaussian", "--sigma", 2.7))

    def test_sm_75(self) -> None:
        self.assertIn("solution of 7.9 fused_gaussian", self.said(75, "gaussian"))
        self.assertIn("solution of 9.12 denoise", self.said(75, "denoise"))
        reason = "needs sm_80 or newer, and this GPU is sm_75"
        self.assertIn(reason, self.said(75, "gaussian", "--lesson", "tensor_gaussian"))
        self.assertIn(reason, self.said(75, "denoise", "--mine"))
