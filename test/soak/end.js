import { createDestruction } from 'spall';
import { devtools } from 'spall/devtools';
import { DestructionView } from 'spall/three';
import { drawVoxels } from 'spall/three/voxel';
import { PerspectiveCamera, Scene } from 'three';
import { Buffers } from './checks.js';
import { createDice } from './dice.js';
import { KINDS } from './kinds.js';

/** They keep the world small. */
const SETTINGS = {
  'collision.maxBlocks': 12,
  'debris.maxBodies': 10,
  'debris.maxLive': 6,
  'debris.maxPersistent': 4,
  'debris.lifetime': 1.5,
  'glass.maxLiveShards': 24,
  'live.pieces': 4,
  'particles.chipCount': 4,
  'particles.chipLifetime': 0.5,
  'particles.maxChips': 24,
  'particles.maxCrumbs': 40,
  'particles.maxDust': 12,
  'voxels.chunksPerHit': 3,
  'voxels.minPieceVoxels': 4,
};

/** A game: a world with a floor, its destruction and view, and the things in it. */
export class End {
  scene = new Scene();
  camera = new PerspectiveCamera().translateY(2).translateZ(9);
  buffers = new Buffers();
  /** By their plans, which are all that it takes to make them again. */
  things = new Map();
  balls = [];

  constructor(rapier) {
    this.rapier = rapier;
    this.world = new rapier.World({ x: 0, y: -9.81, z: 0 });
    this.ground = this.world.createCollider(rapier.ColliderDesc.cuboid(200, 0.5, 200).setTranslation(0, -0.5, 0));
    this.destruction = createDestruction({ rapier, world: this.world, settings: SETTINGS });
    this.makeView();
  }

  makeView() {
    this.view = new DestructionView(this.destruction);
    this.scene.add(this.view);
    drawVoxels(this.view);
    devtools(this.view);
  }

  own(object) {
    this.buffers.exempt(object);
    return object;
  }

  add(plan) {
    const thing = { plan, view: this.view, ...KINDS[plan.kind].make(this, createDice(plan.seed), plan) };
    this.things.set(plan, thing);
    return thing;
  }

  /** A game may take its body away before it tells Spall, or after. */
  remove(plan, isBodyFirst = false) {
    const { entity, walker, body, controller, node } = this.things.get(plan) ?? {};
    this.things.delete(plan);
    const removeBody = () => {
      if (controller) this.world.removeVehicleController(controller);
      if (body?.isValid()) this.world.removeRigidBody(body);
    };
    if (isBodyFirst) removeBody();
    (entity ?? walker)?.dispose();
    if (!isBodyFirst) removeBody();
    node?.removeFromParent();
  }

  /** Spall disposes what has lost its body, and a client what the server has disposed. */
  isAlive({ entity }) {
    return !entity || this.destruction.get(entity.id) === entity;
  }

  step(alpha) {
    for (const { controller, body } of this.things.values()) {
      // Meddling may take a car's last collider, and Rapier's controller makes NaN of a body with no mass.
      if (controller && body.isValid() && body.mass() > 0) controller.updateVehicle(this.world.timestep);
    }
    this.destruction.step();
    if (alpha === undefined) return;
    for (const { controller, body, node } of this.things.values()) {
      if (!controller || !body.isValid()) continue;
      node.position.copy(body.translation());
      node.quaternion.copy(body.rotation());
    }
    this.view.update(this.camera, alpha);
  }

  clear() {
    for (const plan of [...this.things.keys()]) this.remove(plan);
    for (const ball of this.balls.splice(0)) if (ball.isValid()) this.world.removeRigidBody(ball);
  }
}
