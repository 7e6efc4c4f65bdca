import { CanvasTexture, MeshPhysicalMaterial, SRGBColorSpace } from 'three';

/** The paint covers this many meters along the car, and over it from sill to sill. */
export const [PAINT_LENGTH, PAINT_GIRTH] = [4.8, 3.2];
const PIXELS_PER_METER = 220;

export interface Livery {
  color: string;
  stripes: string;
  number: number;
}

/** In meters: x runs forward from the middle of the car, and y down either side from the top. */
function painted(draw: (pen: CanvasRenderingContext2D, side: number) => void, color: string): MeshPhysicalMaterial {
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width: PAINT_LENGTH * PIXELS_PER_METER, height: PAINT_GIRTH * PIXELS_PER_METER });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.fillStyle = color;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const side of [1, -1]) {
    pen.setTransform(PIXELS_PER_METER, 0, 0, side * PIXELS_PER_METER, canvas.width / 2, canvas.height / 2);
    draw(pen, side);
  }
  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4, flipY: false });
  return new MeshPhysicalMaterial({ map, metalness: 0.35, roughness: 0.38, clearcoat: 1, clearcoatRoughness: 0.08 });
}

export function paints({ color, stripes, number }: Livery): Record<'shell' | 'roof', MeshPhysicalMaterial> {
  function drawStripes(pen: CanvasRenderingContext2D): void {
    pen.fillStyle = stripes;
    pen.fillRect(-3, 0.04, 6, 0.2);
    pen.fillRect(-3, 0.27, 6, 0.025);
  }

  function drawShell(pen: CanvasRenderingContext2D, side: number): void {
    drawStripes(pen);
    pen.fillStyle = '#f2efe6';
    pen.beginPath();
    pen.arc(0.1, 1.16, 0.21, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = '#15161a';
    pen.translate(0.1, 1.17);
    pen.scale(side / 100, 1 / 100);
    Object.assign(pen, { font: 'bold 27px sans-serif', textAlign: 'center', textBaseline: 'middle' });
    pen.fillText(`${number}`, 0, 0, 32);
  }

  return { shell: painted(drawShell, color), roof: painted(drawStripes, color) };
}
