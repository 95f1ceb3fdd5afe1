"""Runs Nix offline, with a store of its own and the stand-in for nixpkgs."""

import json
import os
import shutil
import unittest

from build import SOURCE, run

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
