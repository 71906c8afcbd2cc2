// Runs before the rest of a program's script. One build serves every page: see docs/architecture.md.

// A page that is not cross-origin isolated may still have shared memory. It cannot send that to a
// worker, and the name of its type is hidden, which Emscripten's own code needs.
var SharedArrayBuffer = globalThis.SharedArrayBuffer ||
    new WebAssembly.Memory({initial: 0, maximum: 0, shared: true}).buffer.constructor;

// Where fetch() exists Emscripten loads the program with it, but Node's cannot read a file.
if (globalThis.process && process.versions && process.versions.node) {
    delete globalThis.fetch;
}
