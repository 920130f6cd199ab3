/** Usage: npm run --silent bench -- [--json] [PREFIX]. With no prefix it runs web.labels. */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchChromium } from '../support/chromium.js';
import { CHECKOUT, serve, WEB } from '../support/server.js';
import type * as Workloads from './workloads.js';

function family(name: string, path: Workloads.Workload['path']): [string, Workloads.Workload][] {
  return [4000, 40000].flatMap((count) =>
    [true, false].map((twoValues): [string, Workloads.Workload] => [
      `${name}/${count}-${twoValues ? 'two-values' : 'fresh'}`,
      { count, twoValues, path, frames: count > 4000 ? 7 : 31 },
    ]),
  );
}

const WORKLOADS: [string, Workloads.Workload][] = [
  ...family('web.labels', 'value'),
  ...family('web.array', 'array'),
  ...family('web.text', 'text'),
  ['web.crowd/100000-fresh', { count: 100000, twoValues: false, path: 'value', frames: 7 }],
];

const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
const prefix = positionals[0] ?? 'web.labels';
const chosen = WORKLOADS.filter(([name]) => name.startsWith(prefix));
if (chosen.length === 0) {
  console.error(`no benchmark starts with "${prefix}"`);
  process.exit(2);
}

const site = await serve({ '/font/': join(CHECKOUT, 'tests/fixtures/scenes/backpack'), '/': WEB });
const browser = await launchChromium();
try {
  const rows = [];
  for (const [name, workload] of chosen) {
    const page = await browser.newPage();
    await page.goto(`${site.url}/bench/`);
    const [ours, theirs] = (await page.evaluate(
      async ([module, given]) => ((await import(module)) as typeof Workloads).run(given),
      ['/build/bench/workloads.js', workload] as const,
    )) as [number, number];
    await page.close();
    rows.push({ name, peer: 'Phaser BitmapText', ours, theirs, unit: 'ms', ratio: theirs / ours });
    if (!values.json)
      console.log(
        `${name.padEnd(30)} ${ours.toFixed(3)} ms   Phaser ${theirs.toFixed(3)} ms   ratio ${(theirs / ours).toFixed(1)}`,
      );
  }
  if (values.json) console.log(JSON.stringify(rows, undefined, 2));
} finally {
  await browser.close();
  site.close();
}
