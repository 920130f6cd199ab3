/** The sweep's side in the page. */
import { type Label, type Labels, Quoin, type Renderer } from 'quoin';

type Job = (quoin: Quoin, renderer: Renderer, count: number, file: string) => Promise<void>;

const FRAMES = 5;

/** Each frame, `change` gets every label in turn, and may give another in its place. */
function labelJob(change: (label: Label, number: number, pool: Labels) => Label | undefined): Job {
  return async (quoin, renderer, count, file) => {
    const font = await quoin.loadFont(file);
    const pool = quoin.createLabels();
    let labels = Array.from({ length: count }, (_, i) => pool.add({ font, x: i % 600, value: i }));
    for (let frame = 1; frame <= FRAMES; frame++) {
      labels = labels.map((label, i) => change(label, (i * 7919 * frame) % 1000003, pool) ?? label);
      renderer.draw(pool);
    }
  };
}

const JOBS: Record<string, Job> = {
  async font(quoin, _renderer, _count, file) {
    await quoin.loadFont(file);
  },
  moving: labelJob((label, number) => {
    Object.assign(label, { value: number, y: number % 400, opacity: 0.5, order: number % 100 });
  }),
  texts: labelJob((label, number) => {
    label.text = `Player ${number} joined`;
  }),
  churn: labelJob((label, number, pool) => {
    const { style } = label;
    label.destroy();
    return pool.add({ ...style, value: number, size: 8 + (number % 50) });
  }),
  async scene(quoin, renderer, _count, file) {
    await quoin.mount(file);
    const scene = quoin.createScene();
    scene.instantiate(await quoin.loadPrefab('scene.csd'));
    renderer.draw(scene);
  },
};

/** Gives the size of the module's memory afterwards. */
export async function run(name: string, count: number, file: string): Promise<number> {
  const job = JOBS[name];
  if (!job) throw new Error(`there is no job "${name}"`);
  const quoin = await Quoin.load();
  const canvas = document.body.appendChild(document.createElement('canvas'));
  await job(quoin, quoin.createRenderer(canvas), count, file);
  return quoin.memoryBytes;
}
