import { BoxGeometry, Camera, Mesh, MeshBasicMaterial } from 'three';
import { createDestruction, type Destruction } from '../destruction.js';
import { rehearse } from '../rehearsal.js';
import { Runtime } from '../runtime/runtime.js';
import type { DestructionView } from './view.js';

/** Rehearses a break with a view that nothing renders. */
export function rehearseView(of: Destruction, View: typeof DestructionView): void {
  rehearse(Runtime.of(of), createDestruction, (destruction) => {
    const view = new View(destruction);
    const [camera, geometry, material] = [new Camera(), new BoxGeometry(), new MeshBasicMaterial()];
    return {
      spawn(asset, options) {
        const mesh = new Mesh(geometry, material);
        view.add(mesh);
        return view.breakable(mesh, { ...options, fracture: asset, interiorMaterial: material });
      },
      update: () => view.update(camera),
      dispose: () => view.dispose(),
    };
  });
}
