import * as THREE from 'three';
import { expect, test } from 'vitest';
import { subdivide } from '../../ts/three/vehicle/subdivide.ts';

const STRETCH = new THREE.Matrix4().makeScale(-3, 1, 0.5);

function trianglesOf({ index, attributes }, { start = 0, count = (index ?? attributes.position).count } = {}) {
  const corner = (at) =>
    new THREE.Vector3().fromBufferAttribute(attributes.position, index ? index.getX(at) : at).applyMatrix4(STRETCH);
  return Array.from({ length: count / 3 }, (_, triangle) => [0, 1, 2].map((k) => corner(start + 3 * triangle + k)));
}
const edgesOf = (triangles) => triangles.flatMap((corners) => corners.map((from, k) => [from, corners[(k + 1) % 3]]));
const areaOf = (triangles) => triangles.reduce((sum, corners) => sum + new THREE.Triangle(...corners).getArea(), 0);

function expectNoCrack(triangles) {
  const name = (point) => point.toArray().map((value) => Math.round(value * 1e4) + 0);
  const keys = (flip) => edgesOf(triangles).map((ends) => `${(flip ? ends.reverse() : ends).map(name)}`);
  expect(keys(false).sort().join()).toBe(keys(true).sort().join());
}

test.each([
  ['a box, whose faces share no vertex', new THREE.BoxGeometry(1.1, 0.7, 1.9)],
  ['a prism of slivers', new THREE.CylinderGeometry(0.3, 0.3, 2, 17)],
  ['a mesh with no index', new THREE.IcosahedronGeometry()],
])('%s gets short edges, the same area and no crack', (_, geometry) => {
  const triangles = trianglesOf(subdivide(geometry, STRETCH, 0.27));
  expect(Math.max(...edgesOf(triangles).map(([a, b]) => a.distanceTo(b)))).toBeLessThanOrEqual(0.27001);
  expect(areaOf(triangles)).toBeCloseTo(areaOf(trianglesOf(geometry)), 4);
  expectNoCrack(triangles);
});

test('meshes that meet along an edge are split alike there', () => {
  const { attributes } = new THREE.TetrahedronGeometry().rotateX(0.4);
  const faces = [0, 9, 18, 27].map((at) =>
    new THREE.BufferGeometry().setAttribute(
      'position',
      new THREE.BufferAttribute(attributes.position.array.slice(at, at + 9), 3),
    ),
  );
  expectNoCrack(faces.flatMap((face) => trianglesOf(subdivide(face, STRETCH, 0.31))));
});

test('groups keep their faces, and attributes and morphs are interpolated', () => {
  const box = new THREE.BoxGeometry(1, 2, 3);
  box.setAttribute('twin', box.attributes.position.clone());
  box.morphAttributes.position = [box.attributes.position.clone()];
  const fine = subdivide(box, STRETCH, 0.4);
  for (const [at, group] of box.groups.entries()) {
    expect(fine.groups[at].materialIndex).toBe(group.materialIndex);
    expect(areaOf(trianglesOf(fine, fine.groups[at]))).toBeCloseTo(areaOf(trianglesOf(box, group)), 4);
  }
  expect(fine.attributes.twin.array).toEqual(fine.attributes.position.array);
  expect(fine.morphAttributes.position[0].array).toEqual(fine.attributes.position.array);
});

test('a new vertex follows the bones of both ends, and no bone between them', () => {
  const plane = new THREE.PlaneGeometry();
  plane.setAttribute(
    'skinIndex',
    new THREE.Uint8BufferAttribute(
      [0, 4, 0, 4].flatMap((bone) => [bone, 0, 0, 0]),
      4,
    ),
  );
  plane.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      [0, 1, 2, 3].flatMap(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const { position, skinIndex, skinWeight } = subdivide(plane, STRETCH, 0.5).attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const weightOf = [0, 0, 0, 0, 0];
    for (let k = 0; k < 4; k++) weightOf[skinIndex.getComponent(vertex, k)] += skinWeight.getComponent(vertex, k);
    expect(weightOf).toEqual([0.5 - position.getX(vertex), 0, 0, 0, 0.5 + position.getX(vertex)]);
  }
});

test('a mesh that is fine enough is not copied', () => {
  const sphere = new THREE.SphereGeometry(0.1);
  expect(subdivide(sphere, STRETCH, 0.27)).toBe(sphere);
});
