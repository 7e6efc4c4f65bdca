// Objects of one chunk each, cut where they are hit.
import type { Destructible, SubstanceName } from 'spall';
import { BoxGeometry, type BufferGeometry, CylinderGeometry, type Material, Mesh, Vector3 } from 'three';
import { concrete, marble, pine } from './props/materials.js';
import type { Level } from './stage/level.js';
import { createStage } from './stage/stage.js';
import { arm, gun, hammer, type Weapon } from './stage/weapons.js';

let objects: Destructible[] = [];

function stand(level: Level, shape: BufferGeometry, material: Material, substance: SubstanceName, x: number) {
  shape.computeBoundingBox();
  const mesh = new Mesh(shape.translate(0, -(shape.boundingBox?.min.y ?? 0), 0), material);
  const options = { live: true, fracture: { pieces: 1 }, anchor: { below: 0.02 }, substance };
  return level.view.breakable(level.place(mesh, x, 0, 0), options);
}

/** A slanted stroke, 1.2 m wide, from the eye to a meter past the point. */
const sword: Weapon = (_, eye, point) => {
  const ahead = point.clone().sub(eye).normalize();
  const across = ahead
    .clone()
    .cross(new Vector3(0.6, 0.8, 0))
    .setLength(0.6);
  const sweep = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([side, depth]) => point.clone().addScaledVector(across, side).addScaledVector(ahead, depth));
  for (const object of objects) object.cut({ sweep });
};

const stage = await createStage({
  eye: [1.5, 1.9, 6.5],
  target: [0, 1.1, 0],
  reach: 5,
  hint: 'Nothing here was cut beforehand. Click to hit it, and drag to look around.',
  build(level) {
    objects = [
      stand(level, new BoxGeometry(3.2, 2.4, 0.2), concrete(), 'concrete', 0),
      stand(level, new CylinderGeometry(0.26, 0.3, 2.6, 32), marble(), 'stone', 2.5),
      stand(level, new BoxGeometry(0.7, 2.4, 0.12), pine(), 'wood', -2.5),
    ];
  },
});

arm(stage, {
  Sledge: hammer({ radius: 0.6, energy: 30_000, impulse: 900 }),
  Chisel: hammer({ radius: 0.25, energy: 2500, impulse: 40 }),
  Cannonball: gun({ radius: 0.12, mass: 60, speed: 40 }),
  Sword: sword,
});
stage.addTimeControls();
stage.start();
