/** The benchmark's side in the page. A frame's time runs from the first setter to the last WebGL call. */
import * as Phaser from 'phaser';
import { type Label, Quoin } from 'quoin';

export interface Workload {
  readonly count: number;
  /** 200 or 200000; otherwise a fresh number below a million. */
  readonly twoValues: boolean;
  /** How Quoin is given them: through each label's property, or as one array. */
  readonly path: 'value' | 'text' | 'array';
  readonly frames: number;
}

interface Contender {
  readonly gl: WebGLRenderingContext | WebGL2RenderingContext;
  frame(numbers: Int32Array): void;
  /** Shows the labels from `first` to before `end`, and hides the rest. */
  showOnly(first: number, end: number): void;
}

const WIDTH = 1024;
const HEIGHT = 640;
const FONT = '/font/digits.fnt';
const PAGE = '/font/digits.png';
const WARM_FRAMES = 30;
const CHECKED_LABELS = 200;

let seed = 7;
function random(): number {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return seed >>> 0;
}

function addCanvas(): HTMLCanvasElement {
  return document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }),
  );
}

async function startQuoin(
  { count, path }: Workload,
  places: readonly (readonly [number, number])[],
): Promise<Contender> {
  const quoin = await Quoin.load();
  const font = await quoin.loadFont(FONT);
  const pool = quoin.createLabels();
  const renderer = quoin.createRenderer(addCanvas());
  const group = pool.addGroup(path === 'array' ? count : 0, { font });
  const labels = path === 'array' ? group.labels : places.map(() => pool.add({ font }));
  labels.forEach((label, i) => ([label.x, label.y] = places[i] as [number, number]));
  return {
    gl: renderer.gl,
    frame(numbers) {
      if (path === 'array') group.setValues(numbers);
      else if (path === 'value')
        for (let i = 0; i < count; i++) (labels[i] as Label).value = numbers[i] as number;
      else for (let i = 0; i < count; i++) (labels[i] as Label).text = String(numbers[i]);
      renderer.draw(pool);
    },
    showOnly: (first, end) => labels.forEach((label, i) => (label.visible = i >= first && i < end)),
  };
}

/** Phaser reads the XML form of a .fnt. */
async function fontAsXml(): Promise<string> {
  const lines = (await (await fetch(FONT)).text())
    .split('\n')
    .filter((line) => /^(info|common|char|kerning) /.test(line));
  const elements = lines.map((line) => `<${line.replace(/ letter=.*/, '').replace(/=([^" ]+)/g, '="$1"')}/>`);
  return URL.createObjectURL(new Blob([`<font>${elements.join('')}</font>`]));
}

async function startPhaser(places: readonly (readonly [number, number])[]): Promise<Contender> {
  const xml = await fontAsXml();
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: WIDTH,
      height: HEIGHT,
      canvas: addCanvas(),
      transparent: true,
      banner: false,
      audio: { noAudio: true },
      render: { antialiasGL: false },
      scene: {
        preload(this: Phaser.Scene) {
          this.load.bitmapFont('digits', PAGE, xml);
        },
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
  // The benchmark steps the game itself, so as to time whole frames.
  await new Promise(requestAnimationFrame);
  scene.game.loop.stop();
  const labels = places.map(([x, y]) => scene.add.bitmapText(x, y, 'digits'));
  return {
    gl: (scene.game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl,
    frame(numbers) {
      for (let i = 0; i < labels.length; i++)
        (labels[i] as Phaser.GameObjects.BitmapText).setText(String(numbers[i]));
      scene.game.step(performance.now(), 1000 / 60);
    },
    showOnly: (first, end) => labels.forEach((label, i) => label.setVisible(i >= first && i < end)),
  };
}

/** Waits for the GPU, as the next frame of a game that keeps up would not have to. */
function readPicture({ gl }: Contender, width: number, height: number): Uint8Array {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** All the labels would hide each other, so the last few are compared. */
function checkPictures(contenders: readonly Contender[], numbers: Int32Array): void {
  const [ours, theirs] = contenders.map((contender) => {
    contender.showOnly(numbers.length - CHECKED_LABELS, numbers.length);
    contender.frame(numbers);
    return readPicture(contender, WIDTH, HEIGHT);
  }) as [Uint8Array, Uint8Array];
  const inked = ours.filter((byte) => byte > 0).length;
  const different = ours.filter((byte, i) => Math.abs(byte - (theirs[i] as number)) > 2).length;
  if (!inked || different)
    throw new Error(`the pictures differ in ${different} bytes; ${inked} of ours have ink`);
}

function median(times: number[]): number {
  return times.sort((a, b) => a - b)[times.length >> 1] as number;
}

/** The median milliseconds of a frame: Quoin's, and then Phaser's. */
export async function run(workload: Workload): Promise<number[]> {
  const { count, twoValues, frames } = workload;
  const places = Array.from(
    { length: count },
    () => [random() % (WIDTH - 50), random() % (HEIGHT - 12)] as const,
  );
  const contenders = [await startQuoin(workload, places), await startPhaser(places)];
  const numbers = new Int32Array(count);
  const times = contenders.map((): number[] => []);
  const warmFrames = Math.ceil((WARM_FRAMES * 4000) / count) + 2;
  for (let frame = -warmFrames; frame < frames; frame++) {
    for (let i = 0; i < count; i++)
      numbers[i] = twoValues ? (random() & 1 ? 200 : 200000) : random() % 1000000;
    for (const [i, contender] of contenders.entries()) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      contender.frame(numbers);
      if (frame >= 0) times[i]?.push(performance.now() - start);
      readPicture(contender, 1, 1);
    }
  }
  checkPictures(contenders, numbers);
  return times.map(median);
}
