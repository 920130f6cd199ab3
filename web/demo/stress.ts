/** The stress test: labels that all change in every frame, set from typed arrays. */
import type { Font, LabelGroup, Labels, Quoin } from 'quoin';
import { paintDigits } from './digits.js';
import { byId, eachFrame } from './page.js';

const COLORS = [0xffd166, 0xff6b6b, 0x7ee0a3, 0x7cc4ff, 0xffffff];
const RISE = 60;
const REPORT_SECONDS = 0.5;

class Crowd {
  readonly group: LabelGroup;
  readonly #values: Int32Array;
  readonly #positions: Float32Array;
  /** Each falls from 1 to 0, and the label then starts again elsewhere. */
  readonly #opacities: Float32Array;
  readonly #canvas: HTMLCanvasElement;

  constructor(pool: Labels, font: Font, count: number, canvas: HTMLCanvasElement) {
    this.group = pool.addGroup(count, { font, size: 14, anchorX: 0.5 });
    this.group.labels.forEach((label, i) => (label.color = COLORS[i % COLORS.length] as number));
    this.#values = Int32Array.from({ length: count }, () => Math.random() * 1e5);
    this.#positions = new Float32Array(2 * count);
    this.#opacities = new Float32Array(count);
    this.#canvas = canvas;
  }

  step(seconds: number): void {
    const [values, positions, opacities] = [this.#values, this.#positions, this.#opacities];
    const { clientWidth, clientHeight } = this.#canvas;
    for (let i = 0; i < values.length; i++) {
      values[i] = ((values[i] as number) + 7919) % 100000;
      opacities[i] = (opacities[i] as number) - seconds / 2;
      positions[2 * i + 1] = (positions[2 * i + 1] as number) - seconds * RISE;
      if ((opacities[i] as number) > 0) continue;
      opacities[i] = 0.3 + 0.7 * Math.random();
      positions[2 * i] = Math.random() * clientWidth;
      positions[2 * i + 1] = Math.random() * (clientHeight + RISE);
    }
    this.group.setValues(values);
    this.group.setPositions(positions);
    this.group.setOpacities(opacities);
  }
}

export async function startStress(quoin: Quoin): Promise<void> {
  const canvas = byId('stress', HTMLCanvasElement);
  const count = byId('count', HTMLInputElement);
  const renderer = quoin.createRenderer(canvas);
  const pool = quoin.createLabels();
  const font = await paintDigits(quoin);
  const wanted = () => Math.min(Math.max(Math.floor(count.valueAsNumber) || 0, 0), Number(count.max));
  let crowd = new Crowd(pool, font, wanted(), canvas);
  count.addEventListener('change', () => {
    crowd.group.destroy();
    crowd = new Crowd(pool, font, wanted(), canvas);
  });

  let sums = { frames: 0, seconds: 0, work: 0 };
  eachFrame((seconds) => {
    const start = performance.now();
    crowd.step(seconds);
    renderer.draw(pool);
    sums.work += performance.now() - start;
    sums.seconds += seconds;
    sums.frames++;
    if (sums.seconds < REPORT_SECONDS) return;
    byId('work', HTMLOutputElement).value = (sums.work / sums.frames).toFixed(2);
    byId('interval', HTMLOutputElement).value = ((sums.seconds * 1000) / sums.frames).toFixed(1);
    sums = { frames: 0, seconds: 0, work: 0 };
  });
}
