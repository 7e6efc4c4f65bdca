import { lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { validateBytes } from 'gltf-validator';
import { fracture, loadAsset } from 'spall';
import { DestructionView, toMeshData } from 'spall/three';
import { Box3, PerspectiveCamera } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { partsOf, readModel } from '../../ts/cli/models/read-model.ts';
import { writeFiles } from '../../ts/cli/write-files.ts';
import { areaOf, sum, volumeOf } from '../support/measure.js';
import { MODELS, modelPath } from '../support/models.js';
import { createScene, failure } from '../support/scene.js';
import { scratchFolder, spall } from './support/command.js';

const stored = (name) => fileURLToPath(new URL(`stored/${name}`, import.meta.url));
const BEAM = readFileSync(stored('beam.obj'), 'utf8');
const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

async function errorsIn(path) {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(path)));
  return issues.messages.filter(({ severity }) => severity === 0).map(({ code, pointer }) => `${code} at ${pointer}`);
}

describe('cook', () => {
  test('writes the asset beside the model, with progress on stderr and the result on stdout', async () => {
    const at = scratchFolder({ 'my beam.obj': BEAM });
    const { code, json, stderr } = await spall('cook', at('my beam.obj'), '--json');
    const asset = loadAsset(readFileSync(at('my beam.spall')));
    expect([code, asset.leaves.length]).toEqual([0, 24]);
    expect(json).toMatchObject({
      hash: asset.hash,
      leaves: 24,
      volume: expect.closeTo(0.5, 5),
      repairs: asset.repairs,
    });
    expect(stderr).toMatch(/Reading.*\nCutting 0%[\s\S]*Cutting 100%\nWriting/);
    expect((await spall('cook', at('my beam.obj'), '-q')).stderr).toBe('');
  });

  test.each([
    ['-p 7 --seed -3 --roughness 0.5', { pieces: 7, seed: -3, roughness: 0.5 }],
    [
      '--sites -1,0,0;1,0.2,0',
      {
        sites: [
          [-1, 0, 0],
          [1, 0.2, 0],
        ],
      },
    ],
    ['--center=-1,0,0 --radius 0.3', { center: [-1, 0, 0], radius: 0.3 }],
    ['--pattern splinters --grain 0,1,0 --stretch 3', { pattern: 'splinters', grain: [0, 1, 0], stretch: 3 }],
    ['--pattern radial --axis 0,0,1 --spokes 5 --rings 2', { pattern: 'radial', axis: [0, 0, 1], spokes: 5, rings: 2 }],
    [
      '--slices 2,0,1 --linear-noise 0.5 --angular-noise 0.1',
      { slices: [2, 0, 1], linearNoise: 0.5, angularNoise: 0.1 },
    ],
    ['--levels 1,0,0;0,1,1', { levels: [{ slices: [1, 0, 0] }, { slices: [0, 1, 1] }] }],
    ['-p 3 --levels [{"pieces":2}]', { pieces: 3, levels: [{ pieces: 2 }] }],
    [
      '--repair-open thicken --repair-thickness 0.02 --no-merge',
      { repair: { open: 'thicken', thickness: 0.02, merge: false } },
    ],
  ])('%s gives what fracture() does', async (flags, options) => {
    const at = scratchFolder({ 'open.obj': BEAM.replace('f 3 4 8 7', '') });
    const { json } = await spall('cook', at('open.obj'), '--json', ...flags.split(' '));
    expect(json.hash).toBe(fracture((await readModel(at('open.obj'))).mesh, options).hash);
  });

  test('builds a recipe, and finds its models beside it', async () => {
    const at = scratchFolder();
    const outputs = ['-o', at('new/gate.spall'), '--glb', at('gate.glb')];
    const { json } = await spall('cook', stored('gate-v1.recipe.json'), ...outputs, '--json');
    expect(json).toMatchObject({
      leaves: 18,
      anchoredLeaves: 2,
      spawnOptions: { maxBodies: 64, energyPerHealth: 500 },
    });
    expect(loadAsset(readFileSync(at('new/gate.spall'))).hash).toBe(json.hash);
    expect(await errorsIn(at('gate.glb'))).toEqual([]);
  });

  test("carries an OBJ's colors and images into the GLB, and goes on without one that is missing", async () => {
    const faces = BEAM.replace('f 1 4 3 2', 'vt 0 0.25\nusemtl oak\nf 1 4 3 2').replace('f 1 2', 'usemtl lost\nf 1 2');
    const at = scratchFolder({
      'beam.obj': `mtllib my woods.mtl\n${faces.replace(/^f .*/gm, (face) => face.replace(/\d/g, '$&/1'))}`,
      'my woods.mtl': 'newmtl oak\nKd 1 0 0\nmap_Kd oak.png\nnewmtl lost\nmap_Kd lost.png\n',
      'oak.png': PIXEL,
    });
    const { code, stderr } = await spall('cook', at('beam.obj'), '-p', '1', '--glb', at('pieces.glb'));
    expect([code, stderr]).toEqual([0, expect.stringMatching(/goes without .*lost\.png/)]);
    expect(await errorsIn(at('pieces.glb'))).toEqual([]);
    const { parser, mesh } = await readModel(at('pieces.glb'));
    const oak = { baseColorFactor: [1, 0, 0, 1], baseColorTexture: { index: 0 } };
    expect(parser.json.materials).toMatchObject([{ name: 'oak', pbrMetallicRoughness: oak }, { name: 'lost' }]);
    expect(readFileSync(at('pieces.glb')).includes(PIXEL)).toBe(true);
    expect([...mesh.attributes.uv.array.subarray(0, 2)]).toEqual([0, 0.75]);
  });

  test.each([
    [1, 'cook none.obj', /none\.obj: there is no such file/],
    [1, 'cook bad.glb', /bad\.glb as GLB/],
    [1, 'cook bad.json', /bad\.json: Line 2, in sources\[0\]: .*none\.obj/],
    [1, 'cook old.spall -o other.spall', /not a GLB, glTF, OBJ, STL or PLY/],
    [2, 'cook beam.obj --peices 3', /Did you mean "--pieces"/],
    [2, 'cook beam.obj --pieces many', /--pieces takes a number/],
    [2, 'cook beam.obj --pieces 0', /--pieces must be a whole number/],
    [2, 'cook beam.obj --pieces', /--pieces needs a value/],
    [2, 'cook beam.obj --center 1,2', /three numbers/],
    [2, 'cook beam.obj --gap 1', /needs --parts/],
    [2, 'cook bad.json --seed 1', /A recipe has its own settings/],
    [2, 'cook beam.obj --glb beam.obj', /would be overwritten/],
    [2, 'cook beam.obj -o pieces.glb', /use --glb/],
    [2, 'cook beam.obj bad.glb', /takes one file/],
    [3, 'cook beam.obj --glb folder.glb', /it is a folder/],
    [3, 'cook beam.obj --glb beam.obj/pieces.glb', /a folder in its path is a file/],
  ])('exits with %i for "%s", and changes no file', async (expected, line, message) => {
    const bad = '{"sources": [\n{"mesh": "none.obj"}]}';
    const files = { 'beam.obj': BEAM, 'bad.glb': 'x', 'bad.json': bad, 'old.spall': 'old', 'old.glb': 'old' };
    const at = scratchFolder(files);
    mkdirSync(at('folder.glb'));
    const [command, ...args] = line.split(' ').map((word) => (word.includes('.') ? at(word) : word));
    const { code, stderr, json } = await spall(
      command,
      '--json',
      '-o',
      at('old.spall'),
      '--glb',
      at('old.glb'),
      ...args,
    );
    expect([code, json.error.message]).toEqual([expected, expect.stringMatching(message)]);
    expect(stderr).toContain(json.error.message);
    expect(readdirSync(at()).sort()).toEqual([...Object.keys(files), 'folder.glb'].sort());
    for (const [name, content] of Object.entries(files)) expect(readFileSync(at(name), 'utf8')).toBe(content);
  });

  test('puts the first output back if the second cannot be moved in', () => {
    const at = scratchFolder({ first: 'old' });
    mkdirSync(at('folder'));
    const outputs = ['first', 'new', 'folder'].map((name) => ({ path: at(name), bytes: Buffer.from('new') }));
    expect(failure(() => writeFiles(outputs))).toMatch(/^file\/unwritable/);
    expect([readdirSync(at()).sort(), readFileSync(at('first'), 'utf8')]).toEqual([['first', 'folder'], 'old']);
  });

  test('writes through a link', async () => {
    const at = scratchFolder({ 'beam.obj': BEAM, real: 'old' });
    symlinkSync(at('real'), at('beam.spall'));
    const { json } = await spall('cook', at('beam.obj'), '--json');
    expect(lstatSync(at('beam.spall')).isSymbolicLink()).toBe(true);
    expect(loadAsset(readFileSync(at('real'))).hash).toBe(json.hash);
  });
});

