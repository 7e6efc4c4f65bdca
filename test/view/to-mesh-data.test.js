import { toMeshData } from 'spall/three';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { areaOf, backwardArea, volumeOf } from '../support/measure.js';
import { range } from '../support/random.js';

const cube = (material = new THREE.MeshBasicMaterial()) => new THREE.Mesh(new THREE.BoxGeometry(), material);
const nearly = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));

function boundsOf({ positions }) {
  const { min, max } = new THREE.Box3().setFromArray(positions);
  return [...min, ...max];
}

/** Positions as three.js itself works them out. */
const drawnPositions = (mesh) =>
  range(mesh.geometry.attributes.position.count).flatMap((vertex) =>
    mesh.getVertexPosition(vertex, new THREE.Vector3()).toArray(),
  );

test("nested and mirrored nodes come out in the object's own space, facing out", () => {
  const [root, arm, hand] = [new THREE.Group().translateX(50), new THREE.Group().translateY(2), cube().translateX(1)];
  arm.scale.set(-2, 1, 1);
  const { mesh } = toMeshData(root.add(arm.add(hand)));
  expect(boundsOf(mesh)).toEqual(nearly([-3, 1.5, -0.5, -1, 2.5, 0.5]));
  expect([volumeOf(mesh), backwardArea(mesh, 0)]).toEqual(nearly([2, 0]));
});

test('materials are listed once, and hidden nodes, lines and lower levels of detail are left out', () => {
  const [red, blue] = [new THREE.MeshBasicMaterial(), new THREE.MeshBasicMaterial()];
  const lod = new THREE.LOD().addLevel(cube(blue), 0).addLevel(cube(), 10);
  const hidden = Object.assign(cube(), { visible: false });
  const { mesh, materials } = toMeshData(
    new THREE.Group().add(cube(red), lod, cube(red), hidden, new THREE.Line(new THREE.BoxGeometry())),
  );
  expect(materials).toEqual([red, blue]);
  expect([0, 1].map((index) => areaOf(mesh, (material) => material === index))).toEqual(nearly([12, 6]));
});

test('only the draw range is read', () => {
  const mesh = cube();
  mesh.geometry.setDrawRange(6, 12);
  expect(areaOf(toMeshData(mesh).mesh)).toBeCloseTo(2, 6);
});

test('each instance is read with its color, but for those scaled to nothing', () => {
  const instanced = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 3);
  for (const index of range(3)) {
    instanced.setMatrixAt(index, new THREE.Matrix4().makeScale(index, index, index).setPosition(5 * index, 0, 0));
    instanced.setColorAt(index, new THREE.Color(index / 4, 1, 1));
  }
  const { mesh } = toMeshData(instanced);
  expect([volumeOf(mesh), ...boundsOf(mesh)]).toEqual(nearly([9, 4.5, -1, -1, 11, 1, 1]));
  expect([mesh.attributes.color.array[0], mesh.attributes.color.array.at(-3)]).toEqual([0.25, 0.5]);
});

test.each([true, false])('morphs are applied (relative: %s)', (isRelative) => {
  const geometry = new THREE.BoxGeometry();
  geometry.morphTargetsRelative = isRelative;
  geometry.morphAttributes.position = [2, 3].map((size) => new THREE.BoxGeometry(size, 1, size).attributes.position);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial());
  mesh.morphTargetInfluences = [0.5, 0.2];
  expect([...toMeshData(mesh).mesh.positions]).toEqual(nearly(drawnPositions(mesh)));
});

test('a skin is posed, normals too', () => {
  const geometry = new THREE.BoxGeometry(1, 2, 1);
  const tops = range(24).map((vertex) => Number(geometry.attributes.position.getY(vertex) > 0));
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      tops.flatMap((top) => [top, 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      tops.flatMap(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const [mesh, bones] = [
    new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial()),
    [new THREE.Bone(), new THREE.Bone()],
  ];
  mesh.add(bones[0].add(bones[1])).bind(new THREE.Skeleton(bones));
  mesh.position.x = 7;
  bones[1].rotation.z = 0.5;
  const read = toMeshData(mesh).mesh;
  mesh.updateMatrixWorld();
  expect([...read.positions]).toEqual(nearly(drawnPositions(mesh)));
  expect([...read.attributes.normal.array.subarray(24, 27)]).toEqual(nearly([-Math.sin(0.5), Math.cos(0.5), 0]));
  expect(Object.keys(read.attributes).sort()).toEqual(['normal', 'uv']);
});

test('interleaved and quantized attributes become plain floats', () => {
  const source = new THREE.BoxGeometry();
  const { position, normal, uv } = source.attributes;
  const packed = range(24).flatMap((vertex) =>
    [position, normal].flatMap(({ array }) => [...array.subarray(3 * vertex, 3 * vertex + 3), 0]),
  );
  const buffer = new THREE.InterleavedBuffer(
    Int16Array.from(packed, (value) => Math.round(32767 * value)),
    8,
  );
  const geometry = new THREE.BufferGeometry().setIndex(source.index);
  geometry.setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 0, true));
  geometry.setAttribute('normal', new THREE.InterleavedBufferAttribute(buffer, 3, 4, true));
  geometry.setAttribute(
    'uv',
    new THREE.Uint8BufferAttribute(
      uv.array.map((value) => 255 * value),
      2,
      true,
    ),
  );
  const { mesh } = toMeshData(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial()));
  expect([...mesh.positions]).toEqual(nearly([...position.array], 4));
  expect([[...mesh.attributes.normal.array], [...mesh.attributes.uv.array]]).toEqual([
    nearly([...normal.array]),
    [...uv.array],
  ]);
});

test('a mesh that lacks what another has gets flat normals and a white color', () => {
  const [plain, colored] = [cube(), cube().translateX(3)];
  plain.geometry.deleteAttribute('normal');
  colored.geometry.setAttribute('color', new THREE.Float32BufferAttribute(new Array(72).fill(0.5), 3));
  const { mesh } = toMeshData(new THREE.Group().add(plain, colored));
  expect([mesh.attributes.color.array[0], mesh.attributes.color.array.at(-1)]).toEqual([1, 0.5]);
  expect([...mesh.attributes.normal.array.subarray(0, 3)]).toEqual(nearly([1, 0, 0]));
});
