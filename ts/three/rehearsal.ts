import { BoxGeometry, Camera, Mesh, MeshStandardMaterial } from 'three';
import { createDestruction, type Destruction } from '../destruction.js';
import { rehearse } from '../rehearsal.js';
import { Runtime } from '../runtime/runtime.js';
import type { DestructionView } from './view.js';

/** Rehearses a break with a view that nothing renders. */
export function rehearseView(of: Destruction, View: typeof DestructionView): void {
  rehearse(Runtime.of(of), createDestruction, (destruction) => {
    const view = new View(destruction);
    const [camera, geometry, material] = [new Camera(), new BoxGeometry(), new MeshStandardMaterial()];
    return {
      spawn(asset, options) {
        // Cut anew, so that it has the attributes of a usual model.
        const mesh = new Mesh(geometry, material);
        view.add(mesh);
        return view.breakable(mesh, { fracture: { pieces: asset.leaves.length }, ...options });
      },
      update: () => view.update(camera),
      dispose: () => view.dispose(),
    };
  });
}