test('inspect describes a model, a recipe and an asset', async () => {
  const at = scratchFolder({
    'beam.obj': BEAM.replace('o beam', 'o be\x1b[2Jam').replace('f 3 4 8 7', ''),
    'cut.spall': 'SPAL',
  });
  const model = await spall('inspect', at('beam.obj'), '--json');
  expect(model.json).toMatchObject({ kind: 'model', triangles: 10, size: [2.5, expect.closeTo(0.4), 0.5] });
  const { stdout } = await spall('inspect', at('beam.obj'));
  expect(stdout).toMatch(
    /triangles +10\n[\s\S]*parts +be\uFFFD\[2Jam\n[\s\S]*repairs +(holes filled|sheets thickened): 1/,
  );
  expect((await spall('inspect', stored('gate-v1.recipe.json'), '--json')).json).toMatchObject({ leaves: 18 });

  const { hash, bonds, repairs } = (await spall('cook', at('beam.obj'), '-o', at('beam.bin'), '--json')).json;
  expect((await spall('inspect', at('beam.bin'), '--json')).json).toMatchObject({
    kind: 'asset',
    hash,
    bonds,
    repairs,
  });
  expect(await spall('inspect', at('cut.spall'), '--json')).toMatchObject({
    code: 1,
    json: { error: { code: 'file/cut-off' } },
  });
});

test('there is help, and a version', async () => {
  expect(await spall('--help')).toMatchObject({ code: 0, stdout: expect.stringMatching(/cook[\s\S]*inspect/) });
  expect((await spall('cook', '-h')).stdout).toMatch(/--linear-noise <n>[\s\S]*Exit codes/);
  expect((await spall('help', 'inspect')).stdout).toMatch(/^Usage: spall inspect/);
  expect((await spall('--version')).stdout).toMatch(/^\d+\.\d+\.\d+/);
  expect(await spall()).toMatchObject({ code: 2, stdout: '' });
  expect(await spall('cock')).toMatchObject({ code: 2, stderr: expect.stringMatching(/Did you mean "cook"/) });
});

describe.skipIf(MODELS.length === 0)('real models', () => {
  test.each([
    'meshes/blacksmith-house.glb',
    'meshes/fox-skinned.glb',
    'meshes/well-meshopt.glb',
    'vehicles/city-sedan.glb',
  ])("an asset cooked from %s fits a game's own load of it", async (name) => {
    const at = scratchFolder();
    await spall('cook', modelPath(name), '-o', at('out.spall'), '-p', '6');
    const asset = loadAsset(readFileSync(at('out.spall')));
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    loader.register(() => ({ name: 'no-images', loadTexture: async () => null }));
    const { scene } = await loader.parseAsync(new Uint8Array(readFileSync(modelPath(name))).buffer, '');
    const { mesh, materials } = toMeshData(scene);
    expect(asset.hash).toBe(fracture(mesh, { pieces: 6 }).hash);

    const { destruction, run } = createScene(undefined, { settings: { 'particles.chipCount': 0 } });
    const view = new DestructionView(destruction);
    view.breakable(scene.translateY(1), { fracture: asset });
    run(1);
    destruction.impact({ position: [0, 1, 0], radius: 1000, energy: 1e15 });
    run(1);
    view.update(new PerspectiveCamera());
    const drawn = view.children.map(({ material }) => material.name);
    expect([scene.visible, drawn]).toEqual([false, expect.arrayContaining(materials.map((each) => each.name))]);
  });

  test.each([
    'meshes/barrel-large.glb',
    'meshes/flower-sheets.glb',
    'meshes/tea-set.glb',
    'meshes/wine-glass-draco.glb',
    'meshes/fence.stl',
    'meshes/voxel-export-quads.ply',
    'vehicles/concept-car-draco.glb',
  ])("the pieces of %s make a valid GLB, with the model's materials and images", async (name) => {
    const at = scratchFolder();
    const { json } = await spall('cook', modelPath(name), '-p', '4', '-o', at('a'), '--glb', at('a.glb'), '--json');
    expect(await errorsIn(at('a.glb'))).toEqual([]);
    const [source, pieces] = [await readModel(modelPath(name)), await readModel(at('a.glb'))];
    const parts = partsOf(pieces);
    expect(parts.length).toBe(json.leaves);
    expect(sum(parts.map(({ mesh }) => volumeOf(mesh))) / json.volume).toBeCloseTo(1, 2);
    const { min, max } = new Box3().setFromArray(pieces.mesh.positions);
    expect([...min, ...max]).toEqual([...json.min, ...json.max].map((value) => expect.closeTo(value, 3)));

    const areaNamed = ({ mesh, materials }, wanted) => areaOf(mesh, (index) => materials[index].name === wanted);
    const [first] = source.materials;
    expect(areaNamed(pieces, first.name)).toBeGreaterThan(0.99 * areaNamed(source, first.name));
    for (const material of source.parser ? source.materials : []) {
      const twins = pieces.materials.filter((other) => other.name === material.name);
      expect(twins.map((twin) => spelledOut(pieces, twin))).toContainEqual(spelledOut(source, material));
    }
  });

  test("--parts takes an artist's fragments as they are", async () => {
    const at = scratchFolder();
    const { json } = await spall('cook', modelPath('meshes/crate-fragments.glb'), '--parts', '-o', at('a'), '--json');
    expect(json.leaves).toBe(6);
    expect(json.bonds).toBeGreaterThanOrEqual(5);
  });
});

/** A material's JSON, with each texture as the length of its image. */
function spelledOut({ parser }, material) {
  const { json } = parser;
  const imageLength = (index) => json.bufferViews[json.images[json.textures[index].source].bufferView].byteLength;
  const text = JSON.stringify(json.materials?.[parser.associations.get(material)?.materials] ?? {});
  return JSON.parse(text, (key, value) => (key === 'index' ? imageLength(value) : value));
}
