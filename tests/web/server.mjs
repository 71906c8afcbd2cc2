// A static host on loopback, as plain as the plainest: it knows few types, and compresses nothing.
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {extname, join, posix} from "node:path";

const TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
};

const ISOLATION = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
};

// `filter(path, bytes)` may wait, and returns the bytes to send instead, or null for "not found".
export async function serve(folder, {isolated = false, filter = (path, bytes) => bytes} = {}) {
    const sent = new Map();
    const server = createServer(async (request, response) => {
        const path = posix.normalize(decodeURIComponent(request.url.replace(/\?.*/, "")))
            .replace(/\/$/, "/index.html");
        const bytes = await filter(path, await readFile(join(folder, path)).catch(() => null));
        response.writeHead(bytes ? 200 : 404, {
            "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
            ...isolated && ISOLATION,
        });
        response.end(bytes);
        sent.set(path, bytes);
    });
    await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
    return {
        origin: `http://127.0.0.1:${server.address().port}`,
        sent,
        close() {
            server.close();
            server.closeAllConnections();
        },
    };
}
