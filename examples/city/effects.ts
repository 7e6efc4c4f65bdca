// Dust and fire. Spall's default rows are made for walls and props, and a building raises far more.
import { emitParticles, type FeedbackRow, feedback } from 'spall';
import { AdditiveBlending, Sprite, SpriteMaterial, type Vector3 } from 'three';
import { once } from '../props/materials.js';
import type { Level } from '../stage/level.js';
import { clouds } from '../stage/noise.js';
import { texture } from './surfaces.js';

const FLASH_STEPS = 22;

function rowsOf(substance: string, color: number): FeedbackRow[] {
  const breaking = { event: 'break', substance, sound: `${substance}-break`, pitch: 0.7 };
  const dust = { kind: 'dust', speed: 2.2, lifetime: 5, fadeTime: 4, opacity: 0.42, color } as const;
  return [
    { event: 'hit', substance, sound: `${substance}-hit`, pitch: 0.7, seconds: 0.4, fullStrength: 100_000 },
    { event: 'crumble', substance },
    { ...breaking, volume: 0.5 },
    { ...breaking, minStrength: 25_000, fullStrength: 600_000, effect: { ...dust, count: 5, size: 2.4 } },
  ];
}

export function raiseDust({ destruction }: Level): void {
  feedback(destruction, { contacts: false, rows: [...rowsOf('brick', 0xe6c8b0), ...rowsOf('concrete', 0xe8e0d2)] });
}

const fire = once(() =>
  texture(64, 64, (u, v) => {
    const heat = Math.max(0, 1 - 2 * Math.hypot(u - 0.5, v - 0.5)) * (0.3 + 1.4 * clouds(u, v, 6));
    return [heat ** 2, 0.45 * heat ** 3, 0.15 * heat ** 4];
  }),
);

/** What a charge looks like. */
export function explode(level: Level, position: Vector3, radius: number): void {
  const smoke = { count: 7, size: 1.4 * radius, speed: 10, lifetime: 4, fadeTime: 3.5, opacity: 0.55, color: 0xa89c90 };
  emitParticles(level.destruction, { kind: 'dust', position, radius: radius / 3, ...smoke });
  emitParticles(level.destruction, { kind: 'chip', position, count: 30, size: 0.18, speed: 20, lifetime: 2 });

  const material = new SpriteMaterial({
    map: fire(),
    blending: AdditiveBlending,
    depthWrite: false,
    rotation: position.x,
  });
  const flash = Object.assign(new Sprite(material), { renderOrder: 1 });
  flash.position.copy(position);
  level.add(flash);
  let age = 0;
  level.actions.add(function burn() {
    const share = ++age / FLASH_STEPS;
    flash.scale.setScalar(radius * (2 + 3 * Math.sqrt(share)));
    material.color.setScalar(14 * (1 - share) ** 2);
    if (share >= 1 && level.actions.delete(burn)) flash.removeFromParent().material.dispose();
  });
}
