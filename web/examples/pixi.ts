/** Quoin's labels as one layer of a PixiJS stage: over the monsters, and under the banner. */
import { Application, Graphics, RenderContainer, type WebGLRenderer } from 'pixi.js';
import { Quoin } from 'quoin';
import { paintDigits } from '../demo/digits.js';

const app = new Application();
await app.init({
  preference: 'webgl',
  width: 640,
  height: 360,
  background: 0x232a3a,
  resolution: devicePixelRatio,
  autoDensity: true,
});
document.body.append(app.canvas);
const pixi = app.renderer as WebGLRenderer;

const quoin = await Quoin.load();
const font = await paintDigits(quoin);
const labels = quoin.createLabels();
// PixiJS can be told to set its GL state afresh, which is much cheaper than reading that state to restore it.
const renderer = quoin.createRenderer(pixi.gl, { restoreState: false });
const layer = new RenderContainer({
  render() {
    const { renderTarget, renderSurface } = pixi.renderTarget;
    renderer.draw(labels, { scale: renderTarget.resolution });
    pixi.resetState();
    pixi.renderTarget.bind({ target: renderSurface, clear: false });
  },
});

const monsters = [100, 210, 320, 430, 540].map((x) => ({
  body: new Graphics({ x, y: 230 }).circle(0, 0, 45).fill(0x3d8f5f),
  damage: labels.add({ font, x, anchorX: 0.5, color: 0xffd166, format: { plus: true, group: ',' } }),
}));
const banner = new Graphics().roundRect(40, 60, 560, 60, 12).fill(0x4a5672);
app.stage.addChild(...monsters.map(({ body }) => body), layer, banner);

app.ticker.add(({ lastTime }) => {
  monsters.forEach(({ damage }, i) => {
    const age = (lastTime / 3000 + i / monsters.length) % 1;
    damage.value = age * 20000;
    damage.y = 230 - age * 150;
  });
});
