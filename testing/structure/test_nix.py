"""The Nix package and flake evaluate, their arguments reach CMake, and the package builds."""

import shutil

from build import SOURCE, InFolder
from nix import NIXPKGS, NixClient, needs_nix, nix, package

ARCHITECTURES = "-DCMAKE_CUDA_ARCHITECTURES:STRING="


@needs_nix
class Evaluation(InFolder):
    def flags(self, overrides):
        return nix(self.folder, "eval", *package(overrides), "cmakeFlags")

    def test_capabilities_are_sorted_and_the_old_ones_dropped(self):
        cuda = "cudaSupport = true;"
        self.assertIn(f"{ARCHITECTURES}86-real;120-real;120-virtual", self.flags(cuda))
        only_h100 = f'{cuda} cudaCapabilities = ["9.0"]; cudaForwardCompat = false;'
        self.assertIn(f"{ARCHITECTURES}90-real", self.flags(only_h100))
        with self.assertRaisesRegex(AssertionError, "error: Tephra needs a capability of 7.5"):
            self.flags(f'{cuda} cudaCapabilities = ["7.0"];')

    def test_the_integers_are_those_of_blas_and_lapack(self):
        blas, lapack = (
            f'{p} = {{ outPath = "{p}"; isILP64 = true; }};' for p in ("blas", "lapack")
        )
        self.assertIn("-DMAGMA_ILP64:BOOL=FALSE", self.flags(""))
        self.assertIn("-DMAGMA_ILP64:BOOL=TRUE", self.flags(blas + lapack))
        with self.assertRaisesRegex(AssertionError, "error: The integers of blas and lapack"):
            self.flags(blas)

    def test_rocm_takes_the_place_of_cuda(self):
        flags = self.flags("rocmSupport = true;")
        for flag in ("ENABLE_HIP:BOOL=TRUE", "ENABLE_CUDA:BOOL=FALSE"):
            self.assertIn(f"-DMAGMA_{flag}", flags)
        self.assertIn("-DGPU_TARGET:STRING=gfx908", flags)
        with self.assertRaisesRegex(AssertionError, "error: Tephra takes cudaSupport or rocm"):
            self.flags("rocmSupport = true; cudaSupport = true;")

    def test_the_flakes_packages(self):
        flake = self.folder / "flake"
        shutil.copytree(SOURCE / "nix", flake / "nix")
        for name in ("flake.nix", "CMakeLists.txt"):
            shutil.copy(SOURCE / name, flake)
        packages = nix(
            self.folder,
            *("eval", f"path:{flake}#packages.x86_64-linux", "--no-write-lock-file"),
            *("--override-input", "nixpkgs", f"path:{NIXPKGS}"),
            *("--apply", "builtins.mapAttrs (_: p: [p.drvPath] ++ p.cmakeFlags)"),
        )
        self.assertRegex(packages["default"][0], r"-tephra-\d+\.\d+\.\d+\.drv$")
        self.assertIn("-DMAGMA_ENABLE_CUDA:BOOL=TRUE", packages["default"])
        self.assertIn("-DMAGMA_ENABLE_CUDA:BOOL=FALSE", packages["host"])
        self.assertIn("-DMAGMA_ENABLE_HIP:BOOL=TRUE", packages["rocm"])
        self.assertIn("-DBUILD_SHARED_LIBS:BOOL=FALSE", packages["static"])


@needs_nix
class Build(NixClient):
    def test_for_the_host(self):
        """Unoptimised, to be quick. slow_nix.py builds the kernels too."""
        self.build_and_run(False, "-DCMAKE_CXX_FLAGS_RELEASE=-O0")
