// Loads a program, runs it, and says how it ended. The C of src/app/web calls it as Module.page.
import {downloadAll} from "./download.js";
import {keepSaves} from "./saves.js";
import {Speaker} from "./speaker.js";
import {CanvasWindow} from "./window.js";

const PROGRAM_FOLDER = "/program";
const USER_FOLDER = "/user";
const MOST_LINES_KEPT = 60;

const element = id => document.getElementById(id);

// A link could otherwise make a program write over its player's saves, so the page must allow them.
function flagsFromAddress() {
    return [...new URLSearchParams(location.search)]
        .filter(([name]) => name.startsWith("--"))
        .map(([name, value]) => value ? `${name}=${value}` : name);
}

// Unlike a timer, a message is not delayed by 4 ms.
function nextTask() {
    const channel = new MessageChannel();
    return new Promise(resolve => {
        channel.port1.onmessage = () => resolve(channel.port1.close());
        channel.port2.postMessage(null);
    });
}

const addressOf = script => URL.createObjectURL(new Blob([script], {type: "text/javascript"}));

function runScript(address, name) {
    const script = document.createElement("script");
    script.src = address;
    return new Promise((resolve, reject) => {
        script.onload = resolve;
        script.onerror = () => reject(new Error(`${name}: the browser would not run it`));
        document.head.append(script);
    });
}

class Page {
    window = null;
    speaker = null;
    frames = 0;
    #manifest = JSON.parse(element("manifest").textContent);
    #files = [];
    #complaints = [];
    #ended = false;

    async run() {
        addEventListener("error", event => this.crash(event.error ?? event.message));
        element("again").onclick = () => location.reload();
        try {
            await this.#load();
        } catch (error) {
            this.#end("The program could not be loaded.", [error.message]);
        }
    }

    async #load() {
        if (typeof WebAssembly === "undefined") {
            throw new Error("This browser has no WebAssembly, or has it turned off.");
        }
        const {script, worker, code, files, queryFlags} = this.#manifest;
        const [scriptBytes, workerBytes, codeBytes, ...contents] = await downloadAll(
            [script, worker, code, ...files], share => element("progress").value = share);
        this.#files = files.map((file, i) => ({path: file.path, bytes: contents[i]}));
        const compiled = await WebAssembly.compile(codeBytes).catch(error => {
            throw new Error(`${code.path} is damaged, or this browser lacks WebAssembly's SIMD ` +
                            `or threads.\n${error.message}`);
        });
        globalThis.Module = {
            page: this,
            thisProgram: script.path.replace(/\.js$/, ""),
            arguments: queryFlags ? flagsFromAddress() : [],
            mainScriptUrlOrBlob: addressOf(scriptBytes),
            locateFile: name => name.endsWith(".worker.js") ? addressOf(workerBytes) : name,
            instantiateWasm: (imports, receive) => {
                WebAssembly.instantiate(compiled, imports)
                    .then(instance => receive(instance, compiled))
                    .catch(error => this.crash(error));
                return {};
            },
            printErr: line => this.#complain(line),
            onExit: status => this.#exit(status),
            onAbort: reason => this.crash(reason || "it called abort()"),
        };
        await runScript(globalThis.Module.mainScriptUrlOrBlob, script.path);
    }

    // Comes just before main(), and lays out the files as a Linux program expects them.
    prepare(FS, environment) {
        FS.mkdir(PROGRAM_FOLDER);
        FS.chdir(PROGRAM_FOLDER);
        FS.symlink(`${PROGRAM_FOLDER}/${this.#manifest.script.path}`, "/proc/self/exe");
        for (const {path, bytes} of this.#files.splice(0)) {
            FS.mkdirTree(`${PROGRAM_FOLDER}/${path}`.replace(/\/[^/]*$/, ""));
            FS.writeFile(path, bytes, {canOwn: true});
        }
        environment.XDG_DATA_HOME = USER_FOLDER;
        keepSaves(FS, USER_FOLDER);
        this.FS = FS;
    }

    openWindow() {
        this.window = new CanvasWindow(this.#manifest.maxScale, this.FS, () => {
            this.frames++;
            element("panel").hidden = !this.#ended;
        });
    }

    openSpeaker(rate, mix) {
        try {
            this.speaker = new Speaker(rate, mix);
            return true;
        } catch {
            return false;
        }
    }

    // A program's default title is its name, which should not replace the page's own.
    setTitle(title) {
        if (title !== document.title && title !== globalThis.Module.thisProgram) {
            document.title = title;
        }
    }

    async rest(seconds, vsync) {
        this.speaker?.refill();
        if (seconds > 0) {
            await new Promise(resolve => setTimeout(resolve, 1000 * seconds));
        } else {
            await (vsync ? new Promise(requestAnimationFrame) : nextTask());
        }
        this.window?.gamepads.poll();
    }

    // --- Ending ---

    #complain(line) {
        console.error(line);
        if (this.#complaints.push(line) > MOST_LINES_KEPT) {
            this.#complaints.splice(MOST_LINES_KEPT / 2, 1); // The first often name the cause.
        }
    }

    #exit(status) {
        this.status = status;
        if (status === 0) {
            this.#end("The program has ended.", []);
        } else {
            this.#end(`The program failed, with status ${status}.`, this.#complaints);
        }
    }

    crash(error) {
        if (!this.#ended) {
            console.error(error);
            this.#end("The program crashed.", [...this.#complaints, error?.message ?? error]);
        }
    }

    #end(message, lines) {
        if (this.#ended) {
            return;
        }
        this.#ended = true;
        this.window?.close();
        this.speaker?.close();
        element("message").textContent = message;
        element("details").textContent = lines.join("\n");
        element("details").hidden = lines.length === 0;
        element("progress").hidden = true;
        element("again").hidden = false;
        element("panel").hidden = false;
    }
}

export function start() {
    return new Page().run();
}
