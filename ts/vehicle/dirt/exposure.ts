import { SPLASH } from '../../kernel/vehicle/dirt.js';
import type { Surface } from '../wheels/surfaces.js';
import type { Wheel } from '../wheels/wheels.js';

const NOTHING = new Float32Array(0);

/** What a car's wheels have thrown since its last update, as one splash for each. */
export class Exposure {
  isEmpty = true;
  private rows = NOTHING;

  /** `deposit` and `wash` are in full coats. */
  add({ index, hub, radius, heading }: Wheel, { color, clumping }: Surface, deposit: number, wash: number): void {
    const at = index * SPLASH.length;
    if (at >= this.rows.length) this.grow(at + SPLASH.length);
    const { rows } = this;
    rows.set([hub.x, hub.y - radius, hub.z, radius, heading.x, heading.z], at + SPLASH.point);
    rows[at + SPLASH.wash] += wash;
    rows[at + SPLASH.deposit] += deposit;
    this.isEmpty = false;
    if (!(rows[at + SPLASH.deposit] > 0)) return;
    const share = deposit / rows[at + SPLASH.deposit];
    for (let channel = 0; channel < 4; channel++) {
      const value = channel < 3 ? ((color >> (16 - 8 * channel)) & 255) / 255 : clumping;
      rows[at + SPLASH.look + channel] += share * (value - rows[at + SPLASH.look + channel]);
    }
  }

  /** The rows of the wheels that threw anything. */
  take(): Float32Array {
    const { rows } = this;
    let end = 0;
    for (let at = 0; at < rows.length; at += SPLASH.length) {
      if (rows[at + SPLASH.radius] === 0) continue;
      rows.copyWithin(end, at, at + SPLASH.length);
      end += SPLASH.length;
    }
    const taken = rows.slice(0, end);
    this.clear();
    return taken;
  }

  clear(): void {
    this.rows.fill(0);
    this.isEmpty = true;
  }

  private grow(length: number): void {
    const rows = new Float32Array(length);
    rows.set(this.rows);
    this.rows = rows;
  }
}
