// Fetches the files that the page lists, each as {path, size, hash}.

const AT_ONCE = 6;

// The hash keeps a cache from mixing the files of two builds. The size is the listed one, since a
// host that compresses gives another, or none.
async function download({path, size, hash}, onBytes) {
    const address = `${path.split("/").map(encodeURIComponent).join("/")}?v=${hash}`;
    const response = await fetch(address);
    if (!response.ok) {
        throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    }
    const bytes = new Uint8Array(size);
    const reader = response.body.getReader();
    let count = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        if (count + piece.value.length <= size) {
            bytes.set(piece.value, count);
            onBytes(piece.value.length);
        }
        count += piece.value.length;
    }
    if (count !== size) {
        throw new Error(`the server sent ${count} bytes, but the file has ${size}`);
    }
    return bytes;
}

// `onProgress` receives the share that has come, from 0 to 1. An error names its file.
export async function downloadAll(files, onProgress) {
    const total = files.reduce((sum, file) => sum + file.size, 0);
    const contents = [];
    const waiting = files.entries();
    let received = 0;
    async function work() {
        for (const [index, file] of waiting) {
            try {
                contents[index] = await download(file, n => onProgress((received += n) / total));
            } catch (error) {
                throw new Error(`${file.path}: ${error.message}`);
            }
        }
    }
    await Promise.all(Array.from({length: AT_ONCE}, work));
    return contents;
}
