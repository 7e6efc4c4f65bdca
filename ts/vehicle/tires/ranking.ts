// Which tires flex, and how finely.

import { toWorld } from '../../base/pose.js';
import { TIME_SLACK } from '../../base/time.js';
import { vec } from '../../base/vector.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Settings } from '../../settings/definitions.js';
import type { Tire } from './tire.js';

const hub = vec();

/** The tires that have a place, with their levels. */
export function rank(tires: Iterable<Tire>, { settings, viewers }: Runtime, time: number): Map<Tire, number> {
  const places = new Map<Tire, number>();
  if (!settings['tires.enabled']) return places;
  const scope = settings['tires.scope'];
  const slack = 1 + settings['tires.hysteresis'];
  // One that flexes counts as nearer than it is, at the edge of the radius and of the budget alike.
  const nearness = ({ distance, level }: Tire): number => (level === undefined ? distance : distance / slack);
  const seenSince = time - settings['tires.onScreenTolerance'] - TIME_SLACK;
  const candidates: Tire[] = [];
  for (const tire of tires) {
    const { wheels, wheel } = tire;
    if (!wheel.isAttached || (scope === 'player' && !wheels.player)) continue;
    tire.distance = viewers.distanceTo(toWorld(wheels.car.body.pose, wheel.hub, hub));
    if (wheels.player) places.set(tire, levelOf(tire, settings));
    else if (scope === 'all' || nearness(tire) <= settings['tires.radius']) candidates.push(tire);
  }
  if (candidates.length > settings['tires.maxWheels']) {
    candidates.sort(
      (a, b) =>
        Number(b.wheels.seenAt >= seenSince) - Number(a.wheels.seenAt >= seenSince) || nearness(a) - nearness(b),
    );
    candidates.length = settings['tires.maxWheels'];
  }
  for (const tire of candidates) places.set(tire, levelOf(tire, settings));
  return places;
}

/** A tire keeps its level until it is past the grown limit, and takes a finer one only within the plain limit. */
function levelOf({ distance, level = 2 }: Tire, settings: Readonly<Settings>): number {
  const slack = 1 + settings['tires.hysteresis'];
  if (distance <= settings['tires.lodDistance1'] * (level <= 0 ? slack : 1)) return 0;
  return distance <= settings['tires.lodDistance2'] * (level <= 1 ? slack : 1) ? 1 : 2;
}
