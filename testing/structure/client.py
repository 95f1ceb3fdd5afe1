"""Programs outside the checkout for batched QR or a sparse solve, built in each usual way."""

import os
import shutil

from build import (
    BUILD,
    C99,
    CC,
    CMAKE,
    CXX,
    FC,
    LIKE_THIS_BUILD,
    SOURCE,
    STRICT,
    InFolder,
    run,
    temporary_folder,
)

EXAMPLE = SOURCE / "examples/batched_qr.c"
SUCCESS = "1000 matrices of 6 by 4: 0 wrong columns"
SPARSE_EXAMPLE = SOURCE / "examples/sparse_solve.c"
SPARSE_SUCCESS = "100 equations: success"

LOADER = """
#include <dlfcn.h>
#include <stdio.h>
int main(void) {
  void* plugin = dlopen("./plugin.so", RTLD_NOW);
  if (!plugin) return fputs(dlerror(), stderr), 1;
  return ((int (*)(void))dlsym(plugin, "main"))();
}
"""


def pkg_config(prefix, *questions):
    environment = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    return run("pkg-config", *questions, "magma", env=environment).split()


class Client(InFolder):
    def run_with_flags(self, prefix, flags, example=EXAMPLE, success=SUCCESS):
        shutil.copy(example, self.folder)
        rpath = f"-Wl,-rpath,{prefix}/lib"
        run(*C99, *STRICT, example.name, "-xnone", *flags, "-lm", rpath, cwd=self.folder)
        self.assertIn(success, run("./a.out", cwd=self.folder))

    def run_by_pkg_config(self, prefix):
        flags = pkg_config(prefix, "--cflags", "--libs")
        self.run_with_flags(prefix, flags)
        self.run_with_flags(prefix, flags, SPARSE_EXAMPLE, SPARSE_SUCCESS)

    def run_by_cmake(self, project, *options):
        """Gives the build folder."""
        build = self.folder / "build"
        run(CMAKE, "-GNinja", "-S", project, "-B", build, *options)
        run(CMAKE, "--build", build)
        self.assertIn(SUCCESS, run(build / "batched_qr"))
        return build

    def run_by_find_package(self, prefix):
        examples = prefix / "share/doc/tephra/examples"
        build = self.run_by_cmake(
            examples, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_Fortran_COMPILER={FC}"
        )
        self.assertIn(SPARSE_SUCCESS, run(build / "sparse_solve"))
        return build

    def run_as_plugin(self, cflags, libraries):
        """In a shared object that plain g++ links, and that a program loads with dlopen."""
        here = {"cwd": self.folder}
        run(CC, "-fPIC", "-c", EXAMPLE, *cflags, **here)
        run(CXX, "-shared", "-o", "plugin.so", "batched_qr.o", *libraries, "-Wl,-z,defs", **here)
        self.assertNotIn("libmagma", run("readelf", "--dynamic", "plugin.so", **here))
        run(CC, "-xc", "-", "-ldl", input=LOADER, **here)
        self.assertIn(SUCCESS, run("./a.out", **here))

    def install_another_build(self, *options):
        """Of the libraries alone, with these options changed. Gives the prefix, which has moved."""
        here = {"cwd": self.copy_of_checkout()}
        run(CMAKE, "-GNinja", "-B", "build", *LIKE_THIS_BUILD, *options, **here)
        run(CMAKE, "--build", "build", **here)
        run(CMAKE, "--install", "build", "--prefix", self.folder / "installed", **here)
        return (self.folder / "installed").rename(self.folder / "moved")

    def copy_of_checkout(self):
        """The files that git sees. The copy is in the build tree and builds in build/, so that a
        ccache whose base_dir covers both takes its commands for the checkout's."""
        copy = temporary_folder(self.addCleanup, dir=BUILD)
        names = run(
            "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=SOURCE
        )
        for name in filter(lambda name: (SOURCE / name).is_file(), names.split("\0")):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(SOURCE / name, copy / name)
        return copy
