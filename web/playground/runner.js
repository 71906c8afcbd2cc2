// The page's side of worker.js: one request at a time, and an end to any that takes too long.

const LIMIT_SECONDS = 5;

const TOO_SLOW =
    `Stopped after ${LIMIT_SECONDS} seconds. Is there a loop that never ends? ` +
    "If the shader is only slow, choose a smaller size.";

// What a request is rejected with when its answer is no longer wanted.
export class Abandoned extends Error {}

export class Runner {
    #worker = null;
    #pending = null;

    // Resolves to the worker's answer. After a rejection there is a new engine, with no shader.
    async ask(request, details) {
        if (!this.#worker) await this.#start();
        const timer = setTimeout(() => this.#end(new Error(TOO_SLOW)), LIMIT_SECONDS * 1000);
        try {
            return await this.#send({request, ...details});
        } finally {
            clearTimeout(timer);
        }
    }

    // Gives up a request that has already run for that long. Loading the engine goes on.
    abandonAfter(milliseconds) {
        const pending = this.#pending;
        if (pending && pending.request !== "start") {
            const left = pending.since + milliseconds - performance.now();
            setTimeout(() => this.#pending === pending && this.#end(new Abandoned()), left);
        }
    }

    async #start() {
        try {
            this.#worker = new Worker(new URL("worker.js", import.meta.url));
            this.#worker.onerror = event =>
                this.#end(new Error(event.message ?? "worker.js did not load"));
            this.#worker.onmessage = ({data}) => this.#receive(data);
            await this.#send({request: "start"});
        } catch (error) {
            throw new Error(`The playground could not start.\n${error.cause ?? error.message}`);
        }
    }

    #send(message) {
        return new Promise((resolve, reject) => {
            this.#pending = {request: message.request, since: performance.now(), resolve, reject};
            this.#worker.postMessage(message);
        });
    }

    #receive(answer) {
        if (answer.failure !== undefined) {
            this.#end(new Error(`The engine stopped: ${answer.failure}`, {cause: answer.failure}));
            return;
        }
        this.#pending?.resolve(answer);
        this.#pending = null;
    }

    #end(error) {
        this.#worker?.terminate();
        this.#worker = null;
        this.#pending?.reject(error);
        this.#pending = null;
    }
}
