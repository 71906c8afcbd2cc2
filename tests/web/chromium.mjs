// Headless Chromium, driven through the DevTools protocol on a pair of pipes.
import {spawn} from "node:child_process";
import {EventEmitter, once} from "node:events";
import {mkdtempSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";

const FLAGS = [
    "--headless", "--remote-debugging-pipe", "--disable-gpu", "--mute-audio", "--no-first-run",
    "--disable-dev-shm-usage", "--disable-extensions",
    // It reaches nothing but the tests' own servers.
    "--disable-background-networking", "--disable-component-update", "--disable-quic",
    "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // Chromium will not start its sandbox as root, which CI is.
    ...process.getuid() === 0 ? ["--no-sandbox"] : [],
];

// It emits each of the protocol's events under the id of its session.
export class Chromium extends EventEmitter {
    #profile = mkdtempSync(join(tmpdir(), "southpaw-chromium-"));
    #process;
    #calls = new Map();
    #lastId = 0;
    #log = "";
    #failure = null;

    constructor() {
        super();
        this.#process = spawn("chromium", [...FLAGS, `--user-data-dir=${this.#profile}`],
                              {stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"]});
        const [, , log, requests, replies] = this.#process.stdio;
        let unfinished = "";
        replies.setEncoding("utf8").on("data", text => {
            const messages = (unfinished + text).split("\0");
            unfinished = messages.pop();
            messages.forEach(message => this.#receive(JSON.parse(message)));
        });
        log.on("data", text => this.#log = (this.#log + text).slice(-2000));
        for (const source of [this.#process, requests, replies]) {
            source.on("error", error => this.#fail(error.message));
        }
        this.#process.on("exit", () => this.#fail(this.#log));
    }

    #fail(reason) {
        this.#failure ??= new Error(`Chromium is not running: ${reason}`);
        this.#calls.forEach(call => call.reject(this.#failure));
    }

    #receive({id, result, error, method, params, sessionId}) {
        const call = this.#calls.get(id);
        this.#calls.delete(id);
        if (!call) {
            this.emit(sessionId ?? "browser", method, params);
        } else if (error) {
            call.reject(new Error(`${call.method}: ${error.message}`));
        } else {
            call.resolve(result);
        }
    }

    send(method, params = {}, sessionId = undefined) {
        return new Promise((resolve, reject) => {
            if (this.#failure) {
                throw this.#failure;
            }
            const id = ++this.#lastId;
            this.#calls.set(id, {method, resolve, reject});
            this.#process.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
        });
    }

    async close() {
        if (!this.#failure) {
            this.send("Browser.close").catch(() => {});
            await once(this.#process, "exit");
        }
        rmSync(this.#profile, {recursive: true, force: true, maxRetries: 5});
    }
}
