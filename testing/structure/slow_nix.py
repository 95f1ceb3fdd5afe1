"""Nix builds the package with this build's back end and options."""

from build import LIKE_THIS_BUILD, NVCC
from nix import NixClient, needs_nix


@needs_nix
class Build(NixClient):
    def test_the_library_and_the_testers(self):
        self.build_and_run(bool(NVCC), *LIKE_THIS_BUILD)
