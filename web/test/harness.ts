/** A browser, a server and a folder of assets for one file of tests, with the native command as the reference. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { launchChromium } from '../support/chromium.js';
import { CHECKOUT, serve, WEB } from '../support/server.js';
import type { Shot } from './kit.js';

export const assets = mkdtempSync(join(tmpdir(), 'quoin-web-'));
cpSync(join(CHECKOUT, 'tests/fixtures/scenes'), assets, { recursive: true });

export const site = await serve({ '/assets/': assets, '/': WEB });
const browser = await launchChromium();
after(async () => {
  await browser.close();
  site.close();
  rmSync(assets, { recursive: true });
});

export const PROSE = '欢迎来到游戏大厅，“AVATAR” wins 1,250 gold。（第三局）开始！';

/** Runs the native command among the assets. */
export function native(...words: string[]): string {
  return execFileSync(join(CHECKOUT, 'build/quoin'), words, { cwd: assets, encoding: 'utf8', stdio: 'pipe' });
}

export function bakeProseFont(output: string, ...options: string[]): void {
  const face = '/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc#2';
  native(
    'bake',
    face,
    '--size',
    '24',
    '--charset',
    'ascii',
    '--chars',
    `${PROSE}…`,
    '-o',
    output,
    ...options,
  );
}

/** Runs `work` on a new page, on which nothing may go uncaught. */
export async function withPage<T>(
  work: (page: Page) => Promise<T>,
  { path = '/test/', scale = 1 } = {},
): Promise<T> {
  const page = await browser.newPage({ deviceScaleFactor: scale });
  const uncaught: Error[] = [];
  page.on('pageerror', (error) => uncaught.push(error));
  try {
    await page.goto(site.url + path);
    const result = await work(page);
    assert.deepEqual(uncaught, []);
    return result;
  } finally {
    await page.close();
  }
}

/** Runs `work` inside a new page, where it sees `kit` and nothing of the test but `given`. */
export function inPage<T, Given = undefined>(
  work: (given: Given) => Promise<T>,
  given?: Given,
  scale = 1,
): Promise<T> {
  return withPage((page) => page.evaluate(work as (given: unknown) => Promise<T>, given), { scale });
}

export function shotOfPng(file: Buffer): Shot {
  const { width, height, data } = PNG.sync.read(file);
  const premultiplied = Buffer.from(
    data.map((byte, i) => (i % 4 === 3 ? byte : Math.round((byte * (data[i | 3] as number)) / 255))),
  );
  return { width, height, pixels: premultiplied.toString('base64') };
}

export function renderNatively(...words: string[]): Shot {
  native('render', ...words, '-o', 'reference.png');
  return shotOfPng(readFileSync(join(assets, 'reference.png')));
}

export function countPixels({ pixels }: Shot, rgba: number): number {
  const bytes = Buffer.from(pixels, 'base64');
  return bytes.filter((_, i) => i % 4 === 0 && bytes.readUInt32BE(i) === rgba).length;
}

/** Allows for the rounding of a GPU's filtering and blending, and for `disputed` pixels whose centres lie on an edge. */
export function assertSamePicture(
  actual: Shot | undefined,
  expected: Shot,
  tolerance = 2,
  disputed = 0,
): void {
  assert.ok(actual);
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const ours = Buffer.from(actual.pixels, 'base64');
  const theirs = Buffer.from(expected.pixels, 'base64');
  assert.ok(
    theirs.some((byte, i) => byte !== theirs[i % 4]),
    'the expected picture is blank',
  );
  const differs = (byte: number, i: number) => Math.abs(byte - (theirs[i] ?? byte)) > tolerance;
  const toNeighbours = [-1, 1, -actual.width, actual.width].map((pixels) => 4 * pixels);
  const wrong = new Set<string>();
  ours.forEach((byte, i) => {
    if (!differs(byte, i)) return;
    const place = `${(i >> 2) % actual.width},${Math.floor((i >> 2) / actual.width)}`;
    const isOnEdge = toNeighbours.some((step) => differs(theirs[i] as number, i + step));
    assert.ok(isOnEdge, `the pixel at ${place} differs, away from any edge`);
    wrong.add(place);
  });
  assert.ok(wrong.size <= disputed, `${wrong.size} pixels differ: ${[...wrong].slice(0, 30).join(' ')}`);
}
