import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, feedback, init } from 'spall';
import { DestructionView } from 'spall/three';
import { BoxGeometry, Mesh, MeshStandardMaterial, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { STORM_SETTINGS, storm } from '../../props/storm.js';

await Promise.all([init(), RAPIER.init()]);

/** The buffers and textures that WebGL holds at each stage, counted at the context itself. */
export function countBuffers(breaks) {
  const renderer = new WebGLRenderer();
  renderer.setSize(32, 32);
  const gl = renderer.getContext();
  const held = { Buffer: new Set(), Texture: new Set() };
  for (const [kind, all] of Object.entries(held)) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = () => [...all.add(create())].at(-1);
    gl[`delete${kind}`] = (thing) => all.delete(thing) && remove(thing);
  }
  const count = () => ({ buffers: held.Buffer.size, textures: held.Texture.size });

  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0));
  const destruction = createDestruction({ rapier: RAPIER, world, settings: STORM_SETTINGS });
  feedback(destruction);
  const [view, camera] = [new DestructionView(destruction), new PerspectiveCamera().translateZ(40)];
  const scene = new Scene().add(view);
  let [frames, most] = [0, 0];
  const frame = () => {
    destruction.step();
    view.update(camera);
    if (frames++ % 8 === 0) renderer.render(scene, camera);
    most = Math.max(most, held.Buffer.size);
  };

  // three.js makes a texture of its own for the first lit material, and keeps it.
  renderer.render(new Mesh(new BoxGeometry(), new MeshStandardMaterial()), camera);
  const before = count();
  storm({ destruction, world, view, frame }, breaks, 2);
  const after = count();
  view.dispose();
  return { before, most, after, disposed: count() };
}
