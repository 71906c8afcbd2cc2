// Runs the engine away from the page, so that no shader can freeze the editor. Each request has one
// answer: its result, and the lists that the engine told.
importScripts("engine.js");

let module;
let engine;
let answer;

function setMoment({time, width, height, mouse}) {
    module._playground_set_moment(engine, time, width, height, ...mouse);
}

const REQUESTS = {
    async start() {
        // Emscripten would try to compile the host's page of apology.
        const response = await fetch("engine.wasm");
        if (!response.ok) throw new Error(`engine.wasm: the host answered ${response.status}`);
        const wasmBinary = await response.arrayBuffer();
        if (!WebAssembly.validate(wasmBinary)) {
            throw new Error("engine.wasm is damaged, or this browser lacks WebAssembly's SIMD");
        }
        module = await createEngine({
            wasmBinary,
            workers: 0,
            noExitRuntime: true,
            tell: (list, text) => answer[list].push(text),
        });
        module.FS.mkdir("textures");
        engine = module._playground_create();
        if (!engine) throw new Error(answer.messages.join("\n"));
    },

    compile({text, pictures}) {
        module.FS.writeFile("shader.hlsl", text);
        for (const [name, bytes] of pictures) module.FS.writeFile(`textures/${name}`, bytes);
        return Boolean(module._playground_compile(engine));
    },

    draw({moment}) {
        setMoment(moment);
        const start = module._playground_draw(engine) >>> 0;
        return start ? module.HEAPU8.slice(start, start + 4 * moment.width * moment.height) : null;
    },

    inspect({moment, x, y}) {
        setMoment(moment);
        return Boolean(module._playground_inspect(engine, x, y));
    },
};

onmessage = async ({data}) => {
    answer = {messages: [], textures: [], constants: [], values: [], history: []};
    const start = performance.now();
    try {
        answer.result = await REQUESTS[data.request](data);
    } catch (error) {
        answer.failure = error.message ?? String(error);
    }
    answer.milliseconds = performance.now() - start;
    postMessage(answer, answer.result?.buffer ? [answer.result.buffer] : []);
};
