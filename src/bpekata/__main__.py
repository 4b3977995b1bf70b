"""The entry point of the `bpekata` command, and of `python -m bpekata`."""

import gc
import sys


def main() -> None:
    gc.set_threshold(50_000)  # With the default, collecting slows the imports down.
    if sys.platform != "win32":
        import resource

        # Under `ulimit -f`, some Pythons write truncated bytecode, which breaks later imports.
        if resource.getrlimit(resource.RLIMIT_FSIZE)[0] != resource.RLIM_INFINITY:
            sys.dont_write_bytecode = True
    try:  # The imports are in here, so that Ctrl-C can be caught.
        from bpekata.terminal.main import bpekata, run
        from bpekata.web.command import pad

        bpekata.add_command(pad)  # Neither front end imports the other.
        code = run()
        gc.freeze()  # This spares a last collection as Python exits.
        sys.exit(code)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
