// Glazes for vases. A canvas wraps around once, with the rim at its top. Its top row also colors the inside.
import { CanvasTexture, MeshPhysicalMaterial, SRGBColorSpace } from 'three';
import { hash } from '../stage/noise.js';
import { once } from './materials.js';

const [WIDTH, HEIGHT] = [1024, 512];

type Pen = CanvasRenderingContext2D;

function glaze(name: string, roughness: number, decorate: (pen: Pen) => void): () => MeshPhysicalMaterial {
  return once(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
    decorate(canvas.getContext('2d', { willReadFrequently: true }) as Pen);
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
    return new MeshPhysicalMaterial({ name, map, roughness, clearcoat: 1, clearcoatRoughness: roughness / 4 });
  });
}

function band(pen: Pen, color: string, top: number, height: number): void {
  pen.fillStyle = color;
  pen.strokeStyle = color;
  pen.fillRect(0, top, WIDTH, height);
}

/** Draws a motif `count` times around, with the origin at each place in turn. */
function around(pen: Pen, count: number, y: number, motif: (index: number) => void): void {
  for (let index = 0; index <= count; index++) {
    pen.setTransform(1, 0, 0, 1, (index * WIDTH) / count, y);
    motif(index % count);
  }
  pen.resetTransform();
}

/** Leaves that spread from the origin over an angle, centered on straight up. */
function fan(pen: Pen, count: number, angle: number, length: number, width: number): void {
  for (let index = 0; index < count; index++) {
    pen.save();
    pen.rotate(angle * ((index + 0.5) / count - 0.5));
    pen.fill(new Path2D(`M0 -5 Q${width} ${-0.75 * length} 0 ${-length} Q${-width} ${-0.75 * length} 0 -5`));
    pen.restore();
  }
}

function meander(pen: Pen, y: number): void {
  pen.lineWidth = 4;
  around(pen, 32, y, () => pen.stroke(new Path2D('M0 26 V0 H24 V17 H15 V9 H8 V26 H34')));
}

export const porcelain = glaze('porcelain', 0.25, (pen) => {
  band(pen, '#eef0ee', 0, HEIGHT);
  for (const top of [8, 112, 158, 396]) band(pen, '#1b3f9c', top, 6);
  meander(pen, 125);
  around(pen, 10, 112, () => fan(pen, 1, 0, 90, 52));
  around(pen, 18, 512, () => fan(pen, 1, 0, 104, 44));
  around(pen, 4, 280, () => pen.stroke(new Path2D('M0 0 C40 -150 90 -90 128 0 S216 150 256 0')));
  around(pen, 8, 280, (index) => {
    pen.translate(64, index % 2 ? -34 : 34);
    fan(pen, 11, 2 * Math.PI, 54, 19);
    pen.translate(0, index % 2 ? 108 : -108);
    fan(pen, 5, 2 * Math.PI, 26, 15);
  });
});

export const attic = glaze('attic', 0.5, (pen) => {
  band(pen, '#c4622d', 0, HEIGHT);
  for (const [top, height] of [
    [6, 100],
    [162, 6],
    [330, 8],
    [346, 60],
    [484, 28],
  ]) {
    band(pen, '#17110f', top, height);
  }
  meander(pen, 122);
  around(pen, 6, 314, () => fan(pen, 9, 1.7, 112, 15));
  around(pen, 24, 490, () => fan(pen, 1, 0, 80, 24));
});

export const celadon = glaze('celadon', 0.2, (pen) => {
  band(pen, '#0d4f58', 0, HEIGHT);
  for (let layer = 0; layer < 5; layer++) {
    pen.fillStyle = '#7fe0c455';
    pen.fillRect(0, 0, WIDTH, 60 + 50 * layer);
    around(pen, 32, 60 + 50 * layer, (index) => pen.fill(new Path2D(`M0 0 Q16 ${260 * hash(index, layer)} 32 0`)));
  }
  band(pen, '#d9b36a', 492, 20);
});

export const oxblood = glaze('oxblood', 0.18, (pen) => {
  band(pen, '#8e1420', 0, HEIGHT);
  for (const top of [4, 200, 330]) band(pen, '#e2b65c', top, 7);
  around(pen, 8, 268, () => fan(pen, 8, 2 * Math.PI, 44, 16));
});
