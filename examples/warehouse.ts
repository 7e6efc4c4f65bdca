import RAPIER from '@dimforge/rapier3d-compat';
import { COLLISION_GROUPS, type DeviceProfile } from 'spall';
import { playSounds } from 'spall/three';
import { CylinderGeometry, Group, Mesh, Vector3 } from 'three';
import { barrier, iron, slate } from './props/materials.js';
import { block } from './props/shapes.js';
import { buildWarehouse } from './props/warehouse.js';
import type { Level } from './stage/level.js';
import { createStage } from './stage/stage.js';
import { arm, blast, gun, hammer, type Weapon } from './stage/weapons.js';

const RAM = { speed: 14, start: 12, steps: 420 };

let profile: DeviceProfile = 'medium';
let volume = 1;
let player: ReturnType<typeof playSounds>;

const stage = await createStage({
  eye: [6.5, 3.6, 17],
  target: [0, 1.2, 1],
  reach: 11,
  hint: 'Click to strike. The middle panes are tempered, and the outer ones laminated. The devtools show each budget.',
  build(level) {
    level.destruction.settings.setProfile(profile);
    player = playSounds(level.view, { volume });
    buildWarehouse(level);
  },
});

/** Sends a loaded trolley at the warehouse. It stands for the player's car, so fragments never get in its way. */
const ram: Weapon = (level: Level, _eye, { x }) => {
  const desc = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 0.01, RAM.start).setLinvel(0, 0, -RAM.speed);
  const body = level.world.createRigidBody(desc.lockRotations());
  const shape = RAPIER.ColliderDesc.cuboid(0.75, 0.55, 1.1).setTranslation(0, 0.55, 0).setMass(1500);
  shape.setFriction(0.05).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min);
  level.world.createCollider(shape.setCollisionGroups(COLLISION_GROUPS.player), body);

  const model = new Group().add(block(1.5, 0.14, 2.2, iron()).translateY(0.22));
  model.add(block(1.3, 0.76, 1.9, barrier()).translateY(0.34));
  for (const corner of [0, 1, 2, 3]) {
    const wheel = new Mesh(new CylinderGeometry(0.2, 0.2, 0.16, 20).rotateZ(Math.PI / 2), slate());
    model.add(wheel.translateOnAxis(new Vector3(corner & 1 ? 0.72 : -0.72, 0.2, corner & 2 ? 0.75 : -0.75), 1));
  }
  const remove = level.follow(body, level.place(model, x, 0, RAM.start));
  let age = 0;
  level.actions.add(function expire() {
    if (++age === RAM.steps && level.actions.delete(expire)) remove();
  });
};

arm(stage, {
  Ram: ram,
  Cannon: gun({ radius: 0.16, mass: 60, speed: 30 }),
  Hammer: hammer({ radius: 0.15, energy: 400, impulse: 25 }),
  Bomb: blast({ radius: 3.5, energy: 20_000, impulse: 900 }),
});

stage.panel.choice<DeviceProfile>({ Medium: 'medium', Low: 'low', High: 'high' }, (chosen) => {
  profile = chosen;
  stage.level.destruction.settings.setProfile(chosen);
});
stage.panel.toggle('Sound', true, (isOn) => {
  volume = isOn ? 1 : 0;
  player.volume = volume;
});
stage.addTimeControls();
stage.start();
