// Appended to examples/vase.ts, which is the app.
destruction.on('break', () => {
  renderer.setAnimationLoop(null);
  destruction.step();
  view.update(camera);
  renderer.render(scene, camera);
  document.title = view.children.length === 2 && !vase.visible ? 'passed' : 'the pieces are not drawn';
});
