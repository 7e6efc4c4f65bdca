// What the commands say of a model or an asset: an object for --json, and the same object as lines for people.
import { Box3 } from 'three';
import { type Asset, SharedAsset } from '../assets/asset.js';
import { fracture } from '../assets/fracture.js';
import { flagName } from './flags.js';
import type { Made } from './make-asset.js';
import { type Model, partsOf } from './models/read-model.js';
import { printable } from './terminal.js';

export type Summary = Record<string, unknown>;

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

function boundsOf(positions: Float32Array[]): Summary {
  const { min, max } = positions.reduce((all, values) => all.union(new Box3().setFromArray(values)), new Box3());
  return { size: max.clone().sub(min).toArray(), min: min.toArray(), max: max.toArray() };
}

export function summarizeAsset(asset: Asset, surfaces?: Made['surfaces']): Summary {
  const { chunks, leaves, interiorMaterialIndex } = asset;
  const { defaults } = SharedAsset.kernelOf(asset);
  const names = surfaces && Array.from({ length: interiorMaterialIndex }, (_, index) => surfaces[index]?.name ?? '');
  return {
    hash: asset.hash,
    chunks: chunks.length,
    leaves: leaves.length,
    levels: 1 + leaves.reduce((deepest, { depth }) => Math.max(deepest, depth), 0),
    bonds: asset.bonds.length,
    triangles: total(leaves.map(({ mesh }) => mesh.indices.length / 3)),
    hulls: total(leaves.map(({ hulls }) => hulls.length)),
    volume: total(leaves.map(({ volume }) => volume)),
    ...boundsOf(leaves.map(({ mesh }) => mesh.positions)),
    attributes: Object.keys(chunks[0].mesh.attributes),
    materials: names,
    interiorMaterialIndex,
    anchoredLeaves: defaults.leaves.filter(({ isAnchored }) => isAnchored).length,
    spawnOptions: defaults.options,
    repairs: asset.repairs,
  };
}

/** `volume` and `repairs` are what a cook with the default options would find. */
export function summarizeModel(model: Model): Summary {
  const { mesh } = model;
  const whole = fracture(mesh, { pieces: 1 });
  const summary = {
    format: model.format,
    triangles: mesh.indices.length / 3,
    vertices: mesh.positions.length / 3,
    volume: total(whole.leaves.map(({ volume }) => volume)),
    ...boundsOf([mesh.positions]),
    attributes: Object.keys(mesh.attributes).sort(),
    materials: model.materials.map(({ name }) => name),
    parts: partsOf(model).map(({ id }) => id),
    repairs: whole.repairs,
  };
  whole.dispose();
  return summary;
}

const MOST_LISTED = 12;
const wordsOf = (key: string): string => flagName(key).replaceAll('-', ' ');

function show(value: unknown): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
  if (typeof value === 'string') return printable(value).replaceAll('\n', ' ') || '(unnamed)';
  if (!Array.isArray(value)) return printable(JSON.stringify(value));
  const more = value.length > MOST_LISTED ? ` and ${value.length - MOST_LISTED} more` : '';
  return value.slice(0, MOST_LISTED).map(show).join(', ') + more || 'none';
}

export function formatSummary({ repairs, ...rest }: Summary): string {
  const { shells, ...counts } = repairs as Record<string, number>;
  const made = Object.entries(counts).flatMap(([kind, count]) => (count > 0 ? [`${wordsOf(kind)}: ${count}`] : []));
  const rows = Object.entries({ ...rest, shells, repairs: made }).filter(
    ([, value]) => value !== undefined && JSON.stringify(value) !== '{}',
  );
  return rows.map(([key, value]) => `${wordsOf(key).padEnd(25)}${show(value)}`).join('\n');
}
