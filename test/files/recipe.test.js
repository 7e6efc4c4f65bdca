import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { loadAsset, loadRecipe, masonry } from 'spall';
import { Box3, Euler, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { fieldsOf } from '../../ts/recipe/read-recipe.ts';
import { parseTypedJson } from '../../ts/recipe/typed-json.ts';
import { backwardArea, isClosed, sum, volumeOf } from '../support/measure.js';
import { range, seeded } from '../support/random.js';
import { createScene, failure, RAPIER } from '../support/scene.js';
import { box } from '../support/shapes.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const GATE = read('stored/gate-v1.recipe.json');
const meshes = { 'beam.obj': box(2.5, 0.4, 0.5, [0, 0.2, 0]) };
const gate = (text = GATE) => loadRecipe(text, { meshes });
const sourceOf = (id) => id.split('/')[0];
const brick = { rows: 1, columns: 1, size: [1, 1, 1] };

describe.each([
  ['the stored version-1 recipe', gate],
  ['the same, cooked and loaded', () => loadAsset(gate().toBytes())],
])('%s', (_, make) => {
  test('has each source in its place, with its materials', () => {
    const { leaves, interiorMaterialIndex } = make();
    const describeSource = (id) => {
      const own = leaves.filter((leaf) => sourceOf(leaf.id) === id);
      const { min, max } = new Box3().setFromArray(own.flatMap(({ mesh }) => [...mesh.positions]));
      const materials = new Set(own.flatMap(({ mesh }) => mesh.groups.map((group) => group.materialIndex)));
      return [own.length, [...min, ...max].map((value) => Number(value.toFixed(4)) + 0), [...materials].sort()];
    };
    expect(describeSource('left')).toEqual([4, [-1.25, 0, -0.25, -0.75, 2, 0.25], [0]]);
    expect(describeSource('right')).toEqual([4, [0.75, 0, -0.25, 1.25, 2, 0.25], [0]]);
    expect(describeSource('lintel')).toEqual([5, [-1.25, 2, -0.25, 1.25, 2.4, 0.25], [1, 3]]);
    expect(describeSource('wing')).toEqual([5, [0.75, 0.5, 0.25, 1.25, 1.5, 1.25], [2]]);
    expect(interiorMaterialIndex).toBe(3);
    for (const { mesh, volume } of leaves) {
      expect(isClosed(mesh)).toBe(true);
      expect(volumeOf(mesh)).toBeCloseTo(volume, 5);
    }
  });

  test('bonds the sources that touch, over the area that they share', () => {
    const areas = {};
    for (const { a, b, area } of make().bonds.filter(({ a, b }) => sourceOf(a) !== sourceOf(b))) {
      const pair = [a, b].map(sourceOf).sort().join();
      areas[pair] = (areas[pair] ?? 0) + area;
    }
    const near = (area) => expect.closeTo(area, 3);
    expect(areas).toEqual({ 'left,lintel': near(0.25), 'lintel,right': near(0.25), 'right,wing': near(0.5) });
  });

  test('spawns with its anchors, bond health and joules', () => {
    const { destruction, run, bodiesOf } = createScene(RAPIER, { floor: false });
    const entity = destruction.spawn(make());
    const standsAfter = (position, energy) => {
      destruction.impact({ position, radius: 0.01, energy });
      run(2);
      return bodiesOf(entity).every((body) => body.isFixed());
    };
    run(1);
    // The wing's top corner has two bonds of 1 health, at 500 joules each.
    expect(standsAfter([1, 1.4, 1.2], 950)).toBe(true);
    expect(standsAfter([1, 1.4, 1.2], 100)).toBe(false);
  });

  test("has each source's density, and takes an instance's options over its own", () => {
    const { destruction, run, massOf } = createScene();
    const entity = destruction.spawn(make(), { body: 'dynamic' });
    run(1);
    expect(massOf(entity)).toBeCloseTo(2 * 0.5 * 2000 + 0.5 * 1900 + 0.5 * 1000, 0);
  });
});

test('maxBodies is 64 unless the root says otherwise', () => {
  const looseBodies = (root) => {
    const { destruction, run, bodiesOf } = createScene(RAPIER, { gravity: 0 });
    const entity = destruction.spawn(loadRecipe({ root, sources: [{ rows: 10, columns: 10, size: [2, 2, 0.2] }] }));
    run(1);
    destruction.impact({ position: [0, 1, 0], radius: 5, energy: 1e9 });
    run(10);
    return bodiesOf(entity).length;
  };
  expect([looseBodies(undefined), looseBodies({ maxBodies: 7 })]).toEqual([64, 7]);
});

test.each([
  [0, 4],
  [0.25, 4],
  [0.26, 8],
])('an anchor below %f holds the same %i bricks as in spawn()', (below, count) => {
  const { destruction, run } = createScene();
  const wall = { rows: 4, columns: 4, size: [2, 1, 0.3] };
  const entities = [
    destruction.spawn(loadRecipe({ sources: [{ ...wall, anchor: { below } }] })),
    destruction.spawn(masonry(wall), { position: [9, 0, 0], anchor: { below } }),
  ];
  run(1);
  expect(entities.map((entity) => entity.bonds().filter(({ b }) => b === null).length)).toEqual([count, count]);
});

test('a bond between two sources has the lesser of their health, at 1,000 joules each', () => {
  const { destruction, run, bodiesOf } = createScene(RAPIER, { floor: false });
  const base = { ...brick, bondHealth: 3, anchor: { below: 0 } };
  const entity = destruction.spawn(loadRecipe({ sources: [base, { ...brick, position: [0, 1, 0], bondHealth: 9 }] }));
  const bodiesAfter = (energy) => {
    run(1);
    destruction.impact({ position: [0, 1.9, 0], radius: 0.01, energy });
    run(1);
    return bodiesOf(entity).length;
  };
  expect([bodiesAfter(2950), bodiesAfter(100)]).toEqual([1, 2]);
});

test('a source turns as a three.js object does, normals and inertia too', () => {
  const angles = [0.3, -1.1, 2];
  const source = { mesh: 'bar', pieces: 2, scale: 2, rotation: angles };
  const { leaves, bonds } = loadRecipe({ sources: [source] }, { meshes: { bar: box(3, 0.1, 0.1, [2, 0, 0]) } });
  const axis = new Vector3(1, 0, 0).applyEuler(new Euler(...angles));
  expect(sum(leaves.map(({ volume, centroid }) => volume * axis.dot(centroid)))).toBeCloseTo(4 * 8 * 0.03, 4);
  expect(Math.abs(axis.dot(bonds[0].normal))).toBeGreaterThan(0.9);
  for (const { mesh, inertia, volume } of leaves) {
    expect(backwardArea(mesh, 0) + backwardArea(mesh, 1)).toBe(0);
    const aboutAxis = sum(
      inertia.map((value, at) => value * axis.getComponent(at % 3) * [...axis][Math.floor(at / 3)]),
    );
    expect(aboutAxis / volume).toBeCloseTo((2 * 0.2 ** 2) / 12, 3);
  }
});

test('levels stay a tree, and bricks get the attributes that only a mesh has', () => {
  const colored = { ...box(), attributes: { color: { array: new Float32Array(72).fill(0.5), itemSize: 3 } } };
  const sources = [
    { ...brick, position: [0, 0.5, 0] },
    { mesh: 'colored', pieces: 2, levels: [{ pieces: 2 }] },
  ];
  const { chunks } = loadRecipe({ sources }, { meshes: { colored } });
  expect(chunks.map(({ id, parent }) => `${parent}>${id}`).slice(0, 4)).toEqual([
    'null>0/brick-0-0',
    'null>1/0',
    'null>1/1',
    '1/0>1/0/0',
  ]);
  expect(chunks.map(({ mesh }) => Object.keys(mesh.attributes).join())).toEqual(range(7).map(() => 'color,normal,uv'));
  expect(new Set(chunks[0].mesh.attributes.color.array)).toEqual(new Set([1]));
});

test('gap says how far apart two sources may be', () => {
  const sources = [brick, { ...brick, position: [1.1, 0, 0] }];
  expect([undefined, 0.2].map((gap) => loadRecipe({ gap, sources }).bonds.length)).toEqual([0, 1]);
});

test.each([
  ['with a byte-order mark', `\uFEFF${GATE}`],
  ['with CRLF', GATE.replaceAll('\n', '\r\n')],
  ['with CR', GATE.replaceAll('\n', '\r')],
  ['as bytes', Buffer.from(`\uFEFF${GATE}`)],
  ['as UTF-16', Buffer.from(`\uFEFF${GATE}`, 'utf16le')],
  ['already parsed', parseTypedJson(GATE).value],
])('a recipe %s is the same', (_, recipe) => {
  expect(gate(recipe).hash).toBe(gate().hash);
});

test.each([
  ['"version": 1,', '"version": 1', /^recipe\/syntax: Line 5: Expected "," or "}", but found "root"/],
  ['"pieces"', "'pieces'", /^recipe\/syntax: Line 15: .*straight double quotes/],
  ['"beam.obj"', '"models\\wall.obj"', /^recipe\/syntax: Line 15: .*backslash/],
  ['"pieces": 5', '"pieces": 5, "pieces": 6', /^recipe\/syntax: Line 15: "pieces" is given twice/],
  ['alone. */', 'alone.', /^recipe\/syntax: Line 16: .*comment/],
  ['"bondHealth": 3', '"bondHelth": 3', /^recipe\/invalid: Line 9, in sources\[0\]: .*Did you mean "bondHealth"/],
  ['"rows": 2', '"rows": 2.5', /^recipe\/invalid: Line 18, in sources\[3\]: rows must be a whole number/],
  ['"density": 1000', '"density": "1000"', /^recipe\/invalid: Line 19, in sources\[3\]: density/],
  ['"below": 0', '"below": -1', /^recipe\/invalid: Line 9, in sources\[0\]: anchor.below must be at least 0/],
  ['1.5707963267948966', '90', /^recipe\/invalid: Line 19, .*radians/],
  ['"right"', '"left"', /^recipe\/invalid: Line 12, in sources\[1\]: id "left" is taken/],
  ['"brick"', '"brik"', /^recipe\/invalid: Line 5, in root: substance .*Did you mean "brick"/],
  ['beam.obj', 'beams.obj', /^recipe\/missing-mesh: Line 15, in sources\[2\]: .*Did you mean "beam.obj"/],
  ['"version": 1', '"version": 2, "next": 1', /^file\/newer: Line 4: /],
  ['"rows": 2', '"rows": 200000', /^limit\/exceeded: Line 17, in sources\[3\]/],
])('%s as %s is refused, with its line', (right, wrong, message) => {
  const text = GATE.replace(right, wrong);
  expect(failure(() => gate(text))).toMatch(message);
  expect(failure(() => gate(text.replaceAll('\n', '\r\n')))).toMatch(message);
});

describe('the schema', () => {
  const schema = JSON.parse(read('../../schema/recipe.schema.json'));
  const accepts = new Ajv({ strict: false }).compile(schema);

  test.each(['recipe', 'root', 'mesh', 'masonry'])('lists the fields that a %s may have', (part) => {
    expect(Object.keys((schema.definitions[part] ?? schema).properties).sort()).toEqual(fieldsOf(part).toSorted());
  });

  test('takes the stored recipe, and not one with a mistake', () => {
    expect(accepts(parseTypedJson(GATE).value)).toBe(true);
    expect(accepts(parseTypedJson(GATE.replace('"rows": 2', '"rows": 0')).value)).toBe(false);
  });
});

describe('fuzzing', () => {
  const ROUNDS = Number(process.env.SPALL_FUZZ_ROUNDS ?? 1500);
  const SCRAPS = [
    ...'{}[],:"\\/*\n-.0',
    'null',
    '1e999',
    '-1',
    '1e12',
    '1e-300',
    '"__proto__"',
    '[]',
    '{}',
    'true',
    '""',
  ];

  function mutate(text, random) {
    const tokens = text.match(/"[^"]*"|[\d.]+|\s+|./g);
    const pick = (list) => list[Math.floor(random() * list.length)];
    for (let count = 0; count < 1 + 1.5 * random(); count++) {
      const at = Math.floor(random() * tokens.length);
      tokens[at] = pick(['', pick(SCRAPS), pick(SCRAPS), pick(tokens), tokens[at] + pick(SCRAPS)]);
    }
    return tokens.join('');
  }

  test('a mangled recipe loads, or gets a SpallError with its line', () => {
    let loaded = 0;
    for (const seed of range(ROUNDS)) {
      const outcome = failure(() => gate(mutate(GATE, seeded(seed))).dispose());
      expect(outcome, `seed ${seed}`).toMatch(/^(no error$|(?!kernel)[a-z]+\/[a-z-]+: Line \d+)/);
      if (outcome === 'no error') loaded++;
    }
    expect(loaded).toBeGreaterThan(ROUNDS / 20);
  });

  test('what JSON.parse takes is read as it reads it', () => {
    const plain = JSON.stringify({ a: [1.5e3, -0.25, 'x//y/*z*/"\\\n', null], 'é,]': { b: [true, {}, []] } }, null, 1);
    for (const seed of range(ROUNDS)) {
      const text = mutate(plain, seeded(seed));
      if (failure(() => JSON.parse(text)) !== 'no error') continue;
      expect(parseTypedJson(text).value, text).toEqual(JSON.parse(text));
    }
    expect(failure(() => parseTypedJson('['.repeat(100_000)))).toMatch(/nested/);
  });
});
