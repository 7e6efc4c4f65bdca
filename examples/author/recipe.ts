// The page's fields, and the recipe that they stand for. What is on the screen is always built from that recipe.
import type { Field } from './form.js';

const choice = (label: string, choices: string[], heading?: string) => ({ label, value: choices[0], choices, heading });
const amount = (label: string, value: number, step?: number, heading?: string) => ({ label, value, step, heading });
const override = (label: string) => ({ label, value: undefined as number | undefined });

export const FIELDS = {
  pattern: choice('Pattern', ['voronoi', 'splinters', 'radial', 'slices'], 'Cut'),
  pieces: amount('Pieces', 40, 1),
  stretch: amount('Stretch', 8, 1),
  angularNoise: amount('Tilt, rad', 0.25, 0.05),
  children: amount('Cut each into', 1, 1),
  roughness: amount('Roughness', 0, 0.1),
  seed: amount('Seed', 0, 1),
  substance: choice('Substance', ['stone', 'concrete', 'brick', 'ceramic', 'wood', 'glass', 'ice', 'metal'], 'Matter'),
  density: override('Density, kg/m³'),
  toughness: override('Toughness, J/m²'),
  behavior: choice('Behavior', ['plain', 'stress', 'live', 'prop']),
  anchor: choice('Held by', ['height', 'picked pieces', 'world', 'nothing'], 'Anchors'),
  below: amount('Below, m', 0.05, 0.05),
  energy: amount('Energy, J', 0, 1000, 'Trial hit'),
  radius: amount('Radius, m', 0, 0.05),
  impulse: amount('Impulse, N·s', 0, 50),
} satisfies Record<string, Field>;

export type Choices = { [Name in keyof typeof FIELDS]: (typeof FIELDS)[Name]['value'] };

/** A change to one of these gives other pieces. */
export const CUT_FIELDS = ['pattern', 'pieces', 'stretch', 'angularNoise', 'children', 'roughness', 'seed'];
export const HIT_FIELDS = ['energy', 'radius', 'impulse'];

export function recipeOf(choices: Choices, meshName: string, picked: string[]): object {
  const { pattern, pieces, stretch, angularNoise, children, roughness, seed, density, toughness, behavior } = choices;
  const anchors: Record<string, unknown> = { height: { below: choices.below }, world: 'world' };
  // Until a piece is picked, it stands on its lowest ones.
  const held =
    choices.anchor === 'picked pieces' && (picked.length > 0 ? { anchor: { parts: picked } } : { body: 'fixed' });
  const root = {
    substance:
      (density ?? toughness) === undefined ? choices.substance : { base: choices.substance, density, toughness },
    ...(behavior !== 'plain' && { [behavior]: true }),
    ...(held || { anchor: anchors[choices.anchor] }),
    // A recipe's own cap would crumble the rest.
    maxBodies: Math.max(64, 4 * pieces * children),
  };
  const source = {
    id: 'model',
    mesh: meshName,
    pattern,
    pieces,
    ...(pattern === 'splinters' && { stretch }),
    ...(pattern === 'slices' && { angularNoise }),
    ...(children !== 1 && { levels: [{ pieces: children }] }),
    roughness,
    seed,
  };
  return { version: 1, root, sources: [source] };
}
