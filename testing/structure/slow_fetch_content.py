"""A project that fetches Tephra with git, and builds it, for the host alone, as part of itself."""

import shutil

from build import run
from client import EXAMPLE, Client

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(Client LANGUAGES C)
include(CTest)
include(FetchContent)
FetchContent_Declare(tephra GIT_REPOSITORY ${URL} GIT_TAG release)
FetchContent_MakeAvailable(tephra)
add_executable(batched_qr batched_qr.c)
target_link_libraries(batched_qr PRIVATE MAGMA::magma m)
"""


class FetchContent(Client):
    def test_it_builds_and_leaves_the_project_its_settings(self):
        repository = self.copy_of_checkout()
        git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
        run(*git, "init", "--initial-branch=release")
        run(*git, "add", ".")
        run(*git, "commit", "--message=Everything")
        (self.folder / "CMakeLists.txt").write_text(PROJECT)
        shutil.copy(EXAMPLE, self.folder)

        options = [f"-DURL={repository.as_uri()}", "-DMAGMA_ENABLE_CUDA=OFF"]
        build = self.run_by_cmake(self.folder, *options)
        settings = (build / "CMakeCache.txt").read_text(encoding="utf-8")
        self.assertIn("\nCMAKE_BUILD_TYPE:STRING=\n", settings)
        self.assertNotIn("\nBUILD_SHARED_LIBS", settings)
        self.assertEqual(list(build.rglob("testing_*")), [])
