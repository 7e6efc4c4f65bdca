import { type Asset, assemble, type FractureOptions, fracture } from 'spall';
import { toMeshData } from 'spall/three';
import { Box3, type Material, Mesh, MeshStandardMaterial, Vector3 } from 'three';
import { porcelain } from './props/glazes.js';
import { concrete, glass, granite, marble, pine } from './props/materials.js';
import { block, crateBoards, PROFILES, vase } from './props/shapes.js';
import { explodedMesh } from './stage/exploded.js';
import { element } from './stage/panel.js';
import { createStage } from './stage/stage.js';

interface Specimen {
  surface: Material;
  interior: Material;
  cut(seed: number): Asset;
}

const COLUMNS = 4;

const plain = (color: number): Material => new MeshStandardMaterial({ color, roughness: 0.85 });
const [clay, glassEdge] = [plain(0xe08a45), plain(0x8fe8d0)];

function specimen(object: Mesh, options: FractureOptions, interior = clay): Specimen {
  const { mesh, materials } = toMeshData(object);
  return { surface: materials[0], interior, cut: (seed) => fracture(mesh, { ...options, seed }) };
}

const boards = crateBoards(0.5).map((board, at) => ({ id: `board-${at}`, mesh: toMeshData(new Mesh(board)).mesh }));

const SPECIMENS: Record<string, Specimen> = {
  Voronoi: specimen(vase(PROFILES.baluster, 0.7, porcelain()), { pieces: 40 }),
  Clustered: specimen(block(0.66, 0.66, 0.1, concrete()), { pieces: 70, center: [0.12, 0.42, 0.05] }),
  Splinters: specimen(block(0.34, 0.72, 0.16, pine()), { pattern: 'splinters', pieces: 40 }, plain(0xf2cf9a)),
  Radial: specimen(block(0.68, 0.68, 0.014, glass()), { pattern: 'radial', pieces: 70 }, glassEdge),
  Slices: specimen(block(0.5, 0.5, 0.4, marble()), { slices: [2, 2, 1], linearNoise: 0.3, angularNoise: 0.2 }),
  Levels: specimen(block(0.5, 0.5, 0.4, concrete()), { levels: [{ slices: [1, 1, 0] }, { pieces: 12 }] }),
  'Rough faces': specimen(block(0.56, 0.46, 0.42, granite()), { pieces: 6, roughness: 1 }),
  "An artist's fragments": { surface: pine(), interior: clay, cut: () => assemble(boards) },
};

let [seed, spread] = [0, 0.4];
let shown: { mesh: Mesh; label: HTMLElement; labelAt: Vector3 }[] = [];

const stage = await createStage({
  eye: [0, 2.2, 6.1],
  target: [0, 1.3, 0],
  reach: 5,
  hint: '',
  build(level) {
    for (const { label } of shown) label.remove();
    shown = Object.entries(SPECIMENS).map(([name, { surface, interior, cut }], index) => {
      const start = performance.now();
      const asset = cut(seed);
      const facts = `${asset.leaves.length} pieces in ${(performance.now() - start).toFixed(1)} ms`;
      const mesh = explodedMesh(asset, surface, interior);
      asset.dispose();

      const middle = new Vector3(1.4 * ((index % COLUMNS) - 1.5), index < COLUMNS ? 2.15 : 0.8, 0);
      const height = new Box3().setFromArray(mesh.geometry.attributes.position.array).max.y;
      level.place(mesh, middle.x, middle.y - height / 2, 0, 0.5 - 0.16 * middle.x);
      const label = element('div', { className: 'label' }, name, element('small', {}, facts));
      document.body.append(label);
      return { mesh, label, labelAt: middle.setY(middle.y - 0.58) };
    });
  },
});

stage.overlays.add(() => {
  stage.camera.updateMatrixWorld();
  for (const { mesh, label, labelAt } of shown) {
    mesh.morphTargetInfluences = [spread];
    const { x, y, z } = labelAt.clone().project(stage.camera);
    label.style.translate = `calc(${50 + 50 * x}vw - 50%) ${50 - 50 * y}vh`;
    label.hidden = z > 1;
  }
});
stage.panel.slider('Pull apart', spread, (value) => {
  spread = value;
});
stage.panel.button('Another seed', () => {
  seed++;
  stage.reset();
});
stage.start();
