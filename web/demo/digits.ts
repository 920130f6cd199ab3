import type { Font, Quoin } from 'quoin';

const CHARACTERS = '0123456789+-,';
const CELL = { width: 26, height: 32 };

/** An art font, from a strip that is painted here so that the page needs no file. */
export function paintDigits(quoin: Quoin): Promise<Font> {
  const strip = new OffscreenCanvas(CELL.width * CHARACTERS.length, CELL.height);
  const brush = strip.getContext('2d');
  if (!brush) throw new Error('there is no 2D canvas');
  Object.assign(brush, {
    font: 'bold 26px sans-serif',
    textAlign: 'center',
    fillStyle: 'white',
    lineWidth: 4,
    lineJoin: 'round',
  });
  Array.from(CHARACTERS).forEach((character, i) => {
    brush.strokeText(character, (i + 0.5) * CELL.width, 25);
    brush.fillText(character, (i + 0.5) * CELL.width, 25);
  });
  return quoin.fontFromStrip(strip, {
    characters: CHARACTERS,
    cellWidth: CELL.width,
    tight: true,
    widths: 'equal-digits',
    spacing: -3,
  });
}
