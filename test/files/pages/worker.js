import { fracture, fractureAsync } from 'spall';
import { knot } from '../../support/shapes.js';

export async function fractureBothWays(options) {
  const shares = [];
  // With no init() before it.
  const asset = await fractureAsync(knot(), { ...options, onProgress: (share) => shares.push(share) });
  return { hashes: [asset.hash, fracture(knot(), options).hash], shares, isIsolated: crossOriginIsolated };
}

export async function failThenSucceed() {
  const controller = new AbortController();
  const outcomes = await Promise.allSettled([
    fractureAsync(knot(), { pieces: 1000, signal: controller.signal, onProgress: () => controller.abort() }),
    fractureAsync(knot(), { pieces: -1 }),
    fractureAsync(knot()),
  ]);
  return outcomes.map(({ status, reason }) => reason?.name ?? status);
}
