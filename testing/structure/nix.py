"""Runs Nix offline, with a store of its own and the stand-in for nixpkgs."""

import json
import os
import shutil
import unittest
from pathlib import Path

from build import BUILD, SOURCE, run, temporary_folder
from client import Client

NIXPKGS = SOURCE / "testing/structure/nixpkgs"
SETTINGS = """
experimental-features = nix-command flakes
substituters =
flake-registry =
build-users-group =
sandbox = false
"""

needs_nix = unittest.skipUnless(shutil.which("nix"), "there is no Nix")


def nix(folder, *arguments):
    """What a command prints as JSON. All that Nix writes goes under `folder`."""
    places = ["NIX_STORE_DIR", "NIX_STATE_DIR", "NIX_LOG_DIR", "XDG_CACHE_HOME"]
    environment = {**os.environ, **{name: str(folder / name.lower()) for name in places}}
    environment |= {"NIX_CONFIG": SETTINGS, "NIX_REMOTE": "local", "TMPDIR": str(folder)}
    return json.loads(run("nix", "--offline", *arguments, "--json", env=environment))


def package(overrides, source=SOURCE, environment="{}"):
    """The arguments that name nix/package.nix to a command."""
    pkgs = f'(import "{NIXPKGS}" {{ environment = {environment}; }})'
    return ["--impure", "--expr", f'{pkgs}.callPackage "{source}/nix/package.nix" {{{overrides}}}']


class NixClient(Client):
    # ccache counts the locale as part of a command.
    INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "CMAKE_BUILD_PARALLEL_LEVEL")

    def build_and_run(self, cuda, *options):
        """Builds the package with this machine's tools, and uses both of its outputs."""
        source = self.copy_of_checkout()
        variables = {name: os.environ[name] for name in self.INHERITED if name in os.environ}
        variables["moreCmakeFlags"] = " ".join([*options, "-DBUILD_TESTING=ON"])
        environment = f"builtins.fromJSON ''{json.dumps(variables)}''"
        arguments = package(f"cudaSupport = {json.dumps(cuda)};", source, environment)
        folder = temporary_folder(self.addCleanup, dir=BUILD)
        nix(folder, "build", "--no-link", *arguments, "all")
        out, testers = (Path(nix(folder, "eval", *arguments, o)) for o in ("out", "testers"))

        self.run_by_pkg_config(out)
        self.assertEqual(list(out.glob("bin/testing_*")), [])
        run(testers / "bin/testing_dgeqrf_batched", "-n", "8", "--batch", "4", "-c")
