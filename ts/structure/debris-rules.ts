// How long an object's loose pieces stay.
import { checkOptions, invalid, isObject, NOT_NEGATIVE, readNumber, readOptionalNumber } from '../base/check.js';
import type { KernelAsset } from '../kernel/asset.js';
import type { Remnant } from './piece.js';

export interface DebrisTimes {
  /** Seconds until a loose piece is removed. 0 is never. Default: the setting `debris.lifetime`. */
  lifetime?: number;
  /** Seconds for which a removed piece is drawn fading. Default: the setting `debris.fadeTime`. */
  fadeTime?: number;
}

export interface DebrisOptions extends DebrisTimes {
  /** Pieces whose largest chunk is at one of these depths outlast the lifetime. The caps still hold for them. */
  exemptDepths?: readonly number[];
}

export interface DebrisRules {
  /** The instance's own come first, then a recipe source's, then the asset's. */
  readonly own: DebrisTimes;
  readonly bySource: ReadonlyMap<string, DebrisTimes>;
  readonly ofAsset: DebrisTimes;
  readonly exemptDepths: readonly number[];
}

export function readDebrisTimes(options: DebrisTimes, more: readonly string[] = []): DebrisTimes {
  checkOptions('debris', options, ['lifetime', 'fadeTime', ...(more as never[])]);
  return {
    lifetime: readOptionalNumber('debris.lifetime', options.lifetime, NOT_NEGATIVE),
    fadeTime: readOptionalNumber('debris.fadeTime', options.fadeTime, NOT_NEGATIVE),
  };
}

export function readDebrisRules(given: DebrisOptions = {}, asset: KernelAsset): DebrisRules {
  const { debris = {}, sourceDebris = {} } = asset.defaults.options as {
    debris?: DebrisOptions;
    sourceDebris?: object;
  };
  const [own, ofAsset] = [given, debris].map((options) => readDebrisTimes(options, ['exemptDepths']));
  const depths = given.exemptDepths ?? debris.exemptDepths ?? [];
  if (!Array.isArray(depths)) throw invalid('debris.exemptDepths', 'an array of depths', depths);
  if (!isObject(sourceDebris)) throw invalid("The asset's sourceDebris", 'an object', sourceDebris);
  return {
    own,
    bySource: new Map(Object.entries(sourceDebris).map(([id, times]) => [id, readDebrisTimes(times as DebrisTimes)])),
    ofAsset,
    exemptDepths: Array.from(depths, (depth, at) =>
      readNumber(`debris.exemptDepths[${at}]`, depth, { min: 0, integer: true }),
    ),
  };
}

/** The longest that any chunk of the pieces asks for. Undefined if all follow the world, whose value is `setting`. */
export function longest(name: keyof DebrisTimes, pieces: Iterable<Remnant>, setting: number): number | undefined {
  let most = -1;
  let followsWorld = false;
  for (const piece of pieces) {
    const { asset, plan } = piece.entity;
    const { own, bySource, ofAsset } = plan.debris;
    if (name === 'lifetime' && isExempt(piece)) return 0;
    const isBySource = own[name] === undefined && bySource.size > 0;
    for (let at = 0; at < (isBySource ? piece.leaves.length : 1); at++) {
      const times = isBySource ? bySource.get(asset.leaf(piece.leaves[at]).id.replace(/\/.*|~\d+$/, '')) : own;
      const seconds = times?.[name] ?? ofAsset[name];
      if (seconds === undefined) followsWorld = true;
      else most = Math.max(most, lengthOf(name, seconds));
    }
  }
  if (most < 0) return undefined;
  if (followsWorld) most = Math.max(most, lengthOf(name, setting));
  return most === Infinity ? 0 : most;
}

function lengthOf(name: keyof DebrisTimes, seconds: number): number {
  return name === 'lifetime' && seconds === 0 ? Infinity : seconds;
}

function isExempt({ entity: { asset, plan }, leaves }: Remnant): boolean {
  const { exemptDepths } = plan.debris;
  if (plan.prop?.persistent) return true;
  if (exemptDepths.length === 0) return false;
  const depth = asset.tree.coarsest(leaves).reduce((least, at) => Math.min(least, asset.chunks[at].depth), Infinity);
  return exemptDepths.includes(depth);
}
