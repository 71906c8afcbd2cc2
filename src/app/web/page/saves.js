// Keeps the files of one folder in the browser's local storage. That is small, but unlike IndexedDB
// it answers at once, so a save that does not fit fails in the call that made it.

const PREFIX = "southpaw:";
const DRAFT = /\/\.southpaw-[^/]*\.tmp$/; // See sp_disk_start_draft().
const EACCES = 2; // As WASI numbers them.
const ENOSPC = 51;
const WRITING = 3; // O_WRONLY or O_RDWR.
const CHARACTERS_AT_ONCE = 8192;

// One character a byte. TextDecoder's "latin1" is not that, but Windows-1252.
function toText(bytes) {
    let text = "";
    for (let start = 0; start < bytes.length; start += CHARACTERS_AT_ONCE) {
        text += String.fromCharCode.apply(null, bytes.subarray(start, start + CHARACTERS_AT_ONCE));
    }
    return text;
}

// A browser may refuse a page its storage. There are then no saves, and writing one fails.
function storedEntries() {
    try {
        return Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    } catch {
        return [];
    }
}

function restore(FS, folder) {
    FS.mkdir(folder);
    for (const [key, text] of storedEntries()) {
        const path = `${folder}/${key.slice(PREFIX.length)}`;
        FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
        FS.writeFile(path, Uint8Array.from(text, character => character.charCodeAt(0)));
    }
}

export function keepSaves(FS, folder) {
    restore(FS, folder);
    const {close, rename, unlink} = FS;

    function absolute(path) {
        const parent = FS.lookupPath(path, {parent: true}).path;
        return `${parent.replace(/\/$/, "")}/${path.split("/").filter(Boolean).pop()}`;
    }

    // Stores the file at `source` as `path`, or with no source forgets it.
    function store(path, source) {
        if (!path.startsWith(`${folder}/`) || DRAFT.test(path)) {
            return;
        }
        const key = PREFIX + path.slice(folder.length + 1);
        const text = source && toText(FS.readFile(source));
        try {
            if (source) {
                localStorage.setItem(key, text);
            } else {
                localStorage.removeItem(key);
            }
        } catch (error) {
            throw new FS.ErrnoError(error.name === "QuotaExceededError" ? ENOSPC : EACCES);
        }
    }

    // The endings that make `path` into each of the files at or under it.
    function endings(path) {
        if (!FS.isDir(FS.lstat(path).mode)) {
            return [""];
        }
        return FS.readdir(path)
            .filter(name => name !== "." && name !== "..")
            .flatMap(name => endings(`${path}/${name}`).map(ending => `/${name}${ending}`));
    }

    FS.close = stream => {
        close(stream);
        const written = stream.flags & WRITING && FS.isFile(stream.node.mode);
        const path = written && FS.getPath(stream.node);
        if (path && FS.analyzePath(path).object === stream.node) {
            store(path, path);
        }
    };
    // The new name is stored first, so that a refusal leaves the old save as it was.
    FS.rename = (from, to) => {
        const [source, target] = [absolute(from), absolute(to)];
        const moved = source === target ? [] : endings(source);
        moved.forEach(ending => store(target + ending, source + ending));
        rename(from, to);
        moved.forEach(ending => store(source + ending, null));
    };
    FS.unlink = path => {
        unlink(path);
        store(absolute(path), null);
    };
}
