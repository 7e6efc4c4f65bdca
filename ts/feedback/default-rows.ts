import type { ParticleEffect } from '../debris/particles/emit.js';
import type { SubstanceName } from '../settings/substances.js';
import type { FeedbackRow } from './table.js';

/** How much dust each raises, and its color. */
const DUST: Record<SubstanceName, [share: number, color: number]> = {
  glass: [0, 0],
  metal: [0, 0],
  ice: [0.35, 0xeaf4ff],
  ceramic: [0.4, 0xe6ddd0],
  wood: [0.45, 0xbfa47e],
  stone: [0.8, 0xb5b0a6],
  brick: [1, 0xb8a091],
  concrete: [1, 0xb8b4ac],
};

function rowsOf(substance: string, [share, color]: [number, number]): FeedbackRow[] {
  const dust = (count: number, size: number, speed: number, lifetime: number): ParticleEffect[] => {
    const look = {
      size: size * (0.4 + 0.6 * share),
      speed: speed * (0.4 + 0.6 * share),
      lifetime,
      fadeTime: 0.8 * lifetime,
      color,
      opacity: 0.25 + 0.25 * share,
    };
    return share > 0 ? [{ kind: 'dust', count: Math.ceil(count * share), ...look }] : [];
  };
  const hit = { event: 'hit', substance, sound: `${substance}-hit`, seconds: substance === 'metal' ? 1 : 0.4 };
  const hardHit = substance === 'glass' ? { sound: 'glass-crack', minStrength: 10, fullStrength: 200 } : {};
  return [
    { ...hit, minStrength: 0.3, fullStrength: 200, volume: 0.45, pitch: 1.15 },
    { ...hit, minStrength: 200, fullStrength: 3000, effect: dust(6, 0.55, 3, 2), ...hardHit },
    {
      event: 'break',
      substance,
      sound: `${substance}-break`,
      seconds: 1.5,
      fullStrength: 1500,
      effect: dust(14, 1, 3.5, 3.5),
    },
    {
      event: 'crumble',
      substance,
      sound: `${substance}-crumble`,
      seconds: 1.2,
      fullStrength: 1500,
      volume: 0.6,
      effect: dust(6, 0.8, 1.2, 2.5),
    },
  ];
}

export function defaultRows(): FeedbackRow[] {
  const roll = (substance: string, ...effect: ParticleEffect[]): FeedbackRow => {
    return { event: 'roll', substance, sound: `${substance}-roll`, fullStrength: 16, volume: 0.35, effect };
  };
  const cloud = { kind: 'dust', speed: 1.5, lifetime: 1.6, fadeTime: 1.4 } as const;
  const clods = { kind: 'chip', speed: 4, lifetime: 1.2, fadeTime: 0.4, radius: 0.12 } as const;
  return [
    ...Object.entries(DUST).flatMap(([substance, dust]) => rowsOf(substance, dust)),
    { event: 'scrape', sound: 'metal-scrape', fullStrength: 10, volume: 0.5 },
    { event: 'roll', sound: 'road-roll', fullStrength: 30, volume: 0.2 },
    roll('dust', { ...cloud, count: 18, size: 1.8, speed: 2.5, opacity: 0.5, color: 0xc4ab84 }),
    roll('mud', { ...clods, count: 110, size: 0.055, speed: 6.5, lifetime: 1, color: 0x4d3623 }),
    roll(
      'snow',
      { ...clods, count: 40, size: 0.035, color: 0xf4f8ff },
      { ...cloud, count: 14, size: 0.8, gravityScale: 0.15, color: 0xffffff },
    ),
    roll(
      'water',
      { ...clods, count: 160, size: 0.028, speed: 7, lifetime: 0.8, color: 0xdcefff },
      { ...cloud, count: 40, size: 1.1, speed: 7, lifetime: 0.7, fadeTime: 0.6, gravityScale: 0.6, color: 0xe8f4ff },
    ),
  ];
}
