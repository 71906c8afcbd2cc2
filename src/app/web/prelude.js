// Linked into the program's own script, to hand the page what is private to that. Under Node and in
// a thread there is no page.
if (Module.page) {
    Module.preRun = () => Module.page.prepare(FS, typeof ENV === "undefined" ? {} : ENV);
    // Once main() has been unwound, Emscripten no longer waits for what it returns.
    Module.postRun = () => {
        if (Asyncify.currData) {
            Asyncify.whenDone().then(exit).catch(error => Module.page.crash(error));
        }
    };
}
