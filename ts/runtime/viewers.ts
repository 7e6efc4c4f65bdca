import { invalid, readVector } from '../base/check.js';
import type { Vec3, Vec3Like } from '../base/vector.js';

/** Where the world is seen and heard from. */
export class Viewers {
  /** What the game set. Only these may steer anything that is hashed or saved, so that a run can be repeated. */
  given: readonly Vec3[] = [];
  private cameras: Vec3[] = [];

  set(positions: readonly Vec3Like[]): void {
    if (!Array.isArray(positions)) throw invalid('The viewers', 'an array of positions', positions);
    this.given = positions.map((position, index) => readVector(`viewers[${index}]`, position));
  }

  /** A view's camera stands in while the game has set none. */
  seeFrom(x: number, y: number, z: number): void {
    this.cameras[0] ??= { x, y, z };
    const [camera] = this.cameras;
    camera.x = x;
    camera.y = y;
    camera.z = z;
  }

  get first(): Vec3 | undefined {
    return this.given[0] ?? this.cameras[0];
  }

  /** To the nearest viewer, for culling what is cosmetic. With no viewer nothing is culled, so it is 0. */
  distanceTo({ x, y, z }: Vec3): number {
    const viewers = this.given.length > 0 ? this.given : this.cameras;
    let least = viewers.length > 0 ? Number.POSITIVE_INFINITY : 0;
    for (const viewer of viewers)
      least = Math.min(least, (viewer.x - x) ** 2 + (viewer.y - y) ** 2 + (viewer.z - z) ** 2);
    return Math.sqrt(least);
  }
}
