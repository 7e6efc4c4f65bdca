import { playSounds } from 'spall/three';
import { Box3, Group, type Object3D, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { buildArena } from './derby/arena.js';
import { Car } from './derby/car.js';
import { coupe, LENGTH } from './derby/coupe.js';
import { driveByKeys, rival } from './derby/drivers.js';
import { buildGrounds } from './derby/grounds.js';
import { acceptModels } from './stage/model-drop.js';
import { createStage } from './stage/stage.js';

/** A place is x, z and a heading. The first car is the player's. */
const GRID = [
  { color: '#d8431a', stripes: '#f2efe6', number: 7, place: [-9, 2, 0] },
  { color: '#1663c7', stripes: '#f2efe6', number: 42, place: [13, 3, Math.PI] },
  { color: '#e8b416', stripes: '#15161a', number: 13, place: [2, -11, -Math.PI / 2] },
  { color: '#1d8a5a', stripes: '#e9dcae', number: 88, place: [4, 11, Math.PI / 2] },
  { color: '#dfe2e6', stripes: '#c4202a', number: 5, place: [14, -9, -2.6] },
];

let cars: Car[] = [];
let dropped: Object3D | undefined;
let rivalsDrive = true;

const stage = await createStage({
  eye: [-18.5, 4, 5.5],
  target: [-9, 1, 2],
  reach: 24,
  hint: 'Drive with the arrow keys or WASD. Try the mud, the water, the curb and the press, or drop a GLB to drive your own car.',
  build(level) {
    cars = GRID.map((livery, index) =>
      index === 0
        ? new Car(level, 'player', dropped ? clone(dropped) : coupe(livery), livery.place)
        : new Car(level, `rival-${index}`, coupe(livery), livery.place),
    );
    buildArena(level, cars);
    buildGrounds(level);
    playSounds(level.view);
    level.actions.add(() => driveByKeys(cars[0]));
    for (const car of cars.slice(1)) {
      const drive = rival(car, cars);
      level.actions.add(() => (rivalsDrive ? drive() : Object.assign(car.controls, { throttle: 0 })));
    }
  },
});
const { panel, camera, controls } = stage;
// Paint needs something to reflect.
stage.scene.environmentIntensity = 0.45;

// The camera keeps its offset from the car, and swings in behind it as it gathers speed.
stage.overlays.add(() => {
  if (!controls.enabled) return;
  const [{ model, forward, speed }] = cars;
  const offset = camera.position.clone().sub(controls.target);
  const behind = forward.multiplyScalar(-Math.hypot(offset.x, offset.z)).setY(offset.y);
  const distance = offset.length();
  offset.lerp(behind, Math.min(0.04, 0.004 * Math.max(0, speed) * stage.speed)).setLength(distance);
  controls.target.copy(model.position).setY(1);
  camera.position.addVectors(controls.target, offset);
  camera.lookAt(controls.target);
});

panel.button('Repair', () => cars[0].repair());
panel.button('Wash', () => cars[0].dents.wash());
panel.toggle('Rivals', true, (isOn) => {
  rivalsDrive = isOn;
});

stage.addDrawing('Lattice', 'lattices');
stage.addDrawing('Blocks', 'blocks');

acceptModels(stage, LENGTH, (model) => {
  model.traverse((node) => {
    if (/^(UCX|UBX|USP)_|collision|collider/i.test(node.name) || node.userData.data === 'collision')
      node.visible = false;
  });
  // A glTF model faces +Z.
  const size = new Box3().setFromObject(model).getSize(new Vector3());
  const before = dropped;
  dropped = new Group().add(model.rotateY(size.z > size.x ? Math.PI / 2 : 0));
  stage.resetOrUndo(() => {
    dropped = before;
  });
  return 'ready to drive.';
});

stage.addTimeControls();
stage.start();
