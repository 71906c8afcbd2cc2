// What a program needs of its host: workers to run threads on, and under Node, the real files and
// environment. This is a library for Emscripten's linker, which takes only the parts that are used.
mergeInto(LibraryManager.library, {
    // A new worker starts only once its maker has gone back to the event loop, which a program that
    // is loading, or has no window, never does. So all are started before main().
    $spStartWorkers__deps: ['$PThread'],
    $spStartWorkers: function() {
        var processors = ENVIRONMENT_IS_NODE ? require('os').availableParallelism()
                                             : navigator.hardwareConcurrency;
        var asked = parseInt(ENVIRONMENT_IS_NODE ? process.env['SOUTHPAW_WORKERS'] : Module['workers']);
        var count = asked >= 0 ? Math.min(asked, 63) : Math.min(processors - 1, 15);
        if (!ENVIRONMENT_IS_NODE && !globalThis.crossOriginIsolated) {
            count = 0;
        }
        for (let i = 0; i < count; i++) {
            addRunDependency('worker ' + i);
            PThread.allocateUnusedWorker();
            PThread.loadWasmModuleToWorker(PThread.unusedWorkers[i],
                                           function() { removeRunDependency('worker ' + i); });
        }
    },

    sp_idle_workers__deps: ['$PThread', '$spStartWorkers'],
    sp_idle_workers__postset: 'if (!ENVIRONMENT_IS_PTHREAD) addOnPreRun(spStartWorkers);',
    sp_idle_workers__proxy: 'sync',
    sp_idle_workers__sig: 'i',
    sp_idle_workers: function() {
        return PThread.unusedWorkers.length;
    },

    // Emscripten's warns of each wait on a page's thread. Ours are for workers that are running,
    // and end with their share of a frame.
    emscripten_check_blocking_allowed: function() {},

    // With Asyncify, Emscripten's unwinds the stack, and fails on Node's files.
    fd_sync__deps: ['$FS', '$ERRNO_CODES'],
    fd_sync__proxy: 'sync',
    fd_sync: function(descriptor) {
        try {
            if (ENVIRONMENT_IS_NODE) {
                fs.fsyncSync(FS.getStream(descriptor).nfd);
            }
            return 0;
        } catch (error) {
            return ERRNO_CODES[error.code];
        }
    },

    // Emscripten copies one byte for each character.
    $ENV__postset: `if (ENVIRONMENT_IS_NODE) {
        for (let name in process.env) ENV[name] = Buffer.from(process.env[name]).toString('latin1');
    }`,

    // Emscripten's refuses to start in a page. The program's own file is its script, not Node.
    $NODERAWFS__postset: `if (ENVIRONMENT_IS_NODE) {
        ${LibraryManager.library.$NODERAWFS__postset}
        let readLink = FS.readlink;
        FS.readlink = function(path) { return path == '/proc/self/exe' ? _scriptDir : readLink(path); };
    }`,
});
