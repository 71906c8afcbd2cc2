// What engine.h imports, in the form that Emscripten links.
mergeInto(LibraryManager.library, {
    tell_page: function (list, text) {
        Module.tell(UTF8ToString(list), UTF8ToString(text));
    },
});
