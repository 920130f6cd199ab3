/**
 * C reads files and decodes images synchronously, and a browser does neither so. A load therefore runs in
 * rounds: whatever C asks for and is not ready fails, and is got ready, all at once, for the next round.
 * Only C knows what a font or scene refers to, and where to look for it.
 */
import { messageOf, QuoinError } from './error.js';
import { withoutExif } from './exif.js';
import { decodeImage, type Pixels } from './images.js';
import type { Pointer } from './wasm/exports.js';
import type { Runtime } from './wasm/runtime.js';
import { qn_web_answer } from './wasm/structs.js';

/** A name in a mounted pack, a URL, or a file's bytes. */
export type FileSource = string | URL | Blob | ArrayBuffer | ArrayBufferView;
/** An image file, or an image that the page already has. */
export type ImageSource = FileSource | ImageBitmapSource;

type Bytes = Uint8Array<ArrayBuffer>;
type Answer = Pixels | { readonly bytes: Uint8Array } | QuoinError;

const ABSENT = new QuoinError('not-found', 'there is no such file');
const NOT_READY = new QuoinError('io', 'it is not ready');
const encoder = new TextEncoder();

function resolveUrl(source: string | URL): URL {
  return new URL(source, typeof document === 'undefined' ? location.href : document.baseURI);
}

export async function readSource(source: FileSource): Promise<Bytes> {
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source))
    return new Uint8Array(source.buffer as ArrayBuffer, source.byteOffset, source.byteLength);
  const response = await fetchOk(source);
  return new Uint8Array(await response.arrayBuffer());
}

export async function fetchOk(url: string | URL): Promise<Response> {
  const response = await fetch(url).catch((thrown: unknown) => {
    throw new QuoinError('io', messageOf(thrown), String(url));
  });
  if (response.ok) return response;
  throw new QuoinError(
    response.status === 404 ? 'not-found' : 'io',
    `the server answered ${response.status}`,
    String(url),
  );
}

export function isUrl(source: ImageSource): source is string | URL {
  return typeof source === 'string' || source instanceof URL;
}

function isBytes(source: ImageSource): source is Exclude<FileSource, string | URL> {
  return source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source);
}

function unescapePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // A lone "%" is part of the name.
  }
}

/** The last part of a source's name, if it has one. */
export function baseName(source: ImageSource): string | undefined {
  if (source instanceof File) return source.name;
  if (!isUrl(source)) return undefined;
  const { pathname } = resolveUrl(source);
  return pathname.startsWith('/') ? unescapePath(pathname.slice(pathname.lastIndexOf('/') + 1)) : undefined;
}

async function inflate(bytes: Bytes): Promise<Answer> {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return { bytes: new Uint8Array(await new Response(stream).arrayBuffer()) };
}

/** FNV-1a, cut to the integers that engines keep unboxed. */
function hash(bytes: Uint8Array): number {
  let sum = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) sum = Math.imul(sum ^ (bytes[i] as number), 0x01000193);
  return sum >> 2;
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return i === a.length && i === b.length;
}

/** What the browser has made of some inputs, which are told apart by their bytes. */
class Conversions {
  readonly #byHash = new Map<number, { input: Bytes; output: Task }[]>();

  /** Calls `start` if these bytes are new. */
  get(input: Bytes, start: () => Task): Task {
    const key = hash(input);
    const alike = this.#byHash.get(key) ?? [];
    const known = alike.find((entry) => areEqual(entry.input, input));
    if (known) return known.output;
    const output = start();
    this.#byHash.set(key, [...alike, { input, output }]);
    return output;
  }
}

interface Task {
  answer: Answer;
}

let lastNumber = 0;

/** The files of one load. */
export class Load {
  readonly warnings: QuoinError[] = [];
  readonly pending: Promise<void>[] = [];
  readonly #files = new Map<string, Task>();
  /** The sites that the caller named, by how their files' names start. A file can lead to no other. */
  readonly #sites = new Map<string, string>();
  readonly #images = new Conversions();
  readonly #inflated = new Conversions();
  readonly #folder = `memory:${++lastNumber}/`;

  constructor(readonly isMounted: (name: string) => boolean) {}

  /** Gives a source a name in the store. Bytes that have no name of their own are called `fallback`. */
  name(source: ImageSource, fallback: string): string {
    if (typeof source === 'string' && this.isMounted(source)) return source;
    if (!isUrl(source) || !baseName(source)) return this.rename(source, baseName(source) ?? fallback);
    // Another query makes another file, in the same folder.
    const query = resolveUrl(source).search.replace(/[/\\.]/g, '_');
    return this.#addFile(this.nameOfUrl(source) + query, resolveUrl(source));
  }

  /** The same, with a last part of the caller's choosing. */
  rename(source: ImageSource, base: string): string {
    const name = this.#folder + base;
    if (isUrl(source) || isBytes(source)) return this.#addFile(name, source);
    // The file holds just its own name, which decodes to the picture.
    const token = encoder.encode(name);
    this.#images.get(token, () => this.#start(decodeImage(source)));
    return this.#addFile(name, token);
  }

