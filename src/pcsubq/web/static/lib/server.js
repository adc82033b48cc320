// Talks to the server, whose answer to any request is a stream of events, one line of JSON each.

const UNREACHABLE = "The server does not answer. Is pcsubq serve still running? Your work is kept.";
const TOO_LARGE = "That is more text than the page takes. For a long premise, run pcsubq ask -f FILE.";

/** One request at a time. A new one hangs up on the last, which stops its work on the server. */
export class Channel {
  #controller = new AbortController();

  /**
   * Sends `body` after `delay` milliseconds, and calls the handler that is named for each event,
   * and `end` after the last. No handler is called once the request is cancelled or replaced.
   */
  async send(path, body, handlers, delay = 0) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    for await (const event of events(path, body, signal)) {
      if (signal.aborted) return;
      handlers[event.event]?.(event);
    }
    if (!signal.aborted) handlers.end?.();
  }

  cancel() {
    this.#controller.abort();
  }
}

async function* events(path, body, signal) {
  try {
    const payload = body instanceof Blob ? body : JSON.stringify(body, wellFormed);
    const response = await fetch(path, { method: "POST", body: payload, signal });
    if (response.status === 413) return yield { event: "failure", message: TOO_LARGE };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      yield* lines.map((line) => JSON.parse(line));
    }
    if (rest) yield JSON.parse(rest);
  } catch {
    yield { event: "failure", message: UNREACHABLE, may_retry: true };
  }
}

// Half of a surrogate pair, as a careless paste can leave, has no place in UTF-8.
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** A function that says whether its arguments differ from those of its last call, or if told to `forget`. */
export function changeDetector() {
  let last;
  const hasChanged = (...values) => {
    const before = last;
    last = JSON.stringify(values);
    return last !== before;
  };
  return Object.assign(hasChanged, { forget: () => (last = undefined) });
}
