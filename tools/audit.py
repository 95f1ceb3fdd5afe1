#!/usr/bin/env python3
"""Installed as magma-audit, through a link. Python finds the package beside this file."""

import sys

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # An installation holds only what was installed.
    from magma_audit.cli import main

    sys.exit(main())
