// Files with a right checksum and wrong contents, through all that a game does with an asset.
// SPALL_FUZZ_ROUNDS makes it longer.
import { createDestruction, fracture, loadAsset, loadRecipe, masonry } from 'spall';
import { DestructionView } from 'spall/three';
import { MeshStandardMaterial, PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { RAPIERS } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { HEADER_BYTES, seal } from './support/seal.js';

const ROUNDS = Number(process.env.SPALL_FUZZ_ROUNDS ?? 400);
const EXTREMES = [0, -1, 1e-300, 1e-30, 1e-9, 1e3, -1e6, 3e9, 1e30, NaN];

const TREE_ON_A_BRICK = {
  root: { maxBodies: 5, hitPoints: { threshold: 50 } },
  sources: [
    { rows: 1, columns: 1, size: [1, 0.5, 1], density: 2, bondHealth: 2, anchor: { below: 0 } },
    { mesh: 'box', pieces: 2, levels: [{ pieces: 2 }, { slices: [1, 0, 0] }] },
  ],
};

/** Where each section starts and ends, so that small ones are hit as often as large ones. */
function sectionsOf(file) {
  const sections = [];
  for (let at = HEADER_BYTES; at < file.length; at = sections.at(-1)[1])
    sections.push([at + 8, at + 8 + file.readUInt32LE(at + 4)]);
  return sections;
}

function mutate(sound, ids, random) {
  const [file, below] = [Buffer.from(sound), (end) => Math.floor(random() * end)];
  const sections = sectionsOf(file);
  for (let count = below(3); count >= 0; count--) {
    const [start, end] = sections[below(sections.length)];
    const [at, kind] = [start + below(end - start), below(7)];
    if (kind === 0) file[at] ^= 1 << below(8);
    else if (kind === 1) file[at] += below(5) - 2;
    else if (kind === 2) file[at] = below(256);
    else if (kind === 6) setParent(file, sections[1][0], ids[below(ids.length)], below(ids.length));
    else overwriteFloat(file, at, end, kind === 3 ? 'FloatLE' : 'DoubleLE', EXTREMES[below(EXTREMES.length)]);
  }
  return seal(file);
}

/** A chunk's parent follows its ID. */
function setParent(file, from, id, parent) {
  file[file.indexOf(String.fromCharCode(id.length) + id, from) + 1 + id.length] = parent;
}

/** Replaces the next bytes that look like a number of the model's size. */
function overwriteFloat(file, from, end, type, value) {
  for (let at = from; at + 8 <= end; at++) {
    const size = Math.abs(file[`read${type}`](at));
    if (size > 1e-4 && size < 3) return file[`write${type}`](value, at);
  }
}

function play(asset, rapier, options) {
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(rapier.ColliderDesc.cuboid(5, 0.5, 5).setTranslation(0, -0.5, 0));
  const destruction = createDestruction({ rapier, world });
  const view = new DestructionView(destruction);
  const entity = destruction.spawn(asset, options);
  view.bind(entity, new MeshStandardMaterial());
  for (let step = 0; step < 6; step++) {
    if (step === 1) destruction.impact({ position: [0.4, 0.9, 0], hitPoints: 250 });
    if (step === 2) destruction.impact({ position: [0, 0.4, 0], radius: 2, energy: 1e7, impulse: 50 });
    destruction.step();
    view.update(new PerspectiveCamera());
  }
  expect(entity.state().error).toBeUndefined();
  for (const each of [view, destruction]) each.dispose();
  world.free();
}

test.each([
  ['fractured', () => fracture(box(1, 1, 1, [0, 0.5, 0]), { pieces: 4 })],
  ['masonry', () => masonry({ rows: 2, columns: 2, size: [1, 1, 0.3], staggered: true })],
  ['recipe', () => loadRecipe(TREE_ON_A_BRICK, { meshes: { box: box(1, 0.5, 1, [0, 0.75, 0]) } })],
])('a lying %s file is refused, or does no harm', (_, make) => {
  const [sound, ids] = [make().toBytes(), make().chunks.map(({ id }) => id)];
  expect(seal(Buffer.from(sound)).equals(sound)).toBe(true);
  const [harm, outcomes] = [[], { played: 0, refused: 0 }];
  for (let seed = 0; seed < ROUNDS && harm.length < 5; seed++) {
    let asset;
    try {
      asset = loadAsset(mutate(sound, ids, seeded(seed)));
      play(asset, RAPIERS[seed % 2][1], { anchor: seed % 4 < 2 ? undefined : { below: 0.1 }, supportDepth: seed % 3 });
      outcomes.played++;
    } catch (error) {
      if (error.name === 'SpallError' && error.code !== 'kernel/crashed') outcomes.refused++;
      else harm.push(`seed ${seed}: ${error.stack.slice(0, 600)}`);
    }
    asset?.dispose();
  }
  expect(harm).toEqual([]);
  expect(Math.min(outcomes.played, outcomes.refused)).toBeGreaterThan(ROUNDS / 10);
});
