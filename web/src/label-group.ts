import { QuoinError } from './error.js';
import type { Label } from './label.js';
import { BLOCK_CAPACITY, type LabelBlock, Mark } from './label-block.js';

/** The typed arrays that a group takes. It copies them, so they stay the caller's to reuse. */
export type NumberArray =
  Float64Array | Float32Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

type Column = 'values' | 'positions' | 'scales' | 'rotations' | 'opacities' | 'colors';

/** A fixed number of labels that are set from arrays, with an item or a pair for each label. */
export class LabelGroup {
  readonly labels: readonly Label[];
  #blocks: readonly LabelBlock[] | undefined;
  readonly #release: (blocks: readonly LabelBlock[]) => void;

  /** @internal */
  constructor(
    labels: readonly Label[],
    blocks: readonly LabelBlock[],
    release: (blocks: readonly LabelBlock[]) => void,
  ) {
    this.labels = labels;
    this.#blocks = blocks;
    this.#release = release;
  }

  get destroyed(): boolean {
    return !this.#blocks || this.labels[0]?.destroyed === true;
  }

  /** Destroys its labels. Does nothing the second time. */
  destroy(): void {
    if (!this.destroyed) this.#release(this.#live());
    this.#blocks = undefined;
  }

  setValues(values: NumberArray): void {
    this.#set('values', 1, values, Mark.Value, Mark.Text);
  }

  setTexts(texts: readonly string[]): void {
    this.#checkLength(texts.length, 1);
    this.labels.forEach((label, i) => (label.text = texts[i] as string));
  }

  /** x and y of each. */
  setPositions(positions: NumberArray): void {
    this.#set('positions', 2, positions, Mark.Position);
  }

  /** x and y of each. */
  setScales(scales: NumberArray): void {
    this.#set('scales', 2, scales, Mark.Scale);
  }

  setRotations(degrees: NumberArray): void {
    this.#set('rotations', 1, degrees, Mark.Rotation);
  }

  setOpacities(opacities: NumberArray): void {
    this.#set('opacities', 1, opacities, Mark.Opacity);
  }

  /** Red, green, blue and alpha of each. */
  setColors(colors: Uint8Array | Uint8ClampedArray): void {
    this.#checkLength(colors.length, 4);
    const aligned = colors.byteOffset % 4 ? colors.slice() : colors;
    this.#set(
      'colors',
      1,
      new Uint32Array(aligned.buffer, aligned.byteOffset, this.labels.length),
      Mark.Color,
    );
  }

  #live(): readonly LabelBlock[] {
    if (!this.#blocks || this.destroyed) throw new QuoinError('handle', 'the group was destroyed');
    return this.#blocks;
  }

  #checkLength(length: number, width: number): void {
    const count = this.labels.length;
    if (length !== count * width)
      throw new QuoinError('argument', `${count} labels need an array of ${count * width}, not ${length}`);
  }

  #set(column: Column, width: number, items: NumberArray, mark: Mark, cleared?: Mark): void {
    this.#checkLength(items.length, width);
    const step = BLOCK_CAPACITY * width;
    this.#live().forEach((block, i) => {
      block[column].set(items.subarray(i * step, (i + 1) * step));
      block.markAll(mark, cleared);
    });
  }
}
