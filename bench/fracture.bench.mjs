// Spall beside manifold-3d and three-pinata: three meshes, each into 16, 64 and 256 Voronoi cells from the same sites.
import { DestructibleMesh, FractureOptions } from '@dgreenheck/three-pinata';
import loadManifold from 'manifold-3d';
import { fracture, init } from 'spall';
import * as THREE from 'three';
import { isClosed, sum, volumeOf } from '../test/support/measure.js';
import { range, seeded } from '../test/support/random.js';
import { fromGeometry, indicesOf } from '../test/support/shapes.js';
import { checkGoal, geometricMean, printTable, race, timeOnce } from './harness.mjs';

await init();
const manifold = await loadManifold();
manifold.setup();

const MESHES = {
  slab: new THREE.BoxGeometry(4, 3, 0.3),
  icosphere: new THREE.IcosahedronGeometry(1, 15),
  'torus knot': new THREE.TorusKnotGeometry(1, 0.3, 500, 20),
};

/** The whole call, up to having every array, mass and bond in JavaScript. */
function withSpall(mesh, sites, withHulls) {
  const asset = fracture(mesh, { sites });
  const pieces = asset.leaves.map((leaf) => [
    leaf.mesh,
    leaf.volume,
    leaf.centroid,
    leaf.inertia,
    withHulls && leaf.hulls,
  ]);
  const { bonds } = asset;
  asset.dispose();
  return { meshes: pieces.map(([piece]) => piece), bonds };
}

/** Made once, outside the timing. */
function manifoldCells(sites, bounds) {
  const outer = manifold.Manifold.cube(bounds.getSize(new THREE.Vector3()).multiplyScalar(1.1).toArray(), true);
  return sites.map((site) => {
    let cell = outer.translate(bounds.getCenter(new THREE.Vector3()).toArray());
    for (const other of sites.toSorted((a, b) => a.distanceTo(site) - b.distanceTo(site)).slice(1, 80)) {
      const normal = site.clone().sub(other).normalize();
      const trimmed = cell.trimByPlane(normal.toArray(), normal.dot(site.clone().add(other)) / 2);
      trimmed.numVert();
      cell.delete();
      cell = trimmed;
    }
    // The hull of its corners has the fewest triangles.
    const simplest = cell.hull();
    simplest.numVert();
    cell.delete();
    return simplest;
  });
}

/** Interleaved and welded once, outside the timing. */
function manifoldMesh(mesh) {
  const { normal, uv } = mesh.attributes;
  const vertex = (at) => [
    ...mesh.positions.subarray(3 * at, 3 * at + 3),
    ...normal.array.subarray(3 * at, 3 * at + 3),
    ...uv.array.subarray(2 * at, 2 * at + 2),
  ];
  const vertProperties = Float32Array.from(range(mesh.positions.length / 3).flatMap(vertex));
  const input = new manifold.Mesh({ numProp: 8, vertProperties, triVerts: Uint32Array.from(indicesOf(mesh)) });
  input.merge();
  return input;
}

/** Only the cuts and their arrays: it is not asked for connected pieces, mass or bonds. */
function withManifold(input, cells) {
  const solid = new manifold.Manifold(input);
  const pieces = cells.map((cell) => {
    const piece = solid.intersect(cell);
    const output = piece.getMesh();
    piece.delete();
    return output;
  });
  solid.delete();
  return pieces;
}

function meshesOfManifold(pieces) {
  const positionsOf = ({ vertProperties, numProp }) => vertProperties.filter((_, at) => at % numProp < 3);
  return pieces
    .filter((piece) => piece.triVerts.length > 0)
    .map((piece) => ({ positions: positionsOf(piece), indices: piece.triVerts }));
}

/** One run, since some take many seconds. */
function withPinata(geometry, sites) {
  const options = new FractureOptions({
    fragmentCount: sites.length,
    voronoiOptions: { mode: '3D', seedPoints: sites },
  });
  const whole = new DestructibleMesh(geometry);
  let pieces;
  const time = timeOnce(() => {
    pieces = whole.fracture(options);
  });
  return { time, meshes: pieces.map((piece) => fromGeometry(piece.geometry)) };
}

/** A piece also counts if it closes once its corners are rounded to 0.1 mm. */
function closedShare(meshes) {
  const rounded = (mesh) => ({ ...mesh, positions: mesh.positions.map((value) => Math.round(1e4 * value)) });
  return `${((100 * meshes.filter((mesh) => isClosed(mesh) || isClosed(rounded(mesh))).length) / meshes.length).toFixed(1)}%`;
}

function checkSameWork(name, ours, theirs) {
  if (Math.abs(sum(ours.map(volumeOf)) / sum(theirs.map(volumeOf)) - 1) > 1e-3)
    throw new Error(`The volumes differ for ${name}.`);
}

const rows = Object.entries(MESHES).flatMap(([name, geometry]) =>
  [16, 64, 256].map((count) => {
    const mesh = fromGeometry(geometry);
    const [random, bounds] = [seeded(count), new THREE.Box3().setFromArray(mesh.positions)];
    const sites = range(count).map(() =>
      bounds.getSize(new THREE.Vector3()).multiply({ x: random(), y: random(), z: random() }).add(bounds.min),
    );
    const [input, cells] = [manifoldMesh(mesh), manifoldCells(sites, bounds)];
    const { meshes } = withSpall(mesh, sites);
    const theirs = meshesOfManifold(withManifold(input, cells));
    checkSameWork(name, meshes, theirs);

    const jobs = [() => withSpall(mesh, sites), () => withManifold(input, cells), () => withSpall(mesh, sites, true)];
    const [spall, peer, withHulls] = race(jobs, { rounds: 3, turnMs: 150 });
    for (const cell of cells) cell.delete();
    const pinata = withPinata(geometry, sites);
    const triangles = indicesOf(mesh).length / 3;
    return {
      mesh: name,
      triangles,
      cells: count,
      pieces: meshes.length,
      'Spall, ms': spall,
      'manifold-3d, ms': peer,
      ratio: peer / spall,
      'hulls, ms more': withHulls - spall,
      'three-pinata, ms': pinata.time,
      'closed: Spall': closedShare(meshes),
      'manifold-3d': closedShare(theirs),
      'three-pinata': closedShare(pinata.meshes),
    };
  }),
);

printTable(rows);
const ratios = rows.map((row) => row.ratio);
checkGoal('Times as fast as manifold-3d, geometric mean', geometricMean(ratios), { atLeast: 50 });
checkGoal('Times as fast as manifold-3d, worst case', Math.min(...ratios), { atLeast: 15 });
