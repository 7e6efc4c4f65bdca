import * as THREE from 'three';
import type { Stage } from '../stage/stage.js';

const SUN = new THREE.Vector3(-0.72, 0.5, 0.48).normalize();
const [ZENITH, HAZE, GLARE, MEADOW] = [0x5b96d2, 0xecd3b8, 0xffc98a, 0x587f38].map((hex) => new THREE.Color(hex));

/** Trades the studio's lamps and floor for a low sun, a sky and a meadow. */
export function lightForEvening({ scene, renderer, camera, level }: Stage): void {
  scene.remove(...scene.children.filter((child) => child !== level));
  const generator = new THREE.PMREMGenerator(renderer);
  scene.environment?.dispose();
  scene.environment = generator.fromScene(new THREE.Scene().add(sky(MEADOW.clone().lerp(HAZE, 0.35))), 0, 1, 500, {
    size: 64,
  }).texture;
  scene.environmentIntensity = 0.95;
  generator.dispose();
  scene.fog = new THREE.Fog(HAZE, 35, 150);

  const sun = new THREE.DirectionalLight(0xffdfb5, 3.1);
  sun.position.copy(SUN).multiplyScalar(60);
  sun.castShadow = true;
  sun.shadow.mapSize.set(4096, 2048);
  Object.assign(sun.shadow, { normalBias: 0.035, radius: 1.5 });
  Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 26, bottom: -22, near: 15, far: 105 });

  const meadow = new THREE.Mesh(
    new THREE.CircleGeometry(300).rotateX(-Math.PI / 2).translate(0, -0.01, 0),
    new THREE.MeshStandardMaterial({ color: MEADOW, roughness: 1 }),
  );
  meadow.receiveShadow = true;
  scene.add(sun, meadow, sky(HAZE));
  Object.assign(camera, { fov: 62, far: 500 }).updateProjectionMatrix();
}

function sky(below: THREE.Color): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(320, 48, 48);
  const [way, { position }] = [new THREE.Vector3(), geometry.attributes];
  const colors = Array.from({ length: position.count }, (_, vertex) => {
    way.fromBufferAttribute(position, vertex).normalize();
    const color = way.y < -0.01 ? below.clone() : HAZE.clone().lerp(ZENITH, 1 - (1 - Math.max(0, way.y)) ** 4);
    return color.lerp(GLARE, Math.max(0, way.dot(SUN)) ** 12).toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
  return new THREE.Mesh(
    geometry,
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false }),
  );
}