  nameOfUrl(source: string | URL): string {
    const url = resolveUrl(source);
    const site = `${url.protocol}/${url.host}${url.host && '/'}`;
    this.#sites.set(site, `${url.protocol}//${url.host}/`);
    return site + unescapePath(url.pathname.slice(1));
  }

  #addFile(name: string, source: FileSource): string {
    this.#files.set(name, this.#start(readSource(source).then((bytes) => ({ bytes }))));
    return name;
  }

  #start(work: Promise<Answer>): Task {
    const task: Task = { answer: NOT_READY };
    const outcome = work.catch((thrown: unknown) =>
      thrown instanceof QuoinError ? thrown : new QuoinError('format', messageOf(thrown)),
    );
    this.pending.push(outcome.then((answer) => void (task.answer = answer)));
    return task;
  }

  #urlOf(name: string): string | undefined {
    for (const [site, url] of this.#sites)
      if (name.startsWith(site))
        return url + name.slice(site.length).split('/').map(encodeURIComponent).join('/');
    return undefined;
  }

  /** A file that has not been asked for is taken to exist, so that C tries no second place for it yet. */
  exists(name: string): boolean {
    const answer = this.#files.get(name)?.answer;
    if (!answer) return this.#urlOf(name) !== undefined;
    return !(answer instanceof QuoinError && answer.kind === 'not-found');
  }

  read(name: string): Answer {
    const url = this.#urlOf(name);
    if (url && !this.#files.has(name)) this.#addFile(name, url);
    return this.#files.get(name)?.answer ?? ABSENT;
  }

  decodeImage(file: Bytes): Answer {
    return this.#images.get(file, () => this.#start(decodeImage(withoutExif(file)))).answer;
  }

  inflate(stream: Bytes): Answer {
    return this.#inflated.get(stream, () => this.#start(inflate(stream))).answer;
  }
}

function transcode(text: Uint8Array, encoding: string): Answer {
  try {
    return { bytes: encoder.encode(new TextDecoder(encoding, { fatal: true }).decode(text)) };
  } catch (thrown) {
    return thrown instanceof RangeError
      ? new QuoinError('unsupported', `the browser does not know the encoding ${encoding}`)
      : new QuoinError('format', `is not valid ${encoding}`);
  }
}

/** Runs loads, and answers the hooks of wasm/host.c meanwhile. */
export class Loader {
  readonly imports = {
    exists: (_: Pointer, name: Pointer) => this.#current?.exists(this.#text(name)) ?? false,
    read: (out: Pointer, name: Pointer) => this.#reply(out, this.#current?.read(this.#text(name))),
    decodeImage: (out: Pointer, data: Pointer, size: number) =>
      this.#reply(out, this.#current?.decodeImage(this.#copy(data, size))),
    inflate: (out: Pointer, data: Pointer, size: number) =>
      this.#reply(out, this.#current?.inflate(this.#copy(data, size))),
    transcode: (out: Pointer, data: Pointer, size: number, encoding: Pointer) =>
      this.#reply(out, transcode(this.#copy(data, size), this.#text(encoding))),
    warn: (_: Pointer, error: Pointer) => {
      const warning = this.#runtime().readError(error);
      if (this.#current) this.#current.warnings.push(warning);
      else this.#warn(warning);
    },
  };
  readonly #runtime: () => Runtime;
  readonly #warn: (warning: QuoinError) => void;
  #current: Load | undefined;

  constructor(runtime: () => Runtime, warn: (warning: QuoinError) => void) {
    this.#runtime = runtime;
    this.#warn = warn;
  }

  begin(): Load {
    const { c, context, memory } = this.#runtime();
    return new Load((name) => memory.scope(() => !!c.qn_store_exists(context, memory.text(name))));
  }

  /** Calls `open` until it has lacked nothing. What it made in an earlier round goes to `release`. */
  async finish(load: Load, open: () => Pointer, release: (made: Pointer) => void): Promise<Pointer> {
    const runtime = this.#runtime();
    let made = 0;
    do {
      release(made);
      await Promise.all(load.pending.splice(0));
      load.warnings.length = 0;
      this.#current = load;
      try {
        made = runtime.memory.scope(open);
      } finally {
        this.#current = undefined;
      }
    } while (load.pending.length > 0);
    if (!made) {
      const error = runtime.readError();
      // So that trying again fetches again.
      runtime.c.qn_store_forget(runtime.context, 0);
      throw error;
    }
    for (const warning of load.warnings) this.#warn(warning);
    return made;
  }

  #text(at: Pointer): string {
    return this.#runtime().memory.readText(at);
  }

  #copy(data: Pointer, size: number): Bytes {
    return this.#runtime().memory.bytes.slice(data, data + size);
  }

  #reply(out: Pointer, answer: Answer = ABSENT): void {
    const { memory, c } = this.#runtime();
    const failed = answer instanceof QuoinError;
    const bytes = failed ? encoder.encode(answer.reason) : answer.bytes;
    // Nothing may be thrown through C.
    const data = c.malloc(bytes.length);
    if (data) memory.bytes.set(bytes, data);
    const outcome = failed ? { failure: answer.kind } : { failure: 'none' as const, ...answer };
    qn_web_answer.write(
      memory,
      out,
      data ? { ...outcome, data, size: bytes.length } : { failure: 'memory', data, size: 0 },
    );
  }
}
