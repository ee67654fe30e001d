"""Turns the page's TypeScript and CSS into a few files, with esbuild."""

from pathlib import Path
from tempfile import TemporaryDirectory

from chalklab.errors import UnavailableError
from chalklab.text.messages import tr
from chalklab.web.site import supply
from chalklab.web.site.cache import cached, files_under

_BROWSERS = "--target=safari16.4,ios16.4,chrome112,firefox115"
_FOR_BROWSERS = [_BROWSERS, "--format=iife", "--minify"]


def page() -> tuple[bytes, bytes]:
    """The script and the style sheet."""
    loaders = [f"--loader:.{kind}=dataurl" for kind in ("woff2", "svg")]
    made = _bundle(["main"], [*_FOR_BROWSERS, *loaders])
    return made["entry.js"], made["entry.css"]


def worker() -> bytes:
    not_in_browsers = ["--external:node:*", "--external:ws", '--define:import.meta.url="file:///"']
    return _bundle(["worker/main"], [*_FOR_BROWSERS, *not_in_browsers], "worker/")["entry.js"]


def service_worker() -> bytes:
    return _bundle(["service_worker"], _FOR_BROWSERS, "service_worker")["entry.js"]


def node_runner() -> bytes:
    flags = ["--platform=node", "--format=esm"]
    return _bundle(["worker/node.mjs"], flags, "worker/")["entry.js"]


def _bundle(imports: list[str], flags: list[str], within: str = "") -> dict[str, bytes]:
    """Only the sources whose paths begin with `within` are seen."""
    sources = {k: v for k, v in files_under(supply.PAGE).items() if k.startswith(within)}
    sources["entry.js"] = "".join(f'import "./{name}";\n' for name in imports).encode()
    npm = supply.npm_folder()
    return cached(("bundle", sources, flags, npm.name), lambda: _esbuild(npm, sources, flags))


def _esbuild(npm: Path, sources: dict[str, bytes], flags: list[str]) -> dict[str, bytes]:
    # A copy beside the locked packages finds those, whatever lies near the sources themselves.
    with TemporaryDirectory(dir=npm) as scratch:
        for name, data in sources.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        esbuild = npm / "node_modules" / "esbuild" / "bin" / "esbuild"
        always = ["--bundle", "--outdir=made", "--log-level=error", "--legal-comments=none"]
        ran = supply.run([supply.node(), esbuild, "entry.js", *always, *flags], Path(scratch))
        if ran.returncode:
            raise UnavailableError(tr("The page cannot be bundled.") + "\n" + ran.stderr.strip())
        return files_under(Path(scratch, "made"))
