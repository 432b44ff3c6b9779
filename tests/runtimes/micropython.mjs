// Reads {"files": {path: hex}, "script": text} from standard input and runs the script.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const { loadMicroPython } = await import(pathToFileURL(process.argv[2]));
const { files, script } = JSON.parse(fs.readFileSync(0, 'utf8'));
const python = await loadMicroPython({ heapsize: 32 << 20 });
for (const [name, hex] of Object.entries(files)) {
  python.FS.mkdirTree(path.posix.dirname(name));
  python.FS.writeFile(name, Buffer.from(hex, 'hex'));
}
try {
  python.runPython(script);
  python.runPython('from _steps import start, step\nstart(globals().get("main"))');
  // This build collects garbage only between calls from JavaScript.
  const step = python.globals.get('step');
  while (step());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
