import RAPIER from '@dimforge/rapier3d-compat';
import { type Asset, loadRecipe, type MeshData } from 'spall';
import { toMeshData } from 'spall/three';
import { Box3, type Material, type Mesh, MeshStandardMaterial, type Object3D, Vector3 } from 'three';
import { Form } from './author/form.js';
import { anchorMarkers } from './author/markers.js';
import { CUT_FIELDS, FIELDS, HIT_FIELDS, recipeOf } from './author/recipe.js';
import { marble } from './props/materials.js';
import { PROFILES, vase } from './props/shapes.js';
import { explodedMesh } from './stage/exploded.js';
import type { Level } from './stage/level.js';
import { acceptModelsAsTheyAre } from './stage/model-drop.js';
import { element } from './stage/panel.js';
import { createStage } from './stage/stage.js';
import { arm, hammer, type Weapon } from './stage/weapons.js';

/** It keeps its own size and origin, so that what is exported fits the game's copy of the file. */
interface Model {
  name: string;
  mesh: MeshData;
  materials: Material[];
  box: Box3;
}

const [SKIN, CORE] = [0xc9ccd2, 0xe08a45].map((color) => new MeshStandardMaterial({ color, roughness: 0.85 }));

const form = new Form(FIELDS, (name, undo) => {
  if (!HIT_FIELDS.includes(name)) change(CUT_FIELDS.includes(name) ? [] : picked, undo);
});
let model!: Model;
let picked: string[] = [];
let built: { recipe: object; asset: Asset; offset: Vector3; summary: string; apart?: Mesh } | undefined;
let spread = 0;

function take(name: string, object: Object3D): void {
  const { mesh, materials } = toMeshData(object);
  const box = new Box3().setFromArray(mesh.positions);
  const size = Math.max(...box.getSize(new Vector3()));
  const round = (value: number): number => Number(value.toPrecision(3));
  model = { name, mesh, materials, box };
  picked = [];
  const below = Number((box.min.y + 0.03 * size).toPrecision(6));
  form.set({ below, radius: round(0.25 * size), energy: round(2000 * size ** 2), impulse: round(15 * size ** 3) });
}

function build(level: Level): void {
  const { values } = form;
  form.show('stretch', values.pattern === 'splinters');
  form.show('angularNoise', values.pattern === 'slices');
  form.show('below', values.anchor === 'height');
  const [recipe, start] = [recipeOf(values, model.name, picked), performance.now()];
  const asset = loadRecipe(JSON.stringify(recipe), { meshes: { [model.name]: model.mesh } });
  const summary = `${asset.leaves.length} pieces and ${asset.bonds.length} bonds, in ${Math.round(performance.now() - start)} ms.`;
  const offset = model.box.getCenter(new Vector3()).setY(model.box.min.y).negate();
  const entity = level.destruction.spawn(asset, { id: 'model', position: offset });
  level.view.bind(entity, model.materials);
  // Anchors to the world are found in the first step.
  level.step();
  level.add(anchorMarkers(entity));
  built?.asset.dispose();
  built = { recipe, asset, offset, summary };
}

take('urn.glb', vase(PROFILES.baluster, 1.5, marble()));
const stage = await createStage({
  eye: [0.9, 1.6, 5],
  target: [0, 0.65, 0],
  reach: 3.6,
  hint: 'Drop a GLB, tune it, and click to try a hit. Green dots mark the anchored pieces.',
  build,
});
const { panel } = stage;

/** Builds it again. If the new values are refused, the old ones come back. */
function change(parts: string[], undo = (): void => {}): void {
  const before = picked;
  picked = parts;
  try {
    stage.resetOrUndo(() => {
      picked = before;
      undo();
    });
    panel.say(built?.summary ?? '');
  } catch (error) {
    panel.complain('Not changed', error);
  }
}

const hit: Weapon = (...aim) => {
  const { energy, radius, impulse } = form.values;
  try {
    hammer({ energy, radius, impulse })(...aim);
  } catch (error) {
    panel.complain('No hit', error);
  }
};

const pin: Weapon = ({ world, destruction }, eye, point) => {
  const under = world.castRay(new RAPIER.Ray(eye, point.clone().sub(eye)), 1.01, false);
  // A piece that a hit has cut is not in the asset, but the one that it came from is.
  const part = under && destruction.pick(under.collider, point)?.part?.replace(/~.*/, '');
  if (!part) return;
  const { anchor } = form.values;
  form.set({ anchor: 'picked pieces' });
  change(picked.includes(part) ? picked.filter((other) => other !== part) : [...picked, part], () =>
    form.set({ anchor }),
  );
};

arm(stage, { Hit: hit, 'Pick anchors': pin });
panel.slider('Pull apart', spread, (value) => {
  spread = value;
});
stage.overlays.add(() => {
  if (!built) return;
  if (spread > 0) built.apart ??= stage.level.place(explodedMesh(built.asset, SKIN, CORE), ...built.offset.toArray());
  for (const child of stage.level.children) child.visible = (child === built.apart) === spread > 0;
  if (!built.apart) return;
  built.apart.morphTargetInfluences = [spread];
  built.apart.position.y = built.offset.y + (spread * (model.box.max.y - model.box.min.y)) / 2;
});
panel.button('Mend', () => change(picked));

function save(extension: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  element('a', { href, download: `${model.name.replace(/\.[^.]*$/, '')}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
panel.button('Export asset', () => built && save('spall', built.asset.toBytes().slice()));
panel.button('Export recipe', () => built && save('json', `${JSON.stringify(built.recipe, null, 2)}\n`));

acceptModelsAsTheyAre(stage, (object, name) => {
  const before = { model, picked, values: { ...form.values } };
  take(name, object);
  stage.resetOrUndo(() => {
    ({ model, picked } = before);
    form.set(before.values);
  });
  stage.lookAtModel(model.box.getSize(new Vector3()));
  return built?.summary ?? '';
});
stage.start();
