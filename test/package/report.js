// Appended to examples/vase.ts, which is the app.
import { fractureAsync } from 'spall';
import { toMeshData } from 'spall/three';

destruction.on('break', async () => {
  renderer.setAnimationLoop(null);
  destruction.step();
  view.update(camera);
  renderer.render(scene, camera);
  const { leaves } = await fractureAsync(toMeshData(vase).mesh, { pieces: 1 });
  if (leaves.length !== 1) document.title = 'the worker gave a wrong result';
  else
    document.title =
      view.children.filter((child) => child.isSkinnedMesh).length === 2 && !vase.visible
        ? 'passed'
        : 'the pieces are not drawn';
});
