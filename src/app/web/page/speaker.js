// Plays stereo floats through Web Audio, as short buffers laid end to end. The context runs at the
// samples' own rate, so the joins are exact, and the browser converts for the hardware.

const REFILL_MILLISECONDS = 10;
// In seconds:
const CUSHION = 0.05; // The silence before a queue that ran dry starts again.
const MOST_QUEUED = 0.5;
const STALL_MEMORY = 2;

export class Speaker {
    #context;
    #mix;
    #timer;
    #listening = new AbortController();
    #heard = false;
    #end = 0; // Of what is queued, in frames of #now().
    #lastRefill = performance.now();
    #longestGap = 0;

    // `mix`, if given, is called when more is needed, and must call play().
    constructor(rate, mix) {
        this.#context = new AudioContext({sampleRate: rate});
        this.#mix = mix;
        this.#timer = setInterval(() => this.refill(), REFILL_MILLISECONDS);
        // A page may make no sound until its user has done something.
        for (const type of ["keydown", "pointerdown", "pointerup"]) {
            addEventListener(type, () => this.#context.resume(), {signal: this.#listening.signal});
        }
    }

    close() {
        if (!this.#listening.signal.aborted) {
            this.#listening.abort();
            this.#mix = null;
            clearInterval(this.#timer);
            this.#context.close();
        }
    }

    // Until the sound is allowed, another clock runs, so that voices still advance and end.
    #now() {
        const heard = this.#context.state === "running";
        if (heard !== this.#heard) {
            this.#heard = heard;
            this.#end = 0;
        }
        return heard ? this.#context.currentTime : performance.now() / 1000;
    }

    #queued() {
        const now = this.#now();
        return this.#end / this.#context.sampleRate - now;
    }

    // Nothing is mixed while a frame is drawn, so the queue must outlast the slowest of late.
    refill() {
        const gap = (performance.now() - this.#lastRefill) / 1000;
        this.#lastRefill += 1000 * gap;
        this.#longestGap = Math.max(gap, this.#longestGap * Math.exp(-gap / STALL_MEMORY));
        const wanted = Math.min(CUSHION + 1.5 * this.#longestGap, 0.8 * MOST_QUEUED);
        // Were mixing slower than playing, the queue would never fill.
        const deadline = performance.now() + 1000 * MOST_QUEUED;
        while (this.#mix && this.#queued() < wanted && performance.now() < deadline) {
            this.#mix();
        }
    }

    // When samples come too fast, as in a replay with no vsync, the sound skips rather than lags.
    play(samples) {
        const rate = this.#context.sampleRate;
        const frames = samples.length / 2;
        const queued = this.#queued();
        if (queued > MOST_QUEUED) {
            return;
        }
        if (queued <= 0) {
            this.#end = Math.ceil((this.#now() + CUSHION) * rate);
        }
        if (this.#heard) {
            const buffer = this.#context.createBuffer(2, frames, rate);
            const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
            for (let i = 0; i < frames; i++) {
                left[i] = samples[2 * i];
                right[i] = samples[2 * i + 1];
            }
            const source = new AudioBufferSourceNode(this.#context, {buffer});
            source.connect(this.#context.destination);
            source.start(this.#end / rate);
        }
        this.#end += frames;
    }
}
