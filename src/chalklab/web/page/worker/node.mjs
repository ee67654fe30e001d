// Runs a Python script in Pyodide under Node.js, for `web/site/pyodide_node.py`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { EMPTY_ZIP, NO_PACKAGES, PYTHONPATH, unpack, unsqueeze } from "./packs";

// Node.js would print the line at fault, and all of Pyodide is one line.
process.on("uncaughtException", (error) => {
  console.error(error?.stack ?? error);
  process.exit(1);
});

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")).href);
const env = { PYTHONPATH, PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const settings = { lockFileContents: NO_PACKAGES, env };
let squeezed = [];
if (job.packs.length) {
  settings.stdLibURL = join(job.scratch, "empty.zip");
  writeFileSync(settings.stdLibURL, EMPTY_ZIP);
  settings.fsInit = async (files) => {
    const packs = job.packs.map((path) => new Uint8Array(gunzipSync(readFileSync(path))));
    squeezed = packs.map((pack) => unpack(pack, files));
  };
}
const pyodide = await loadPyodide(settings);
unsqueeze(squeezed, pyodide);
pyodide.FS.mkdir("/folder");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: job.folder }, "/folder");
pyodide.FS.chdir("/folder");

const RUN = `
import sys, traceback

def run(source, arguments):
    sys.argv = list(arguments)
    try:
        exec(compile(source, sys.argv[0], "exec"), vars(sys.modules["__main__"]))
    except SystemExit as ending:
        if not isinstance(ending.code, int | None):
            print(ending.code, file=sys.stderr)
            return 1
        return int(ending.code or 0)
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
    return 0

run
`;
process.exitCode = pyodide.runPython(RUN, { globals: pyodide.toPy({}) })(job.source, job.arguments);
