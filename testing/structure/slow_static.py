"""BUILD_SHARED_LIBS=OFF gives archives that serve shared objects and programs alike."""

from build import AUDIT, CC, run
from client import Client, pkg_config

# The library looks OpenBLAS's controls up by name, which must work from inside a program too.
SETS_THREADS = """
#include <magma_v2.h>
int main(void) {
  double A = 4;
  magma_int_t info = 0;
  magma_set_lapack_numthreads(3);
  return magma_dpotrf(MagmaLower, 1, &A, 1, &info) != 0 || magma_get_lapack_numthreads() != 3;
}
"""


class Static(Client):
    def test_one_archive_is_enough(self):
        prefix = self.install_another_build("-DBUILD_SHARED_LIBS=OFF")

        libraries = {path.name for path in prefix.glob("lib/lib*")}
        self.assertEqual(libraries, {"libmagma.a", "libmagma_sparse.a"})
        run(*AUDIT, "--strict", prefix)
        self.run_as_plugin(pkg_config(prefix, "--cflags"), pkg_config(prefix, "--libs"))
        self.run_by_pkg_config(prefix)
        self.run_by_find_package(prefix)

        flags = pkg_config(prefix, "--cflags", "--libs")
        if "openblas" in " ".join(flags):
            run(CC, "-xc", "-", "-xnone", *flags, input=SETS_THREADS, cwd=self.folder)
            run("./a.out", cwd=self.folder)
