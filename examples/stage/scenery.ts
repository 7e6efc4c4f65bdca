import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { clouds, hash, noise, paint } from './noise.js';

const NIGHT = 0x0f1218;
const FLOOR_SIDE = 200;

/** A pool of light on a tiled floor. `reach` is the radius that is lit and has shadows. */
export function createScenery(renderer: THREE.WebGLRenderer, reach: number): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(NIGHT);
  scene.environment = reflections(renderer);
  scene.environmentIntensity = 0.32;

  const key = new THREE.SpotLight(0xffeedb, 4.6, 0, 0.52, 0.85, 0);
  key.castShadow = true;
  key.shadow.mapSize.setScalar(2048);
  Object.assign(key.shadow, { radius: 2.5, bias: -0.0002 });

  const rim = new THREE.SpotLight(0x86b4ff, 1.8, 0, 0.6, 1, 0);
  fitScenery(scene.add(key, rim, floor()), reach);
  return scene;
}

export function fitScenery(scene: THREE.Scene, reach: number): void {
  const [key, rim] = scene.children as THREE.SpotLight[];
  scene.fog = new THREE.Fog(NIGHT, 2 * reach, 5 * reach);
  key.position.set(-1.25, 1.9, 1.15).multiplyScalar(reach);
  key.shadow.normalBias = 0.002 * reach;
  Object.assign(key.shadow.camera, { near: reach, far: 5 * reach }).updateProjectionMatrix();
  rim.position.set(1.6, 1.1, -1.3).multiplyScalar(reach);
}

function reflections(renderer: THREE.WebGLRenderer): THREE.Texture {
  const [generator, room] = [new THREE.PMREMGenerator(renderer), new RoomEnvironment()];
  const { texture } = generator.fromScene(room, 0, 0.1, 100, { size: 64 });
  generator.dispose();
  room.dispose();
  return texture;
}

function floor(): THREE.Mesh {
  const tiles = 4;
  const map = paint(512, 0x171819, 0x6a6a6b, (u, v) => {
    const [x, y] = [u * tiles, v * tiles];
    if (x % 1 < 0.012 || y % 1 < 0.012) return 0.15;
    return 0.3 + 0.14 * hash(Math.floor(x), Math.floor(y)) + 0.3 * clouds(u, v, 8) + 0.07 * noise(u, v, 200);
  });
  map.repeat.setScalar(FLOOR_SIDE / (0.8 * tiles));
  const geometry = new THREE.PlaneGeometry(FLOOR_SIDE, FLOOR_SIDE, 20, 20).rotateX(-Math.PI / 2);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ map, roughness: 0.8 }));
  mesh.receiveShadow = true;
  return mesh;
}
