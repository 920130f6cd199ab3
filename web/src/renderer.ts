import { QuoinError } from './error.js';
import type { Labels } from './labels.js';
import type { Scene } from './scene.js';
import type { Pointer } from './wasm/exports.js';
import { Resource, type Runtime } from './wasm/runtime.js';
import { qn_gl_target } from './wasm/structs.js';
import { put } from './wasm/types.js';
import { Device, type GlBridge } from './wasm/webgl.js';

export type Drawable = Labels | Scene;

export interface RendererOptions {
  /**
   * In a host's context, whether to put its GL state back after drawing, which is the default. Reading that
   * state waits for the GPU process, so turn it off if the host can be told to set its state afresh.
   */
  readonly restoreState?: boolean;
}

/** The framebuffer that is bound. By default it is the context's own. */
export interface Target {
  /** In device pixels. */
  readonly width?: number;
  readonly height?: number;
  /** Device pixels to a CSS pixel. */
  readonly scale?: number;
  /** For a texture that is laid out as images are. */
  readonly topRowFirst?: boolean;
}

function openContext(canvas: HTMLCanvasElement): WebGL2RenderingContext {
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (!gl) throw new QuoinError('unsupported', 'the canvas gives no WebGL 2 context');
  // Where CSS gives it no size, the canvas keeps the one that it has, instead of growing with its pixels.
  canvas.style.contain = 'size';
  canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
  return gl;
}

/** Draws with WebGL 2, on a canvas of its own or in a host's context. */
export class Renderer extends Resource {
  readonly gl: WebGL2RenderingContext;
  readonly #bridge: GlBridge;
  readonly #device: Device;
  readonly #ownCanvas: HTMLCanvasElement | undefined;
  readonly #listening = new AbortController();
  /** Of its own canvas, in CSS pixels, when that was last on the page. */
  #shownSize: [number, number];
  /** The qn_gl, made by the first draw that has a context. */
  #backEnd: Pointer = 0;

  /** @internal */
  constructor(
    runtime: Runtime,
    bridge: GlBridge,
    on: HTMLCanvasElement | WebGL2RenderingContext,
    options: RendererOptions,
  ) {
    const { c, context, error } = runtime;
    const isCanvas = 'getContext' in on;
    const gl = isCanvas ? openContext(on) : on;
    if (!('drawArraysInstanced' in (gl as object)))
      throw new QuoinError('unsupported', 'Quoin needs a WebGL 2 context');
    super(runtime, 'renderer', runtime.check(c.qn_draw_list_create(context, error)), (list) => {
      this.#listening.abort();
      bridge.run(this.#device, () => c.qn_gl_destroy(this.#backEnd));
      c.qn_draw_list_destroy(list);
    });
    this.gl = gl;
    this.#bridge = bridge;
    this.#device = new Device(gl, isCanvas ? 'alone' : options.restoreState === false ? 'reset' : 'restore');
    this.#ownCanvas = isCanvas ? on : undefined;
    this.#shownSize = [gl.canvas.width, gl.canvas.height];
    const onLoss = (event: Event) => {
      // Without this the browser never restores the context.
      event.preventDefault();
      if (this.#backEnd) c.qn_gl_context_lost(this.#backEnd);
      this.#device.forget();
    };
    gl.canvas.addEventListener('webglcontextlost', onLoss, { signal: this.#listening.signal });
  }

  /**
   * Draws each item over the one before. Its own canvas is first sized to the device's pixels and cleared.
   * While the context is lost it returns false; once that is restored, drawing goes on as before.
   * If a change to a label was refused, it draws all the rest and then throws.
   */
  draw(items: Drawable | readonly Drawable[], target: Target = {}): boolean {
    const { runtime, gl } = this;
    const { c, context, memory, error } = runtime;
    const list = this.address();
    if (gl.isContextLost()) return false;
    const scale = this.#ownCanvas
      ? this.#prepare(this.#ownCanvas, target.scale ?? devicePixelRatio)
      : (target.scale ?? this.#hostScale());
    runtime.check(c.qn_context_set_scale(context, scale, error));
    c.qn_draw_list_clear(list);
    const refusal = [items]
      .flat()
      .map((item) => item.addTo(runtime, list))
      .find(Boolean);
    const { width = gl.drawingBufferWidth, height = gl.drawingBufferHeight, topRowFirst } = target;
    const drawn = this.#bridge.run(this.#device, () =>
      memory.scope(() => {
        this.#backEnd ||= c.qn_web_gl_create(context, error);
        return (
          this.#backEnd &&
          c.qn_gl_draw(
            this.#backEnd,
            list,
            put(memory, qn_gl_target, { width, height, scale, top_row_first: topRowFirst }),
            error,
          )
        );
      }),
    );
    if (gl.isContextLost()) return false;
    runtime.check(drawn);
    if (refusal) throw refusal;
    return true;
  }

  /** Returns the scale to draw at: the browser may give fewer pixels than a very large canvas asks for. */
  #prepare(canvas: HTMLCanvasElement, scale: number): number {
    const { gl } = this;
    const { clientWidth, clientHeight } = canvas;
    if (clientWidth) this.#shownSize = [clientWidth, clientHeight];
    const [width, height] = this.#shownSize.map((side) => Math.max(Math.round(side * scale), 1)) as [
      number,
      number,
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.scissor(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    return (scale * gl.drawingBufferWidth) / width;
  }

  #hostScale(): number {
    const { canvas, drawingBufferWidth } = this.gl;
    return 'clientWidth' in canvas && canvas.clientWidth ? drawingBufferWidth / canvas.clientWidth : 1;
  }
}
