// The noises of ../dent-shader.ts and ../dirt-shader.ts, to the same numbers, so that a car looks the same under both.
import type { NodeKit } from '../../node-kit.js';
import type { Float, Vec3 } from './inputs.js';

export interface Noises {
  /** Three noises from 0 to 1. They are linear within a cell, so that light breaks on them in facets. */
  noise(place: Vec3): Vec3;
  /** Drops in a share of the cells of a grid. Positive inside one, and 1 at its center. */
  drops(place: Vec3, share: Float): Float;
  /** Turns a place, so that no cell lines up with the car. */
  askew(place: Vec3): Vec3;
}

export function noisesOf({ Fn, float, mat3, select, step, vec3 }: NodeKit): Noises {
  const inputs = [{ name: 'place', type: 'vec3' }];

  const hash = Fn(([place]: [Vec3]) => {
    const cell = place
      .mul(vec3(0.1031, 0.103, 0.0973))
      .fract()
      .toVar();
    cell.addAssign(cell.dot(cell.yxz.add(33.33)));
    return cell.xxy.add(cell.yxx).mul(cell.zyx).fract();
  }).setLayout({ name: 'spallHash', type: 'vec3', inputs });

  const noise = Fn(([place]: [Vec3]) => {
    const cell = place.floor().toVar();
    const share = place.sub(cell).toVar();
    const ranks = vec3(step(share.y, share.x), step(share.z, share.y), step(share.x, share.z)).toVar();
    const order = vec3(ranks.xy, ranks.z.min(float(2).sub(ranks.x).sub(ranks.y))).toVar();
    const most = share.x.max(share.y).max(share.z);
    const least = share.x.min(share.y).min(share.z);
    const middle = share.x.add(share.y).add(share.z).sub(most).sub(least);
    return hash(cell)
      .mul(most.oneMinus())
      .add(hash(cell.add(order.min(order.zxy.oneMinus()))).mul(most.sub(middle)))
      .add(hash(cell.add(order.max(order.zxy.oneMinus()))).mul(middle.sub(least)))
      .add(hash(cell.add(1)).mul(least));
  }).setLayout({ name: 'spallNoise', type: 'vec3', inputs });

  const drops = Fn(([place, share]: [Vec3, Float]) => {
    const cell = place.floor().toVar();
    const pick = hash(cell.add(17)).toVar();
    const size = pick.y.mul(0.26).add(0.2).toVar();
    const center = cell.add(0.5).add(pick.zxy.sub(0.5).mul(size.mul(2).oneMinus()));
    return select(pick.x.lessThan(share), place.distance(center).div(size).oneMinus(), float(-1));
  }).setLayout({ name: 'spallDrops', type: 'float', inputs: [...inputs, { name: 'share', type: 'float' }] });

  const turn = mat3(vec3(0.8, 0.36, -0.48), vec3(-0.6, 0.48, -0.64), vec3(0, 0.8, 0.6));
  return { noise: (place) => noise(place).toVar(), drops, askew: (place) => turn.mul(place) };
}
